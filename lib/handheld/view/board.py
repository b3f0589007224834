"""The tiles on the screen, one TileGrid each, over the marks of the empty cells."""

from __future__ import annotations

from displayio import Bitmap, Group, Palette, TileGrid
from micropython import const

from handheld.view.layout import Grid
from handheld.view.theme import Theme

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

# A tile swells when it has merged, and is a small bud when it first appears.
REST = 0
POP = 1
BUD = 2


class BoardView:
    def __init__(self, grid: Grid, theme: Theme) -> None:
        self.grid = grid
        self.theme = theme
        self.group = Group()
        tile = grid.tile_width, grid.tile_height
        marks = theme.empty_cells(grid.size, tile, (grid.pitch_x, grid.pitch_y))
        marks.x += grid.left
        marks.y += grid.top
        self.group.append(marks)
        # A cell that is drawn empty, whatever is in it.
        self.withheld: int | None = None
        # What each cell shows: 4 * rank + pose, so 0 is an empty cell.
        self._looks = [0] * grid.size**2
        self.sprites: dict[int, TileGrid] = {}
        # Hidden sprites, by size. A TileGrid can only take another bitmap of the same size.
        self._spares: dict[tuple[int, int], list[TileGrid]] = {}

    def show(self, cells: list[int], poses: dict[int, int]) -> None:
        """Touches only the cells that differ from the screen."""
        for cell in range(len(cells)):
            look = 0 if cell == self.withheld else cells[cell] * 4 + poses.get(cell, REST)
            if look != self._looks[cell]:
                if cell in self.sprites:
                    self._retire(self.sprites.pop(cell))
                if look:
                    self.sprites[cell] = self._place(look, cell)
                self._looks[cell] = look

    def hand_over(self, slides: list[tuple[int, int]]) -> None:
        """Gives each tile that has slid to its new cell, so that only merged ones are redrawn."""
        for source, target in slides:
            sprite = self.sprites.pop(source)
            if target in self.sprites:
                self._retire(sprite)
            else:
                self.sprites[target] = sprite
                self._looks[target] = self._looks[source]
            self._looks[source] = 0

    def fade(self, faded_palette: Callable[[int], Palette]) -> None:
        """For good: the marks go, and each tile takes the palette given for its rank."""
        self.group[0] = Group()
        for cell, sprite in self.sprites.items():
            sprite.pixel_shader = faded_palette(self._looks[cell] // 4)

    def _retire(self, sprite: TileGrid) -> None:
        """It is hidden, not removed: removing redraws one box around all that were removed."""
        sprite.hidden = True
        self._spares.setdefault((sprite.tile_width, sprite.tile_height), []).append(sprite)

    def _place(self, look: int, cell: int) -> TileGrid:
        bitmap = self._bitmap(look)
        colours = self.theme.tile_palette(look // 4)
        spares = self._spares.get((bitmap.width, bitmap.height))
        if spares:
            sprite = spares.pop()
            sprite.bitmap = bitmap
            sprite.pixel_shader = colours
            sprite.hidden = False
        else:
            sprite = TileGrid(bitmap, pixel_shader=colours)
            self.group.append(sprite)
        x, y = self.grid.centre(cell)
        sprite.x = x - bitmap.width // 2
        sprite.y = y - bitmap.height // 2
        return sprite

    def _bitmap(self, look: int) -> Bitmap:
        """Tiles that look alike share one, and none is kept for a tile that is not shown."""
        if look in self._looks:
            return self.sprites[self._looks.index(look)].bitmap  # type: ignore[return-value]
        rank, pose = divmod(look, 4)
        width = self.grid.tile_width
        height = self.grid.tile_height
        if pose == BUD:
            width = width // 2 + 2
            height = min(height, max(11, height // 2 + 2))
        return self.theme.tile(width, height, rank, 1 << rank, swell=1 if pose == POP else 0)
