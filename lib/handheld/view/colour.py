"""The fonts, the colours and the look of tiles, on a colour screen. Only those load this file."""

from bitmaptools import blit, readinto
from displayio import Bitmap, Group, Palette, TileGrid
from micropython import const

from handheld.common import TILE_COLOURS, channels, colour_of
from handheld.view import (
    CAPITALS,
    DIGITS,
    ICONS,
    SENTENCES,
    SOLID,
    FileFont,
    Font,
    Text,
    Theme,
    fill_box,
    fonts_in,
    palette,
    rounded_box,
)

_WHITE = const(0xFFFFFF)
_DARK = const(0x14161A)
_GREY = const(0x8890A0)
_EMPTY = const(0x202428)
# Besides its ground and its ink, a bitmap has the shade between them, and black.
_BLACK = const(3)


class SmoothFont(FileFont):
    """An anti-aliased font. Each glyph is read as it is drawn, so it takes no memory."""

    def width(self, text: str) -> int:
        return len(text) * (self.picture_width + self.gap) - self.gap

    def draw(self, bitmap: Bitmap, text: str, x: int, y: int) -> None:
        glyph = Bitmap(self.picture_width, self.height, 4)
        glyph_bytes = (self.picture_width + 3) // 4 * self.height
        file = self.file
        file.seek(self.start)
        characters = file.readline()
        for character in text:
            index = characters.find(character.encode())
            if character != " ":
                if index < 0:
                    index = max(0, characters.find(b"?"))
                file.seek(self.start + len(characters) + index * glyph_bytes)
                readinto(glyph, file, 2)
                blit(bitmap, glyph, x, y)
            x += self.picture_width + self.gap


class ColourTheme(Theme):
    """Smooth lettering and a hue for each tile, on black, which displayio draws for nothing."""

    value_count = 4
    tile_edge = 1

    def __init__(self) -> None:
        fonts = fonts_in("colour.bin", SmoothFont)
        fonts.sort(key=lambda font: (-font.height, -font.picture_width))
        text: list[Font] = [font for font in fonts if font.name == "text"]
        icons: list[Font] = [font for font in fonts if font.name == "icons"]
        figures: list[Font] = [font for font in fonts if font not in icons]
        self.fonts = {SENTENCES: text, CAPITALS: text, DIGITS: figures, ICONS: icons}
        gold = colour_of(SOLID)
        self.text = _on_nothing(_WHITE)
        self.label = _on_nothing(_GREY)
        self.accent = _on_nothing(gold)
        self.on_accent = _shades(gold, _DARK)
        self.dim = _on_nothing(_EMPTY)
        self.on_dim = _shades(_EMPTY, _WHITE)
        self._tiles = {ground: _shades(ground, _ink_on(ground)) for ground in TILE_COLOURS}

    def tile_palette(self, rank: int) -> Palette:
        return self._tiles[colour_of(rank)]

    def bar_palette(self, rank: int) -> Palette:
        return self.tile_palette(rank)

    def faded_palette(self, rank: int) -> Palette:
        """A tile's colours, an eighth as bright."""
        ground = colour_of(rank)
        return _shades(ground >> 3 & 0x1F1F1F, _ink_on(ground) >> 3 & 0x1F1F1F)

    def paint_tile(self, bitmap: Bitmap, rank: int, face: Text, swell: int = 0) -> None:
        width = bitmap.width - 2 * self.tile_edge
        height = bitmap.height - 2 * self.tile_edge
        bitmap.fill(_BLACK)
        corner = _corner(height)
        edge = self.tile_edge - swell
        fill_box(bitmap, edge, edge, corner, 0)
        self._stamp(bitmap, face, width - 2 * corner, height * 53 // 100)

    def empty_cells(self, size: int, tile: tuple[int, int], pitch: tuple[int, int]) -> Group:
        cell = Bitmap(pitch[0], pitch[1], 2)
        blit(cell, rounded_box(tile[0], tile[1], _corner(tile[1])), 0, 0)
        cells = Group()
        cells.append(TileGrid(cell, pixel_shader=self.dim, width=size, height=size))
        return cells


def _corner(side: int) -> int:
    return min(max(2, side // 11), 6)


def _ink_on(ground: int) -> int:
    """Dark or white, whichever reads better on this colour."""
    red, green, blue = channels(ground)
    # The eye is keenest to green.
    is_light = 2 * red + 7 * green + blue > 1400
    return _DARK if is_light else _WHITE


def _shades(ground: int, ink: int) -> Palette:
    """A palette of the ground, the ink, the shade between them, and black."""
    between = (ground >> 1 & 0x7F7F7F) + (ink >> 1 & 0x7F7F7F)
    return palette(ground, ink, between, 0)


def _on_nothing(ink: int) -> Palette:
    """A palette of this ink on a transparent ground."""
    colours = _shades(0, ink)
    colours.make_transparent(0)
    return colours
