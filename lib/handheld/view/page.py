"""A picture that stands still, put together from lettering, plates, bars and tiles."""

from __future__ import annotations

from displayio import Bitmap, Group, Palette, TileGrid

from handheld.view.layout import Box, Layout
from handheld.view.theme import DIGITS, SENTENCES, THIN, Font, fill

# How many halves of a box's spare width lie to the left of its text.
LEFT = 0
CENTRE = 1
RIGHT = 2


class Page:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.theme = layout.theme
        self.group = Group()

    def clear(self) -> None:
        fill(self.group, None)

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

    def plate(self, room: Box, corner: int, colours: Palette) -> None:
        bitmap = self.theme.plate(room.width, room.height, corner)
        self.group.append(TileGrid(bitmap, pixel_shader=colours, x=room.x, y=room.y))

    def bar(self, room: Box, colours: Palette) -> None:
        """A rectangle in the palette's ground. One row of pixels is repeated, to spare memory."""
        row = Bitmap(room.width, 1, 2)
        bar = TileGrid(row, pixel_shader=colours, height=room.height, x=room.x, y=room.y)
        self.group.append(bar)

    def slab(self, room: Box, corner: int, colours: Palette) -> None:
        """A large rounded box in the palette's ground, made of bars so that it needs no bitmap."""
        x, y, width, height = room
        self.bar(Box(x, y + corner, width, height - 2 * corner), colours)
        for row in range(corner):
            cut = corner // (row + 1)
            for line in (y + row, y + height - 1 - row):
                self.bar(Box(x + cut, line, width - 2 * cut, 1), colours)

    def tile(self, room: Box, rank: int, face: int | str) -> None:
        bitmap = self.theme.tile(room.width, room.height, rank, face)
        x = room.x - (bitmap.width - room.width) // 2
        y = room.y - (bitmap.height - room.height) // 2
        self.group.append(TileGrid(bitmap, pixel_shader=self.theme.tile_palette(rank), x=x, y=y))

    def heading(self, title: str, number: int | None = None, taken: int = 0) -> None:
        """A title on the left, and perhaps a number on the right, or room `taken` for more."""
        layout = self.layout
        x, y, width, height = layout.heading
        if number is not None:
            figure = min(height, layout.figure)
            room = Box(x, y + (height - figure + 1) // 2, width - 2, figure)
            taken = self.write(DIGITS, number, room, RIGHT, self.theme.accent) + 6
        self.write(SENTENCES, title, Box(x, y, width - taken, height), LEFT)
        self.rule(y + height + 1)

    def rule(self, y: int) -> None:
        """Colour sets things apart without one."""
        if not self.theme.is_colour:
            self.bar(Box(0, y, self.layout.width, 1), self.theme.on_accent)

    def scroll_bar(self, room: Box, first: int, shown: int, count: int) -> None:
        """Beside this room, if not all of `count` rows are shown."""
        if count <= shown:
            return
        width = min(self.layout.margin // 2, 4)
        length = max(3, (room.height - 1) * shown // count)
        y = room.y + (room.height - length) * first // (count - shown)
        colours = self.theme.tile_palette(THIN) if self.theme.is_colour else self.theme.on_accent
        self.bar(Box(self.layout.width - width, y, width, length), colours)


def message_page(layout: Layout, text: str) -> Group:
    """One line, in the middle of the screen."""
    page = Page(layout)
    page.write(
        SENTENCES, text, Box(0, (layout.height - layout.line) // 2, layout.width, layout.line)
    )
    return page.group


def wrap(text: str, font: Font, width: int) -> list[str]:
    """A word that is wider than a line breaks after an underscore, or failing that anywhere."""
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
