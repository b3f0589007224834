"""The tiles on the screen, one TileGrid each, over dotted outlines of the empty cells."""

from __future__ import annotations

from displayio import Bitmap, Group, TileGrid

from handheld.view.art import PALETTE, picture
from handheld.view.layout import Layout
from handheld.view.tiles import draw_tile


class BoardView:
    def __init__(self, layout: Layout) -> None:
        self.group = Group()
        self.layout = layout
        self._mark_cells()
        # A look is 4 * rank + pose, so 0 is an empty cell.
        self._looks = [0] * len(layout.centres)
        self.sprites: dict[int, TileGrid] = {}
        self._bitmaps: dict[int, Bitmap] = {}
        # By size, because a TileGrid can only take another bitmap of the same size.
        self._spares: dict[int, list[TileGrid]] = {}

    def show(self, cells: list[int], poses: dict[int, int]) -> None:
        """Touches only the cells that differ from the screen."""
        for cell in range(len(cells)):
            look = cells[cell] * 4 + poses.get(cell, 0)
            if look != self._looks[cell]:
                self._looks[cell] = look
                if cell in self.sprites:
                    self._retire(self.sprites.pop(cell))
                if look:
                    self.sprites[cell] = self._place(look, cell)

    def hand_over(self, slides: list[tuple[int, int]]) -> None:
        """Gives each tile that has slid to its new cell, so that only merged ones are redrawn."""
        for source, target in slides:
            sprite = self.sprites.pop(source)
            if target in self.sprites:
                self._retire(sprite)
            else:
                self.sprites[target], self._looks[target] = sprite, self._looks[source]
            self._looks[source] = 0

    def _mark_cells(self) -> None:
        """Strips, not a background: displayio spends its time on pixels that a layer covers."""
        layout = self.layout
        # Well inside the cell, so that the outline is never taken for a tile.
        inset_x, inset_y = layout.tile_width // 6 + 1, layout.tile_height // 6 + 1
        if layout.tile_height < 9:
            inset_y = layout.tile_height // 2
        across = picture(_dots(layout.tile_width, inset_x, layout.size))
        down = picture("\n".join(_dots(layout.tile_height, inset_y, layout.size)))
        for line in range(layout.size):
            x, y = layout.left + line * layout.pitch_x, layout.top + line * layout.pitch_y
            for bitmap, left, top in (
                (across, layout.left, y + inset_y),
                (across, layout.left, y + layout.tile_height - 1 - inset_y),
                (down, x + inset_x, layout.top),
                (down, x + layout.tile_width - 1 - inset_x, layout.top),
            ):
                self.group.append(TileGrid(bitmap, pixel_shader=PALETTE, x=left, y=top))

    def _retire(self, sprite: TileGrid) -> None:
        sprite.hidden = True
        self._spares[sprite.tile_width << 8 | sprite.tile_height].append(sprite)

    def _place(self, look: int, cell: int) -> TileGrid:
        layout = self.layout
        if look not in self._bitmaps:
            self._bitmaps[look] = draw_tile(
                layout.tile_width, layout.tile_height, look // 4, look % 4
            )
        bitmap = self._bitmaps[look]
        spares = self._spares.setdefault(bitmap.width << 8 | bitmap.height, [])
        if spares:
            sprite = spares.pop()
            sprite.bitmap = bitmap
            sprite.hidden = False
        else:
            sprite = TileGrid(bitmap, pixel_shader=PALETTE)
            self.group.append(sprite)
        x, y = layout.centres[cell]
        sprite.x, sprite.y = x - bitmap.width // 2, y - bitmap.height // 2
        return sprite


def _dots(length: int, inset: int, count: int) -> str:
    """One edge of each of `count` cells in a line."""
    edge = "." * inset + "#." * (length // 2 - inset) + "#" + "." * inset
    return ".".join([edge] * count)
