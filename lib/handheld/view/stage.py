"""A game on the screen: its board, its panel, their animation, and whatever lies over them."""

from __future__ import annotations

import displayio
from micropython import const

from engine.game import Turn
from engine.preferences import Preferences
from engine.slot import Slot
from handheld.view.board import BoardView
from handheld.view.layout import Grid, Layout
from handheld.view.motion import Motion, Nudge, Rewind, Slide
from handheld.view.panel import Panel, Sign
from handheld.view.theme import fill

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

_BOARD = const(0)
_COVER = const(2)


class Stage:
    slot: Slot
    _board: BoardView

    def __init__(self, layout: Layout, preferences: Preferences) -> None:
        self.layout = layout
        self.panel = Panel(layout)
        self.preferences = preferences
        self._motion: Motion | None = None
        # The size that the board was built for, and whether it left room for the edge.
        self.shape: tuple[int, bool] | None = None
        # The sign that was up when the game was last drawn at rest.
        self._sign: Sign | None = None
        self.group = displayio.Group()
        for layer in (displayio.Group(), self.panel.group, displayio.Group()):
            self.group.append(layer)

    @property
    def moving(self) -> bool:
        return self._motion is not None

    @property
    def sliding(self) -> bool:
        return self._motion is not None and self._motion.sliding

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
        slide_ms = self._slide_ms()
        if not slide_ms:
            self._settle(withheld)
            return
        if self._motion or self._board.withheld is not None:
            self._land()
            self._board.withheld = None
            self._board.show(turn.before, {})
            self.panel.show(self.slot)
        self._board.withheld = withheld
        if turn:
            self._motion = Slide(self._board, turn, slide_ms)
        else:
            self._motion = Nudge(self._board, self.slot.game.lines[turn.direction], turn.direction)

    def reveal(self) -> None:
        self._board.withheld = None
        if not self._motion:
            self._settle(withheld=None)

    def rewind(self, turn: Turn) -> None:
        """Shows a turn that the engine has already taken back."""
        self._settle(withheld=None)
        if slide_ms := self._slide_ms():
            self._motion = Rewind(self._board, turn, slide_ms)

    def animate(self, make: Callable[[BoardView], Motion]) -> None:
        self._settle(withheld=None)
        if self._slide_ms():
            self._motion = make(self._board)

    def update(self) -> None:
        """Draws the frame for this moment."""
        self.panel.end_flash_if_due()
        motion = self._motion
        if motion:
            was_sliding = motion.sliding
            if not motion.update():
                self._settle(self._board.withheld)
            elif not was_sliding:
                self.panel.show(self.slot)
        elif self.shape and self.panel.sign is not self._sign:
            self._settle(self._board.withheld)

    def cover(self, layer: displayio.Group | None) -> None:
        fill(self.group[_COVER], layer)  # type: ignore[arg-type]

    def put_away(self) -> None:
        """Frees the tiles while another picture has the screen, until the next `follow`."""
        self._land()
        self.cover(None)
        self.panel.clear()
        self._sign = None
        fill(self.group[_BOARD], None)  # type: ignore[arg-type]
        self._board = None  # type: ignore[assignment]
        self.shape = None

    def fade(self, faded_palette: Callable[[int], displayio.Palette]) -> None:
        """Until the game is next drawn, which builds a new board."""
        self._board.fade(faded_palette)
        self.shape = None

    def _slide_ms(self) -> int:
        """A large screen takes longer over each frame, so its slides are given longer too."""
        chosen = self.preferences["slide_ms"]
        return chosen * 4 // 3 if self.layout.is_large else chosen

    def _settle(self, withheld: int | None) -> None:
        """Ends any animation, and draws the game as it stands."""
        self._land()
        shape = self.slot.game.size, self.panel.needs_edge
        if shape != self.shape:
            self.shape = shape
            self.grid = Grid(self.layout, *shape)
            self._board = BoardView(self.grid, self.layout.theme)
            fill(self.group[_BOARD], self._board.group)  # type: ignore[arg-type]
        self._board.withheld = withheld
        self._board.show(self.slot.game.cells, {})
        self.panel.show(self.slot)
        self._sign = self.panel.sign

    def _land(self) -> None:
        if self._motion:
            self._motion.land()
            self._motion = None
