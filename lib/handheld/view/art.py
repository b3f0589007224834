"""The fonts of a one-bit screen, and the rounded box that every tile and plate is made from.

Each file in glyphs/ is a font: a line of its characters, then their pictures, with # for ink.
In the icons and the capitals, < > ^ v are arrows, * is a star and # is the D-pad.
In the icons, ! is a battery that is nearly empty.
"""

from __future__ import annotations

import terminalio
from bitmaptools import arrayblit, blit, fill_region
from displayio import Bitmap, Palette
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

ARROWS = {"up": "^", "down": "v", "left": "<", "right": ">"}
FOLDER = __file__.rsplit("/", 1)[0]
_SPACE_WIDTH = const(3)


class Font:
    height: int
    has_small_letters = False

    def has(self, text: str) -> bool:
        return True

    def width(self, text: str) -> int:
        raise NotImplementedError

    def draw(self, bitmap: Bitmap, text: str, x: int, y: int) -> None:
        raise NotImplementedError


class PixelFont(Font):
    """Its file is read when it is first used."""

    _sheet: Bitmap

    def __init__(self, name: str, rows: int, scale: int = 1) -> None:
        self.height = rows * scale
        self._name = name
        self._scale = scale
        self._characters = ""
        # Where each picture begins in the sheet. A blank column follows it.
        self._starts = [0]

    def has(self, text: str) -> bool:
        self._load()
        return all(each == " " or each in self._characters for each in text)

    def width(self, text: str) -> int:
        return self._set(None, text, 0, 0)

    def draw(self, bitmap: Bitmap, text: str, x: int, y: int) -> None:
        self._set(bitmap, text, x, y)

    def _set(self, bitmap: Bitmap | None, text: str, x: int, y: int) -> int:
        """Returns where the text ends. A character that the font lacks is left blank."""
        self._load()
        gap = self._scale
        for character in text:
            index = self._characters.find(character)
            if index < 0:
                x += _SPACE_WIDTH * gap
                continue
            left = self._starts[index]
            right = self._starts[index + 1] - gap
            if bitmap is not None:
                blit(bitmap, self._sheet, x, y, x1=left, y1=0, x2=right, y2=self.height)
            x += right - left + gap
        return x - gap

    def _load(self) -> None:
        if self._characters:
            return
        # As bytes, which CircuitPython handles much faster than text.
        with open(f"{FOLDER}/glyphs/{self._name}.txt", "rb") as file:
            lines = [line.strip() for line in file.read().split(b"\n")]
        scale = self._scale
        for picture in lines[1].split():
            self._starts.append(self._starts[-1] + (len(picture) + 1) * scale)
        self._sheet = sheet = Bitmap(len(lines[1]) * scale, self.height, 2)
        for y in range(self.height):
            row = lines[1 + y // scale]
            if scale > 1:
                for pixel in (b"#", b".", b" "):
                    row = row.replace(pixel, pixel * scale)
            # A one-bit bitmap keeps the lowest bit of each byte, which is 1 only for "#".
            arrayblit(sheet, row, 0, y, sheet.width, y + 1)
        self._characters = lines[0].decode()


class TerminalFont(Font):
    """CircuitPython's own, which needs no file."""

    height = 12
    has_small_letters = True
    _PITCH = 6

    def width(self, text: str) -> int:
        return len(text) * self._PITCH - 1

    def draw(self, bitmap: Bitmap, text: str, x: int, y: int) -> None:
        for character in text:
            code = ord(character if " " <= character <= "~" else "?")
            glyph: Any = terminalio.FONT.get_glyph(code)
            left = glyph.tile_index * glyph.width
            # The last column of every glyph is blank.
            right = left + glyph.width - 1
            blit(bitmap, glyph.bitmap, x, y, x1=left, y1=0, x2=right, y2=glyph.height)
            x += self._PITCH


def wordings(text: int | str) -> list[str]:
    """Longest first. "Clear records|Clear" has two, and 131072 has 131K and .1M as well."""
    if isinstance(text, str):
        return text.split("|")
    found = [str(text)]
    for suffix in "KMGTP":
        if text >= 1000:
            found.append(f"{text // 1000}{suffix}")
        elif text >= 100 and len(found) > 1:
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
