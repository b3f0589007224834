"""A picture that stands still, put together from lettering, boxes and tiles."""

from displayio import Bitmap, Group, Palette, TileGrid

from handheld.view import DIGITS, SENTENCES, THIN, Box, Font, Text, digits, rounded, show_only
from handheld.view.layout import Grid, Layout

# How many halves of a room's unused width lie to the left of its text.
LEFT = 0
CENTRE = 1
RIGHT = 2


class Page:
    """A group of sprites, and ways to add to it. Each is placed in a `Box`, called its room."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.theme = layout.theme
        self.group = Group()

    def clear(self) -> None:
        show_only(self.group, None)

    def write(
        self,
        kind: int,
        text: int | str,
        room: Box,
        align: int = CENTRE,
        colours: Palette | None = None,
    ) -> int:
        """Sets the text as large as fits the room, and returns how wide that is."""
        if colours is None:
            colours = self.theme.text
        sprite = self.theme.lettering(kind, text, room.width, room.height, colours)
        sprite.x = room.x + (room.width - sprite.tile_width) * align // 2
        sprite.y = room.y + (room.height - sprite.tile_height) // 2
        self.group.append(sprite)
        return sprite.tile_width

    def box(self, room: Box, colours: Palette, corner: int = 0, ground: bool = False) -> None:
        """Fills the room with the palette's ink, or with its `ground`.

        It is a few rows of pixels, repeated, so a large box takes little memory.
        """
        for x, y, width, height in rounded(room.x, room.y, room.width, room.height, corner):
            row = Bitmap(width, 1, 2)
            row.fill(0 if ground else 1)
            self.group.append(TileGrid(row, pixel_shader=colours, height=height, x=x, y=y))

    def tile(self, room: Box, rank: int, face: Text | None = None) -> None:
        """Draws a tile. Its face is its number, unless another is given."""
        edge = self.theme.tile_edge
        bitmap = self.theme.blank(room.width + 2 * edge, room.height + 2 * edge)
        self.theme.paint_tile(bitmap, rank, face or digits(1 << rank))
        colours = self.theme.tile_palette(rank)
        self.group.append(TileGrid(bitmap, pixel_shader=colours, x=room.x - edge, y=room.y - edge))

    def heading(self, title: str, number: int | None = None, taken: int = 0) -> None:
        """Draws a title on the left, and on the right a number or else room `taken` for more."""
        layout = self.layout
        x, y, width, height = layout.heading
        if number is not None:
            figure = min(height, layout.figure)
            room = Box(x, y + (height - figure + 1) // 2, width - 2, figure)
            taken = self.write(DIGITS, number, room, RIGHT, self.theme.accent) + 6
        self.write(SENTENCES, title, Box(x, y, width - taken, height), LEFT)
        if layout.outline:
            self.box(Box(0, y + height + 1, layout.width, 1), self.theme.text)

    def scroll_bar(self, room: Box, first: int, shown: int, count: int) -> None:
        """Draws a scroll bar beside this room, unless all of `count` rows are shown."""
        if count <= shown:
            return
        width = min(self.layout.margin // 2, 4)
        length = max(3, (room.height - 1) * shown // count)
        y = room.y + (room.height - length) * first // (count - shown)
        bar = Box(self.layout.width - width, y, width, length)
        self.box(bar, self.theme.bar_palette(THIN), ground=True)


def notice(layout: Layout, grid: Grid, text: str) -> Group:
    """A few words to lie over the board. In small capitals, if a sentence is too large for it."""
    theme = layout.theme
    for height in (layout.line, layout.label):
        font = theme.font(SENTENCES, height)
        lines = wrap(text if font.has_small_letters else text.upper(), font, grid.width - 6)
        # CircuitPython's font has the space between its lines built in.
        pitch = font.height if font.has_small_letters else font.height * 3 // 2
        if len(lines) * pitch + 4 <= grid.height:
            break
    page = Page(layout)
    x, y, width, height = room = room_over(layout, grid, len(lines) * pitch + 4)
    colours = theme.tile_palette(THIN)
    if layout.outline:
        page.box(room, colours, ground=True)
        page.box(room, colours, 2)
        room = Box(x + 1, y + 1, width - 2, height - 2)
    page.box(room, colours, layout.corner, ground=True)
    y += (height - len(lines) * pitch + pitch - font.height) // 2
    for line in lines:
        page.write(SENTENCES, line, Box(x, y, width, font.height), colours=colours)
        y += pitch
    return page.group


def room_over(layout: Layout, grid: Grid, height: int) -> Box:
    """A room that lies over the board's middle rows, leaving no tile half hidden.

    A small screen gives the whole page.
    """
    if not layout.panel:
        return Box(0, 0, layout.width, layout.height)
    rows = 1
    while rows < grid.size and rows * grid.pitch_y - grid.gap < height:
        rows += 1
    first = (grid.size - rows + 1) // 2
    return Box(grid.x, grid.y + first * grid.pitch_y, grid.width, rows * grid.pitch_y - grid.gap)


def wrap(text: str, font: Font, width: int) -> list[str]:
    """Breaks text into lines. A word too wide for one breaks after an underscore, or anywhere."""
    lines = []
    while font.width(text) > width:
        fitting = 1
        while font.width(text[: fitting + 1]) <= width:
            fitting += 1
        end = text.rfind(" ", 0, fitting + 1)
        if end <= 0:
            end = text.rfind("_", 0, fitting) + 1 or fitting
        lines.append(text[:end])
        text = text[end:].lstrip()
    return lines + [text]


def paginate(sentences: list[str], font: Font, width: int, rows: int) -> list[list[str]]:
    """The lines of each page. A sentence is split between pages only if it cannot fit on one."""
    pages: list[list[str]] = []
    for sentence in sentences:
        lines = wrap(sentence, font, width)
        if pages and len(pages[-1]) + len(lines) <= rows:
            pages[-1] += lines
        else:
            pages += [lines[first : first + rows] for first in range(0, len(lines), rows)]
    return pages
