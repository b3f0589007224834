"""A game on the screen: its board, its panel, and whatever lies over them."""

from __future__ import annotations

import displayio

from engine.slot import Slot
from handheld.board_view import BoardView
from handheld.layout import Layout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from handheld.motion import Nudge, Slide
    from handheld.panel import Panel


class Stage:
    def __init__(self, layout: Layout, slot: Slot) -> None:
        self.layout, self.slot = layout, slot
        self.motion: Slide | Nudge | None = None
        self.board = BoardView(layout)
        self.group = displayio.Group()
        self.group.append(self.board.group)
        self.group.append(displayio.Group())
        self._panel: Panel | None = None

    def add_panel(self) -> None:
        if self.layout.has_panel and not self._panel:
            from handheld.panel import Panel

            self._panel = Panel(self.layout.width)
            self._panel.show(self.slot)
            self.group.insert(1, self._panel.group)

    def show(self, cells: list[int] | None = None) -> None:
        """Ends any animation, and draws these cells or else the game as it stands."""
        if self.motion:
            self.motion.land()
            self.motion = None
        self.draw(cells or self.slot.game.cells, {})

    def draw(self, cells: list[int], poses: dict[int, int]) -> None:
        self.board.show(cells, poses)
        if self._panel:
            self._panel.show(self.slot)

    def update(self) -> bool:
        """Draws the frame for this moment. Returns whether more will follow."""
        if self.motion:
            self.motion.update()
        return self.motion is not None

    def cover(self, layer: displayio.Group | None) -> None:
        self.group[-1] = displayio.Group() if layer is None else layer
