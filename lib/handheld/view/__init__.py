"""What is drawn. This file says what a theme offers: fonts, colours and tiles.

one_bit.py and colour.py are the two themes.
"""

from collections import namedtuple

from bitmaptools import fill_region
from displayio import Bitmap, Group, Palette, TileGrid
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from io import BufferedReader
    from typing import TypeVar

    SomeFont = TypeVar("SomeFont", bound="FileFont")

Box = namedtuple("Box", ("x", "y", "width", "height"))

# The lowest rank of each weight of tile. Other pictures borrow these looks.
THIN = 1
SOLID = 5

# The kinds of lettering. A BUTTON is its label, on a picture of the button.
SENTENCES = 0
CAPITALS = 1
DIGITS = 2
ICONS = 3
BUTTON = 4
# In icons and capitals, < > ^ ↓ are arrows, # is the D-pad, and * is the star of an aided game.
# In icons, ! is a low battery.
ARROWS = {"up": "^", "down": "↓", "left": "<", "right": ">"}
CUP = "$"
TICK = "="
SPARK = "+"

# Something to be lettered: one of the kinds above, and a string or a number.
Text = namedtuple("Text", ("kind", "value"))


def capitals(words: str) -> Text:
    return Text(CAPITALS, words)


def digits(number: int | str) -> Text:
    return Text(DIGITS, number)


def icon(character: str) -> Text:
    return Text(ICONS, character)


def button(label: str) -> Text:
    return Text(BUTTON, label)


class Font:
    """Measures text, and draws it into bitmaps."""

    height: int
    has_small_letters = False

    def has(self, text: str) -> bool:
        """Whether it has a glyph for every character of the text."""
        return True

    def width(self, text: str) -> int:
        raise NotImplementedError

    def draw(self, bitmap: Bitmap, text: str, x: int, y: int) -> None:
        """Draws the text with its top left corner here."""
        raise NotImplementedError


class FileFont(Font):
    """One of the fonts in a file. host/generators/glyphs.py writes and describes the files."""

    def __init__(self, file: "BufferedReader", entry: str, index_length: int) -> None:
        """`entry` is the font's part of the index, which is the file's first line."""
        self.name, width, height, gap, start = entry.split(":")
        self.file = file
        self.picture_width = int(width)
        self.height = int(height)
        self.gap = int(gap)
        self.start = index_length + int(start)


def fonts_in(file_name: str, font_class: "type[SomeFont]") -> "list[SomeFont]":
    """Every font that the file lists. Their pictures are not read yet."""
    path = __file__.rsplit("/", 1)[0] + "/" + file_name
    # It stays open, because each opening takes time and leaves 600 bytes of garbage.
    file = open(path, "rb")  # noqa: SIM115
    index = file.readline()
    return [font_class(file, entry, len(index)) for entry in index.decode().split()]


