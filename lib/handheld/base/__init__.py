"""The words that every layer shares: an action here, and time in `ticks`."""

# Besides the buttons' own names, which a menu may also use to ask something of the game.
UNDO, HINT, WATCH, REVIEW = "undo", "hint", "watch", "review"


class Action:
    """A tap of "up", "down", "left", "right", "a" or "b", or a long hold of one.

    `at` is when the button went down. A direction acts at once, so its hold follows its tap.
    """

    def __init__(self, name: str, at: int = 0, held: bool = False) -> None:
        self.name, self.at, self.held = name, at, held
