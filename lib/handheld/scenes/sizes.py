"""The menu of board sizes."""

from engine.rules import SIZES
from handheld.scenes import HOME, Context, Outcome
from handheld.scenes.listing import Listing
from handheld.view.layout import Grid
from handheld.view.rows import Row, item


class BoardMenu(Listing):
    def __init__(self, context: Context) -> None:
        super().__init__(context, "Board size")
        self.sizes = [size for size in SIZES if Grid(context.layout, size).readable]
        self.selected = self.sizes.index(context.session.slot.game.size)

    def rows(self) -> list[Row]:
        return [self.row(size) for size in self.sizes]

    def row(self, size: int) -> Row:
        session = self.session

        def choose() -> Outcome:
            session.switch_size(size)
            return HOME

        return item(f"{size}×{size}", "now" if size == session.slot.game.size else "", choose)