class Theme:
    """The fonts, the colours and the look of tiles, on one kind of screen.

    In every palette, 0 is the ground and 1 is the ink.
    """

    text: Palette
    label: Palette
    # A bright box and a dull one are all ink. Each has a palette for the lettering on it.
    accent: Palette
    on_accent: Palette
    dim: Palette
    on_dim: Palette
    # By kind, and largest first.
    fonts: dict[int, list[Font]]
    # How many values a bitmap has. In `on_accent`, the last of them is black.
    value_count: int
    # How many pixels of black go round a tile, to part it from one that it slides over.
    tile_edge: int

    def load_fonts(self) -> None:
        """Reads every font now, where each would otherwise be read when it is first used."""
        for fonts in self.fonts.values():
            for font in fonts:
                font.width("0")

    def font(self, kind: int, height: int) -> Font:
        """The largest font of this kind that is no higher."""
        return self._fonts_up_to(kind, height)[0]

    def _fonts_up_to(self, kind: int, height: int) -> list[Font]:
        fonts = self.fonts[kind]
        return [font for font in fonts if font.height <= height] or fonts[-1:]

    def fit(self, kind: int, text: int | str, width: int, height: int) -> tuple[Font, str]:
        """The longest of the text's wordings that fits, in the largest font in which it does."""
        fonts = self._fonts_up_to(kind, height)
        if kind == SENTENCES:
            # Sentences on one page match, so they are shortened but never set smaller.
            fonts = fonts[:1]
            if not fonts[0].has_small_letters:
                text = str(text).upper()
        elif kind == CAPITALS:
            fonts = fonts[:2]
            text = str(text).upper()
        for wording in wordings(text):
            for font in fonts:
                # The last font marks any character that it lacks.
                if font.width(wording) <= width and (font is fonts[-1] or font.has(wording)):
                    return font, wording
        while wording and font.width(wording) > width:
            wording = wording[:-1]
        return font, wording

    def blank(self, width: int, height: int) -> Bitmap:
        """A bitmap that is all ground."""
        return Bitmap(max(1, width), height, self.value_count)

    def lettering(
        self, kind: int, text: int | str, width: int, height: int, colours: Palette
    ) -> TileGrid:
        """A sprite of the text, whose letters are no larger than this."""
        if kind == BUTTON:
            font = self.font(CAPITALS, height)
            wording = str(text)
            rim = max(2, font.height // 3)
            colours = self.on_accent
        else:
            font, wording = self.fit(kind, text, width, height)
            rim = 0
        bitmap = self.blank(font.width(wording) + 2 * rim, font.height + 2 * rim)
        if rim:
            bitmap.fill(self.value_count - 1)
            fill_box(bitmap, 0, 0, rim, 0)
        font.draw(bitmap, wording, rim, rim)
        return TileGrid(bitmap, pixel_shader=colours)

    def tile_palette(self, rank: int) -> Palette:
        raise NotImplementedError

    def bar_palette(self, rank: int) -> Palette:
        """A palette for a bar, whose ground stands out and is like this tile's if that can be."""
        raise NotImplementedError

    def paint_tile(self, bitmap: Bitmap, rank: int, face: Text, swell: int = 0) -> None:
        """Draws a tile over whatever the bitmap had. `face` is a kind of lettering and a text.

        The bitmap has a margin of `tile_edge` or of `swell`, whichever is more. A tile that swells
        grows into it.
        """
        raise NotImplementedError

    def empty_cells(self, size: int, tile: tuple[int, int], pitch: tuple[int, int]) -> Group:
        """The marks that show where a board's cells are."""
        raise NotImplementedError

    def _stamp(self, bitmap: Bitmap, face: Text, width: int, height: int) -> None:
        """Centres a tile's face, as large as fits within this width and height."""
        kind, value = face
        # Rather than be shortened, the smallest digits go a pixel nearer each side.
        font, text = self.fit(kind, value, width + 2, height)
        if kind == DIGITS and font.width(text) > width:
            least = self.font(DIGITS, 0).width(text)
            font, text = self.fit(DIGITS, text, max(width, least), height)
        left = (bitmap.width - font.width(text)) // 2
        font.draw(bitmap, text, left, (bitmap.height - font.height) // 2)


def wordings(text: int | str) -> list[str]:
    """The ways to write this, longest first.

    "Clear records|Clear" has two, and 131072 has 131K and .1M as well.
    """
    if isinstance(text, str):
        return text.split("|")
    found = [str(text)]
    if text < 1000:
        return found
    for suffix in "KMGTP":
        if text >= 1000:
            found.append(f"{text // 1000}{suffix}")
        elif text >= 100:
            found.append(f".{text // 100}{suffix}")
        text //= 1000
    return found


def clock(seconds: int) -> str:
    """A time in minutes and seconds, however long it is."""
    return f"{seconds // 60}:{seconds % 60:02}"


def palette(*colours: int) -> Palette:
    made = Palette(len(colours))
    for index, colour in enumerate(colours):
        made[index] = colour
    return made


def rounded(
    x: int, y: int, width: int, height: int, corner: int
) -> list[tuple[int, int, int, int]]:
    """The rectangles that make up a box with `corner` pixels rounded off each corner."""
    parts = [(x, y + corner, width, height - 2 * corner)]
    for row in range(corner):
        cut = corner // (row + 1)
        parts.append((x + cut, y + row, width - 2 * cut, 1))
        parts.append((x + cut, y + height - 1 - row, width - 2 * cut, 1))
    return parts


def fill_box(bitmap: Bitmap, x: int, y: int, corner: int, value: int) -> None:
    """Fills all but a margin of `x` and `y` with a rounded box."""
    parts = rounded(x, y, bitmap.width - 2 * x, bitmap.height - 2 * y, corner)
    for left, top, width, height in parts:
        fill_region(bitmap, left, top, left + width, top + height, value)


def rounded_box(width: int, height: int, corner: int) -> Bitmap:
    """A bitmap of a rounded box of ink."""
    bitmap = Bitmap(width, height, 2)
    fill_box(bitmap, 0, 0, corner, 1)
    return bitmap


def show_only(group: Group, layer: Group | None) -> None:
    """Makes this the only layer in the group, or with None leaves it empty."""
    while len(group):
        group.pop()
    if layer is not None:
        group.append(layer)
