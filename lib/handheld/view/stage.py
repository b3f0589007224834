"""A game on the screen: its board, its panel, their animation, and whatever lies over them."""

from displayio import Group
from micropython import const

from engine.game import Turn
from engine.preferences import Preferences
from engine.slot import Slot
from handheld.view import show_only
from handheld.view.board import BoardView
from handheld.view.layout import Grid, Layout
from handheld.view.motion import Motion, Nudge, Rewind, Slide
from handheld.view.panel import Panel, Sign

# What displayio takes, in microseconds, to move one pixel of a tile and uncover its place.
_PIXEL_US = const(11)


class Stage:
    """Shows a game, and owns its animation. Only it moves the board's sprites.

    The engine has always played a turn before the stage is given it, so a slow frame or a quick
    press cannot change the game.
    """

    slot: Slot
    board: BoardView

    def __init__(self, layout: Layout, preferences: Preferences) -> None:
        self.layout = layout
        self.panel = Panel(layout)
        self._preferences = preferences
        self.motion: Motion | None = None
        # The size that the board was built for, and whether it left room for a caption.
        self.board_shape: tuple[int, bool] | None = None
        # The sign that was up when the game was last drawn at rest.
        self._drawn_sign: Sign | None = None
        # The board goes under the panel, and any cover over it.
        self._board_layer = Group()
        self._cover_layer = Group()
        self.group = Group()
        for layer in (self._board_layer, self.panel.group, self._cover_layer):
            self.group.append(layer)

    @property
    def moving(self) -> bool:
        return self.motion is not None

    @property
    def sliding(self) -> bool:
        return self.motion is not None and self.motion.sliding

    def follow(self, slot: Slot, sign: Sign | None = None) -> None:
        """Shows this game from now on, at rest and uncovered, perhaps with a sign."""
        self.slot = slot
        self.panel.put_up(sign)
        self.cover(None)
        self._settle(withheld=None)

    def play(self, turn: Turn, withhold: bool = False) -> None:
        """Shows a turn that the engine has already played, ending the one before.

        With `withhold`, its new tile does not show until `reveal`.
        """
        withheld = turn.spawn[0] if withhold and turn.spawn else None
        slide_ms = self.slide_ms(turn)
        if not slide_ms:
            self._settle(withheld)
            return
        if self.motion or self.board.withheld is not None:
            self._land()
            self.board.withheld = None
            self.board.show(turn.before, {})
            self.panel.show(self.slot)
        self.board.withheld = withheld
        if turn:
            self.motion = Slide(self.board, turn, slide_ms)
        else:
            self.motion = Nudge(self.board, self.slot.game.lines[turn.direction], turn.direction)

    def reveal(self) -> None:
        """Shows the new tile that `play` withheld."""
        self.board.withheld = None
        if not self.motion:
            self._settle(withheld=None)

    def rewind(self, turn: Turn) -> None:
        """Shows a turn that the engine has already taken back."""
        self._settle(withheld=None)
        if slide_ms := self.slide_ms(turn):
            self.motion = Rewind(self.board, turn, slide_ms)

    def update(self) -> None:
        """Draws the frame for this moment."""
        self.panel.update()
        motion = self.motion
        if motion:
            was_sliding = motion.sliding
            if not motion.update():
                self._settle(self.board.withheld)
            elif not was_sliding:
                self.panel.show(self.slot)
        elif self.board_shape and self.panel.sign is not self._drawn_sign:
            self._settle(self.board.withheld)

    def cover(self, layer: Group | None) -> None:
        """Lays this over the game, in place of any earlier cover."""
        show_only(self._cover_layer, layer)

    def put_away(self) -> None:
        """Frees the tiles while another picture has the screen, until the next `follow`."""
        self._land()
        self.cover(None)
        self.panel.clear()
        self._drawn_sign = None
        show_only(self._board_layer, None)
        self.board = None  # type: ignore[assignment]
        self.board_shape = None

    def abandon(self) -> None:
        """Like `put_away`, after a fault that may have left an animation half drawn."""
        self.motion = None
        self.put_away()

    def slide_ms(self, turn: Turn) -> int:
        """How long a turn's tiles travel. It is 0 if one frame of that would take longer."""
        duration = self._preferences["slide_ms"]
        if self.layout.is_large:
            # A large screen takes longer over each frame, so its slides are given longer too.
            duration = duration * 4 // 3
        pixels = len(turn.slides) * self.grid.tile_width * self.grid.tile_height
        return 0 if pixels * _PIXEL_US > duration * 1000 else duration

    def _settle(self, withheld: int | None) -> None:
        """Ends any animation, and draws the game as it stands."""
        self._land()
        shape = self.slot.game.size, bool(self.panel.sign) and not self.layout.panel
        if shape != self.board_shape:
            self.board_shape = shape
            self.grid = Grid(self.layout, *shape)
            self.board = BoardView(self.grid, self.layout.theme)
            show_only(self._board_layer, self.board.group)
        self.board.withheld = withheld
        self.board.show(self.slot.game.cells, {})
        self.panel.show(self.slot)
        self._drawn_sign = self.panel.sign

    def _land(self) -> None:
        """Ends any animation, with every sprite on its cell."""
        if self.motion:
            self.motion.land()
            self.motion = None
