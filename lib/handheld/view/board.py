"""The tiles on the screen, one TileGrid each, over the marks of the empty cells."""

from displayio import Bitmap, Group, TileGrid

from handheld.view import DIGITS, Theme
from handheld.view.layout import Grid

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
        marks.x += grid.x
        marks.y += grid.y
        self.group.append(marks)
        # A cell that is drawn empty, whatever is in it.
        self.withheld: int | None = None
        # What each cell shows: 4 * rank + pose, so 0 is an empty cell.
        self.shown = [0] * grid.size**2
        self.sprites: dict[int, TileGrid] = {}
        # Hidden sprites, by pose. A TileGrid can only take another bitmap of the same size.
        self.hidden: list[list[TileGrid]] = [[], [], []]

    def show(self, cells: list[int], poses: dict[int, int]) -> None:
        """Touches only the cells that differ from the screen."""
        for cell in range(len(cells)):
            look = 0 if cell == self.withheld else cells[cell] * 4 + poses.get(cell, REST)
            if look != self.shown[cell]:
                if cell in self.sprites:
                    self.remove(self.sprites.pop(cell), cell)
                if look:
                    self.sprites[cell] = self.add(look, cell)
                self.shown[cell] = look

    def hand_over(self, slides: list[tuple[int, int]]) -> None:
        """Gives each tile that has slid to its new cell, so that only merged ones are redrawn."""
        for source, target in slides:
            sprite = self.sprites.pop(source)
            if target in self.sprites:
                self.remove(sprite, source)
            else:
                self.sprites[target] = sprite
                self.shown[target] = self.shown[source]
            self.shown[source] = 0

    def remove(self, sprite: TileGrid, cell: int) -> None:
        """It is hidden, not removed: removing redraws one box around all that were removed."""
        sprite.hidden = True
        self.hidden[self.shown[cell] % 4].append(sprite)

    def add(self, look: int, cell: int) -> TileGrid:
        unused = self.hidden[look % 4]
        bitmap = self.bitmap(look, unused)
        colours = self.theme.tile_palette(look // 4)
        if unused:
            sprite = unused.pop()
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

    def bitmap(self, look: int, unused: list[TileGrid]) -> Bitmap:
        """Tiles that look alike share one."""
        if look in self.shown:
            return self.sprites[self.shown.index(look)].bitmap  # type: ignore[return-value]
        rank, pose = divmod(look, 4)
        width = self.grid.tile_width
        height = self.grid.tile_height
        if pose == BUD:
            width = width // 2 + 2
            height = min(height, max(11, height // 2 + 2))
        # A large tile may find no gap in the heap, so it is drawn over one that no other has.
        old: Bitmap | None = unused[-1].bitmap if unused else None  # type: ignore[assignment]
        for sprite in unused[:-1] + list(self.sprites.values()):
            if sprite.bitmap is old:
                old = None
        return self.theme.tile(width, height, rank, (DIGITS, 1 << rank), int(pose == POP), old)
