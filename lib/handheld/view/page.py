"""A picture that stands still, put together from lettering, boxes and tiles."""

from displayio import Bitmap, Group, Palette, TileGrid

from handheld.view import DIGITS, SENTENCES, THIN, Box, Text, digits, rounded, show_only
from handheld.view.layout import Layout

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
