"""The tiles on the screen, one TileGrid each, over the marks of the empty cells."""

from displayio import Bitmap, Group, TileGrid
from micropython import const

from handheld.view import Theme, digits
from handheld.view.layout import Grid

# A tile swells when it has merged, and is a small bud when it first appears.
REST = 0
POP = 1
BUD = 2
_POSES = const(3)


class BoardView:
    """The sprites of one board. Sprites and bitmaps are reused, so that play allocates little."""

    def __init__(self, grid: Grid, theme: Theme) -> None:
        self.grid = grid
        self._theme = theme
        self.group = Group()
        tile = grid.tile_width, grid.tile_height
        marks = theme.empty_cells(grid.size, tile, (grid.pitch_x, grid.pitch_y))
        marks.x += grid.x
        marks.y += grid.y
        self.group.append(marks)
        # A cell that is drawn empty, whatever is in it.
        self.withheld: int | None = None
        # The look of each cell: rank * _POSES + pose, so 0 is an empty cell.
        self._looks = [0] * grid.size**2
        self.sprites: dict[int, TileGrid] = {}
        # Hidden sprites, by their width. A TileGrid can only take another bitmap of the same size.
        self._hidden_sprites: dict[int, list[TileGrid]] = {}
        self._bitmaps: list[Bitmap] = []
        self._unpainted: list[tuple[Bitmap, int]] = []

    def show(self, cells: list[int], poses: dict[int, int]) -> None:
        """Shows these ranks, with a pose for any cell in `poses`. Only what differs is touched."""
        for cell in range(len(cells)):
            look = 0 if cell == self.withheld else cells[cell] * _POSES + poses.get(cell, REST)
            if look != self._looks[cell]:
                if cell in self.sprites:
                    self._remove(self.sprites.pop(cell))
                if look:
                    self.sprites[cell] = self._add(look, cell)
                self._looks[cell] = look
        # Painting makes garbage, which must not come between the bitmaps in the heap.
        while self._unpainted:
            bitmap, look = self._unpainted.pop()
            rank, pose = divmod(look, _POSES)
            self._theme.paint_tile(bitmap, rank, digits(1 << rank), int(pose == POP))

    def hand_over(self, slides: list[tuple[int, int]]) -> None:
        """Gives each tile that has slid to its new cell, so that only merged ones are redrawn."""
        for source, target in slides:
            sprite = self.sprites.pop(source)
            if target in self.sprites:
                self._remove(sprite)
            else:
                self.sprites[target] = sprite
                self._looks[target] = self._looks[source]
            self._looks[source] = 0

    def _remove(self, sprite: TileGrid) -> None:
        """Hides a sprite, for reuse. Taking it out of the group would redraw far more."""
        sprite.hidden = True
        self._hidden_sprites[sprite.tile_width].append(sprite)

    def _add(self, look: int, cell: int) -> TileGrid:
        """Puts a sprite with this look on this cell."""
        width, height = self._bitmap_size(look % _POSES)
        unused = self._hidden_sprites.setdefault(width, [])
        if look in self._looks:
            # Tiles that look alike share one.
            bitmap: Bitmap = self.sprites[self._looks.index(look)].bitmap  # type: ignore[assignment]
        else:
            bitmap = self._unused_bitmap(width, height)
            self._unpainted.append((bitmap, look))
        colours = self._theme.tile_palette(look // _POSES)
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

    def _bitmap_size(self, pose: int) -> tuple[int, int]:
        width = self.grid.tile_width
        height = self.grid.tile_height
        if pose == BUD:
            width = width // 2 + 2
            height = min(height, max(11, height // 2 + 2))
        margin = max(self._theme.tile_edge, int(pose == POP))
        return width + 2 * margin, height + 2 * margin

    def _unused_bitmap(self, width: int, height: int) -> Bitmap:
        """A bitmap that no tile is showing. They are kept, because a new one may find no gap."""
        in_use = [sprite.bitmap for sprite in self.sprites.values()]
        for bitmap in self._bitmaps:
            if bitmap.width == width and bitmap not in in_use:
                return bitmap
        self._bitmaps.append(self._theme.blank(width, height))
        return self._bitmaps[-1]
