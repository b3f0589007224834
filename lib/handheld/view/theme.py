"""What a theme offers: fonts, colours and tiles. one_bit.py and colour.py are the two themes."""

from __future__ import annotations

from bitmaptools import fill_region
from displayio import Bitmap, Group, Palette, TileGrid

FOLDER = __file__.rsplit("/", 1)[0]

# The lowest rank of each weight of tile. Other pictures borrow these looks.
THIN = 1
THICK = 3
SOLID = 5
BANDED = 11

# The kinds of lettering.
SENTENCES = 0
CAPITALS = 1
DIGITS = 2
ICONS = 3
# In icons and capitals, < > ^ v are arrows, * is a star, # is the D-pad and ! is a low battery.
SYMBOLS = ("<", ">", "^", "v", "*", "#", "!")
ARROWS = {"up": "^", "down": "v", "left": "<", "right": ">"}


class Font:
    height: int
    has_small_letters = False

    def has(self, text: str) -> bool:
        return True

    def width(self, text: str) -> int:
        raise NotImplementedError

    def draw(self, bitmap: Bitmap, text: str, x: int, y: int) -> None:
        raise NotImplementedError


class Theme:
    """In every palette, 0 is the ground and 1 is the ink. A plate is all ink."""

    is_colour: bool
    text: Palette
    label: Palette
    # Two kinds of plate, and the lettering on each.
    accent: Palette
    on_accent: Palette
    dim: Palette
    on_dim: Palette
    # By kind, and largest first.
    _fonts: dict[int, list[Font]]
    # How many values a bitmap has, and the one that is black in `on_accent`.
    _values: int
    _outside: int

    def font(self, kind: int, height: int) -> Font:
        """The largest of this kind that is no higher."""
        return self._fonts_up_to(kind, height)[0]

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
        for wording in wordings(text):
            for font in fonts:
                if font.width(wording) <= width and font.has(wording):
                    return font, wording
        while wording and font.width(wording) > width:
            wording = wording[:-1]
        return font, wording

    def blank(self, width: int, height: int) -> Bitmap:
        return Bitmap(max(1, width), height, self._values)

    def lettering(
        self, kind: int, text: int | str, width: int, height: int, colours: Palette
    ) -> TileGrid:
        """A sprite of the text, which is no larger than this."""
        font, wording = self.fit(kind, text, width, height)
        bitmap = self.blank(font.width(wording), font.height)
        font.draw(bitmap, wording, 0, 0)
        return TileGrid(bitmap, pixel_shader=colours)

    def plate(self, width: int, height: int, corner: int) -> Bitmap:
        bitmap = Bitmap(width, height, 2)
        box(bitmap, 0, 0, corner, 1)
        return bitmap

    def button(self, label: str, height: int) -> TileGrid:
        """A picture of the button that has this printed on it."""
        font = self.font(CAPITALS, height)
        rim = max(2, font.height // 3)
        bitmap = self.blank(font.width(label) + 2 * rim, font.height + 2 * rim)
        bitmap.fill(self._outside)
        box(bitmap, 0, 0, rim, 0)
        font.draw(bitmap, label, rim, rim)
        return TileGrid(bitmap, pixel_shader=self.on_accent)

    def tile_palette(self, rank: int) -> Palette:
        raise NotImplementedError

    def tile(self, width: int, height: int, rank: int, face: int | str, swell: int = 0) -> Bitmap:
        """`face` is its number or symbol. `swell` adds pixels all round, but not to the face."""
        raise NotImplementedError

    def empty_cells(self, size: int, tile: tuple[int, int], pitch: tuple[int, int]) -> Group:
        raise NotImplementedError

    def _stamp(self, bitmap: Bitmap, face: int | str, width: int, height: int) -> None:
        """Centres a number or a symbol, as large as fits within this width and height."""
        if isinstance(face, str):
            font, text = self.fit(ICONS if face in SYMBOLS else SENTENCES, face, width + 2, height)
        else:
            # Rather than be shortened, the smallest digits go a pixel nearer each side.
            font, text = self.fit(DIGITS, face, width + 2, height)
            if font.width(text) > width:
                least = self.font(DIGITS, 0).width(text)
                font, text = self.fit(DIGITS, text, max(width, least), height)
        left = (bitmap.width - font.width(text)) // 2
        font.draw(bitmap, text, left, (bitmap.height - font.height) // 2)

    def _fonts_up_to(self, kind: int, height: int) -> list[Font]:
        fonts = self._fonts[kind]
        return [font for font in fonts if font.height <= height] or fonts[-1:]


def wordings(text: int | str) -> list[str]:
    """Longest first. "Clear records|Clear" has two, and 131072 has 131K and .1M as well."""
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


def palette(*colours: int) -> Palette:
    made = Palette(len(colours))
    for index, colour in enumerate(colours):
        made[index] = colour
    return made


def box(bitmap: Bitmap, x: int, y: int, corner: int, value: int) -> None:
    """Fills all but a margin of `x` and `y`, and rounds `corner` pixels off each corner."""
    right = bitmap.width - x
    bottom = bitmap.height - y
    fill_region(bitmap, x, y + corner, right, bottom - corner, value)
    for row in range(corner):
        cut = corner // (row + 1)
        fill_region(bitmap, x + cut, y + row, right - cut, y + row + 1, value)
        fill_region(bitmap, x + cut, bottom - row - 1, right - cut, bottom - row, value)


def fill(group: Group, layer: Group | None) -> None:
    """Makes this the only layer in the group, or with None leaves it empty."""
    while len(group):
        group.pop()
    if layer is not None:
        group.append(layer)
