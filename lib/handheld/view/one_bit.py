"""The fonts, the colours and the look of tiles, on a one-bit screen.

Every tile has the same outline. Its weight shows progress: thin, thick, solid, then banded.
On the usual screen, 2048 to 8192 have taller digits in place of bands.
"""

from array import array

import terminalio
from bitmaptools import blit, fill_region, readinto
from displayio import Bitmap, Group, Palette, TileGrid
from micropython import const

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
)

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

# The lowest rank of these weights. THIN and SOLID come before each.
_THICK = const(3)
_BANDED = const(11)
_SPACE_WIDTH = const(3)
_TERMINAL_PITCH = const(6)
# A lower tile has no room above its digits for a thick edge or a band.
_TALL_TILE = const(15)
# A tile this low has room for bold digits or for an outline, and the digits matter more.
_LOW_TILE = const(9)
_USUAL_TILE = const((23, 15))


class PixelFont(FileFont):
    """A font whose glyphs lie side by side in one bitmap, which is read when it is first used."""

    _characters = ""
    _bitmap: Bitmap
    # Where each glyph begins in the bitmap. A gap follows it.
    _offsets: "array[int]"

    def has(self, text: str) -> bool:
        self._load()
        for character in text:
            if character != " " and character not in self._characters:
                return False
        return True

    def _index(self, character: str) -> int:
        """Which glyph a character has. A missing one is a question mark, and a space is -1."""
        index = self._characters.find(character)
        return self._characters.find("?") if index < 0 and character != " " else index

    def width(self, text: str) -> int:
        self._load()
        width = -self.gap
        for character in text:
            index = self._index(character)
            if index < 0:
                width += _SPACE_WIDTH * self.gap
            else:
                width += self._offsets[index + 1] - self._offsets[index]
        return width

    def draw(self, bitmap: Bitmap, text: str, x: int, y: int) -> None:
        self._load()
        for character in text:
            index = self._index(character)
            if index < 0:
                x += _SPACE_WIDTH * self.gap
            else:
                left = self._offsets[index]
                right = self._offsets[index + 1] - self.gap
                blit(bitmap, self._bitmap, x, y, x1=left, y1=0, x2=right, y2=self.height)
                x += right - left + self.gap

    def _load(self) -> None:
        if self._characters:
            return
        file = self.file
        file.seek(self.start)
        characters = file.readline().decode()[:-1]
        self._offsets = array("H", file.read(2 * (len(characters) + 1)))
        self._bitmap = Bitmap(self.picture_width, self.height, 2)
        readinto(self._bitmap, file, 1)
        self._characters = characters


class TerminalFont(Font):
    """CircuitPython's built-in font, which has small letters and needs no file."""

    height = 12
    has_small_letters = True

    def width(self, text: str) -> int:
        return len(text) * _TERMINAL_PITCH - 1

    def draw(self, bitmap: Bitmap, text: str, x: int, y: int) -> None:
        for character in text.replace("×", "x"):
            glyph: Any = terminalio.FONT.get_glyph(ord(character))
            left = glyph.tile_index * glyph.width
            # The last column of every glyph is blank.
            right = left + glyph.width - 1
            blit(bitmap, glyph.bitmap, x, y, x1=left, y1=0, x2=right, y2=glyph.height)
            x += _TERMINAL_PITCH


class OneBitTheme(Theme):
    """White on black, in pixel fonts. A tile's weight shows how high it is."""

    value_count = 2
    tile_edge = 0

    def __init__(self) -> None:
        fonts: dict[str, Font] = {font.name: font for font in fonts_in("one_bit.bin", PixelFont)}
        digits = "big*2 tall*2 big tall narrow bold short slim capitals"
        self.fonts = {
            SENTENCES: [TerminalFont(), fonts["capitals"]],
            CAPITALS: [fonts["capitals"]],
            DIGITS: [fonts[name] for name in digits.split()],
            ICONS: [fonts["icons*2"], fonts["icons"], fonts["capitals"]],
        }
        self._proud = fonts["proud"]
        white = palette(0, 0xFFFFFF)
        black = palette(0xFFFFFF, 0)
        self.text = white
        self.label = white
        self.accent = white
        self.on_accent = black
        self.dim = palette(0, 0)
        self.on_dim = white

    def tile_palette(self, rank: int) -> Palette:
        return self.on_accent if rank >= SOLID else self.text

    def bar_palette(self, rank: int) -> Palette:
        return self.on_accent

    def paint_tile(self, bitmap: Bitmap, rank: int, face: Text, swell: int = 0) -> None:
        width = bitmap.width - 2 * swell
        height = bitmap.height - 2 * swell
        bitmap.fill(0)
        # How much of each side, and of the top and the bottom, the face must keep clear of.
        side = 0
        top = 0
        if height >= _TALL_TILE:
            top = 2 if rank >= _THICK else 1
        elif height > _LOW_TILE:
            top = 1
        if rank >= SOLID:
            bitmap.fill(1)
            fill_box(bitmap, 0, 0, 2 if height > _LOW_TILE else 1, 0)
            if rank >= _BANDED and (width, height) == _USUAL_TILE and len(str(face[1])) == 4:
                # Bands would crowd four digits, so the digits grow into their place.
                text = str(face[1])
                self._proud.draw(
                    bitmap, text, (bitmap.width - self._proud.width(text)) // 2, 2 + swell
                )
                return
            if rank >= _BANDED and height >= _TALL_TILE:
                for y in (1, bitmap.height - 2):
                    fill_region(bitmap, 3, y, bitmap.width - 3, y + 1, 1)
        elif height > _LOW_TILE:
            side = 2 if rank >= _THICK else 1
            fill_box(bitmap, 0, 0, 2, 1)
            fill_box(bitmap, side, top, 1, 0)
        elif swell:
            fill_box(bitmap, 0, 0, 2, 1)
            fill_box(bitmap, 1, 1, 1, 0)
        self._stamp(bitmap, face, width - 2 * side - 4, height - 2 * top - 2)

    def empty_cells(self, size: int, tile: tuple[int, int], pitch: tuple[int, int]) -> Group:
        """A dot for each cell, in thin strips, because displayio pays for each pixel covered."""
        strip = Bitmap((size - 1) * pitch[0] + 1, 1, 2)
        dots = Group(x=tile[0] // 2, y=tile[1] // 2)
        for line in range(size):
            strip[line * pitch[0], 0] = 1
            dots.append(TileGrid(strip, pixel_shader=self.text, y=line * pitch[1]))
        return dots
