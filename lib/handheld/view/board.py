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
        # Hidden sprites, by their width. A TileGrid can only take another bitmap of the same size.
        self.hidden: dict[int, list[TileGrid]] = {}
        self._bitmaps: list[Bitmap] = []
        self._unpainted: list[tuple[Bitmap, int]] = []

    def show(self, cells: list[int], poses: dict[int, int]) -> None:
        """Touches only the cells that differ from the screen."""
        for cell in range(len(cells)):
            look = 0 if cell == self.withheld else cells[cell] * 4 + poses.get(cell, REST)
            if look != self.shown[cell]:
                if cell in self.sprites:
                    self.remove(self.sprites.pop(cell))
                if look:
                    self.sprites[cell] = self.add(look, cell)
                self.shown[cell] = look
        # Painting makes garbage, which must not come between the bitmaps in the heap.
        while self._unpainted:
            bitmap, look = self._unpainted.pop()
            rank, pose = divmod(look, 4)
            self.theme.paint_tile(bitmap, rank, (DIGITS, 1 << rank), int(pose == POP))

    def hand_over(self, slides: list[tuple[int, int]]) -> None:
        """Gives each tile that has slid to its new cell, so that only merged ones are redrawn."""
        for source, target in slides:
            sprite = self.sprites.pop(source)
            if target in self.sprites:
                self.remove(sprite)
            else:
                self.sprites[target] = sprite
                self.shown[target] = self.shown[source]
            self.shown[source] = 0

    def remove(self, sprite: TileGrid) -> None:
        """It is hidden, not removed: removing redraws one box around all that were removed."""
        sprite.hidden = True
        self.hidden[sprite.tile_width].append(sprite)

    def add(self, look: int, cell: int) -> TileGrid:
        width, height = self.bitmap_size(look % 4)
        unused = self.hidden.setdefault(width, [])
        if look in self.shown:
            # Tiles that look alike share one.
            bitmap: Bitmap = self.sprites[self.shown.index(look)].bitmap  # type: ignore[assignment]
        else:
            bitmap = self.unused_bitmap(width, height)
            self._unpainted.append((bitmap, look))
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

    def bitmap_size(self, pose: int) -> tuple[int, int]:
        width = self.grid.tile_width
        height = self.grid.tile_height
        if pose == BUD:
            width = width // 2 + 2
            height = min(height, max(11, height // 2 + 2))
        margin = max(self.theme.tile_edge, int(pose == POP))
        return width + 2 * margin, height + 2 * margin

    def unused_bitmap(self, width: int, height: int) -> Bitmap:
        """One that no tile is showing. They are kept, because a new one may find no gap."""
        in_use = [sprite.bitmap for sprite in self.sprites.values()]
        for bitmap in self._bitmaps:
            if bitmap.width == width and bitmap not in in_use:
                return bitmap
        self._bitmaps.append(self.theme.blank(width, height))
        return self._bitmaps[-1]
