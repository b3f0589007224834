"""A game on the screen: its board, its panel, their animation, and whatever lies over them."""

from __future__ import annotations

import displayio

from engine.game import Turn
from engine.preferences import SLIDE_MS, Preferences
from engine.slot import Slot
from handheld.view.board import BoardView
from handheld.view.layout import Layout
from handheld.view.motion import Motion, Nudge, Slide
from handheld.view.panel import Panel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_BOARD, _PANEL, _COVER = range(3)


class Stage:
    slot: Slot
    layout: Layout

    def __init__(
        self, width: int, height: int, preferences: Preferences, repaint: Callable[[], None]
    ) -> None:
        """`repaint` makes the next refresh send the whole screen."""
        self.screen_size = width, height
        self._preferences, self._repaint = preferences, repaint
        self._size = 0
        self._motion: Motion | None = None
        self._panel: Panel | None = None
        self.group = displayio.Group()
        for _ in (_BOARD, _PANEL, _COVER):
            self.group.append(displayio.Group())

    @property
    def moving(self) -> bool:
        return self._motion is not None

    @property
    def sliding(self) -> bool:
        return self._motion is not None and self._motion.sliding

    def follow(self, slot: Slot) -> None:
        """Shows this game from now on, uncovered."""
        self.slot = slot
        if self._size != slot.game.size:
            self._size = slot.game.size
            self.layout = Layout(self.screen_size[0], self.screen_size[1], self._size)
            self._board = BoardView(self.layout)
            self.group[_BOARD] = self._board.group
            if self.layout.has_panel and not self._panel:
                self._panel = Panel(self.layout.width)
                self.group[_PANEL] = self._panel.group
        self.cover(None)
        self.settle()

    def play(self, turn: Turn) -> None:
        """Shows a turn that the engine has already played, ending the one before."""
        game, slide_ms = self.slot.game, self._preferences[SLIDE_MS]
        if not slide_ms:
            self.settle()
            return
        if self._motion:
            self._rest_on(turn.before)
        if turn:
            self._motion = Slide(self._board, turn, game.cells, slide_ms, self._repaint)
        else:
            self._motion = Nudge(self._board, game.lines[turn.direction], turn.direction)

    def update(self) -> None:
        """Draws the frame for this moment."""
        motion = self._motion
        if motion:
            was_sliding = motion.sliding
            if not motion.update():
                self.settle()
            elif not was_sliding and self._panel:
                self._panel.show(self.slot)

    def settle(self) -> None:
        """Ends any animation, and draws the game as it stands."""
        self._rest_on(self.slot.game.cells)

    def cover(self, layer: displayio.Group | None) -> None:
        self.group[_COVER] = displayio.Group() if layer is None else layer

    def _rest_on(self, cells: list[int]) -> None:
        if self._motion:
            self._motion.land()
            self._motion = None
        self._board.show(cells, {})
        if self._panel:
            self._panel.show(self.slot)
