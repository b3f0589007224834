"""What the player can choose. The Settings menu and the save both read the one list here."""

from collections import namedtuple

from engine.rules import const

# `key` names it in the code and in the save. `label` may give shorter wordings after a "|".
# `options` are pairs of a label and a value. A save holds the chosen option's position, so a new
# option goes at the end. `default` is a position too.
Preference = namedtuple("Preference", ("key", "label", "options", "default"))

OFF_ON = (("Off", False), ("On", True))
_SLIDE_MS = const((("Normal|Norm", 100), ("Fast", 60), ("Off", 0), ("Slow", 180)))

PREFERENCES = (
    Preference("slide_ms", "Animation|Speed|Pace", _SLIDE_MS, 0),
    Preference("brightness", "Brightness|Light|Lamp", (("Low", 10), ("Mid", 40), ("High", 100)), 2),
    Preference("sound", "Sound", OFF_ON, 0),
    Preference("aids", "Undo & hint|Aids", OFF_ON, 1),
    Preference("auto_lock", "Lock on sleep|Lock", OFF_ON, 0),
)
# Numbers that are saved like preferences, but that the game keeps by itself. Each starts at 0.
# docs/saving.md says what each means.
REMEMBERED = "has_a has_b milestone damaged unreplayed locked puzzle in_puzzle hinted solved helped"
# How a puzzle has been solved. One that has not is 0.
HELPED = 1
ALONE = 2
# "solved" and "helped" have a bit for each, and a field of the save has room for 1,780 bits.
MOST_PUZZLES = 999
_BY_KEY = {preference.key: preference for preference in PREFERENCES}


class Preferences:
    """The player's choices. `preferences["slide_ms"]` is the value of the chosen option."""

    def __init__(self) -> None:
        # By key: the position of each option that was picked, and each remembered number.
        self.chosen: dict[str, int] = {}
        # Those that replace the usual defaults on this handheld. They are not saved.
        self.defaults: dict[str, int] = {}

    def __getitem__(self, key: str) -> int:
        value: int = _BY_KEY[key].options[self.choice(key)][1]
        return value

    def remembered(self, key: str) -> int:
        """One of the numbers that the game keeps by itself."""
        return self.chosen.get(key, self.defaults.get(key, 0))

    def choice(self, key: str) -> int:
        """The position of the chosen option."""
        preference = _BY_KEY[key]
        choice = self.chosen.get(key, self.defaults.get(key, -1))
        # A later release may have saved an option that this one lacks.
        return choice if 0 <= choice < len(preference.options) else int(preference.default)

    def puzzle_mark(self, number: int) -> int:
        """ALONE, HELPED, or 0 if the puzzle of this number is unsolved."""
        if not self.remembered("solved") >> (number - 1) & 1:
            return 0
        return HELPED if self.remembered("helped") >> (number - 1) & 1 else ALONE

    def puzzles_solved(self, count: int = MOST_PUZZLES) -> int:
        """How many of the first `count` are solved."""
        return bin(self.remembered("solved") & (1 << count) - 1).count("1")

    def next_unsolved_puzzle(self, number: int, count: int) -> int:
        """The first after this one, going round after `count`. 0 if there is none."""
        for step in range(count):
            following = (number + step) % count + 1
            if not self.puzzle_mark(following):
                return following
        return 0
