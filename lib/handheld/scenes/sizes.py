"""The menu of board sizes."""

from engine.rules import SIZES
from handheld.scenes import HOME, Context, Outcome
from handheld.scenes.listing import Listing
from handheld.view.layout import Grid
from handheld.view.rows import Row, item


class BoardMenu(Listing):
    """A row for each size of board whose tiles can be read on this screen."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, "Board size")
        self._sizes = [size for size in SIZES if Grid(context.layout, size).readable]
        self.selected = self._sizes.index(context.session.slot.game.size)

    def rows(self) -> list[Row]:
        return [self._row_for(size) for size in self._sizes]

    def _row_for(self, size: int) -> Row:
        session = self.session

        def choose() -> Outcome:
            session.switch_size(size)
            return HOME

        return item(f"{size}×{size}", "now" if size == session.slot.game.size else "", choose)
