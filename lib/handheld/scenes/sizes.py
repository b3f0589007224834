"""The menu of board sizes."""

from __future__ import annotations

from micropython import const

from engine.rules import SIZES
from handheld.scenes import HOME, Context
from handheld.scenes.listing import Listing
from handheld.view.layout import Grid
from handheld.view.rows import Row, item

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from handheld.scenes import Outcome


class BoardMenu(Listing):
    def __init__(self, context: Context) -> None:
        super().__init__(context, "Board size")
        self._sizes = [size for size in SIZES if Grid(context.layout, size).readable]
        self.selected = self._sizes.index(context.session.slot.game.size)

    def rows(self) -> list[Row]:
        return [self._row(size) for size in self._sizes]

    def _row(self, size: int) -> Row:
        session = self.context.session

        def switch() -> Outcome:
            session.switch_size(size)
            return HOME

        return item(f"{size}x{size}", "now" if size == session.slot.game.size else "", switch)
