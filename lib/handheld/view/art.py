"""Digits, capitals and small pictures, drawn as text: # is a lit pixel."""

from __future__ import annotations

import bitmaptools
import displayio

PALETTE = displayio.Palette(2)
PALETTE[1] = 0xFFFFFF


def picture(art: str, inverse: bool = False) -> displayio.Bitmap:
    rows = art.strip().split("\n")
    pixels = "".join(rows)
    # A one-bit bitmap keeps the lowest bit of each byte, which is 1 only for "#".
    if inverse:
        pixels = pixels.replace("#", " ").replace(".", "#")
    bitmap = displayio.Bitmap(len(rows[0]), len(rows), 2)
    # CircuitPython 9.2.1 wrongly requires the corners.
    bitmaptools.arrayblit(bitmap, pixels.encode(), 0, 0, bitmap.width, bitmap.height)
    return bitmap


class Font:
    def __init__(
        self,
        width: int,
        height: int,
        art: str,
        letters: str = "0123456789",
        rest: Font | None = None,
    ) -> None:
        """`rest` draws the characters that this font lacks."""
        self.pitch, self.height = width + 1, height
        self._art, self._letters, self._rest = art, letters, rest
        self._sheets: dict[bool, displayio.Bitmap] = {}

    def width(self, text: str) -> int:
        return len(text) * self.pitch - 1

    def draw(self, bitmap: displayio.Bitmap, text: str, x: int, y: int, dark: bool = False) -> None:
        if dark not in self._sheets:
            self._sheets[dark] = picture(self._art, dark)
        sheet, pitch = self._sheets[dark], self.pitch
        for character in text:
            if self._rest and character not in self._letters:
                self._rest.draw(bitmap, character, x, y, dark)
            else:
                left = self._letters.index(character) * pitch
                bitmaptools.blit(
                    bitmap, sheet, x, y, x1=left, y1=0, x2=left + pitch - 1, y2=self.height
                )
            x += pitch


def first_fit(fonts: tuple[Font, ...], text: str, width: int, height: int) -> Font:
    for font in fonts:
        if font.width(text) <= width and font.height <= height and text.isdigit():
            return font
    return TINY


# fmt: off
LARGE = Font(6, 11, """
.####. ..##.. .####. .####. ...##. ###### .####. ###### .####. .####.
##..## .###.. ##..## ##..## ..###. ##.... ##..## ....## ##..## ##..##
##..## ####.. ....## ....## ..###. ##.... ##.... ....## ##..## ##..##
##..## ..##.. ....## ....## .####. ##.... ##.... ...##. ##..## ##..##
##..## ..##.. ...##. ..###. .#.##. #####. #####. ...##. .####. ##..##
##..## ..##.. ..##.. ....## ##.##. ....## ##..## ..##.. ##..## .#####
##..## ..##.. .##... ....## #..##. ....## ##..## ..##.. ##..## ....##
##..## ..##.. ##.... ....## ###### ....## ##..## ..##.. ##..## ....##
##..## ..##.. ##.... ....## ...##. ....## ##..## .##... ##..## ....##
##..## ..##.. ##.... ##..## ...##. ##..## ##..## .##... ##..## ##..##
.####. ###### ###### .####. ...##. .####. .####. .##... .####. .####.
""")
WIDE = Font(5, 7, """
.###. ..#.. .###. .###. ...#. ##### .###. ##### .###. .###.
#...# .##.. #...# #...# ..##. #.... #.... ....# #...# #...#
#...# ..#.. ....# ....# .#.#. ####. #.... ...#. #...# #...#
#...# ..#.. ...#. ..##. #..#. ....# ####. ..#.. .###. .####
#...# ..#.. ..#.. ....# ##### ....# #...# ..#.. #...# ....#
#...# ..#.. .#... #...# ...#. #...# #...# ..#.. #...# ....#
.###. .###. ##### .###. ...#. .###. .###. ..#.. .###. .###.
""")
NARROW = Font(4, 7, """
.##. ..#. .##. ###. #..# #### .##. #### .##. .##.
#..# .##. #..# ...# #..# #... #... ...# #..# #..#
#..# ..#. ...# ...# #..# ###. #... ...# #..# #..#
#..# ..#. ..#. .##. #### ...# ###. ..#. .##. .###
#..# ..#. .#.. ...# ...# ...# #..# ..#. #..# ...#
#..# ..#. #... ...# ...# #..# #..# .#.. #..# ...#
.##. .### #### ###. ...# .##. .##. .#.. .##. .##.
""")
SLIM = Font(3, 7, """
### .#. ### ### #.# ### ### ### ### ###
#.# ##. ..# ..# #.# #.. #.. ..# #.# #.#
#.# .#. ..# ..# #.# #.. #.. ..# #.# #.#
#.# .#. ### ### ### ### ### ..# ### ###
#.# .#. #.. ..# ..# ..# #.# ..# #.# ..#
#.# .#. #.. ..# ..# ..# #.# ..# #.# ..#
### ### ### ### ..# ### ### ..# ### ###
""")
TINY = Font(3, 5, """
### .#. ### ### #.# ### ### ### ### ### ... #.. ... ... ... #.# ##. #.# #..
#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# .#. #.# ... .#. ... .#. ..# ..# .#.
#.# .#. ### .## ### ### ### ..# ### ### ### ##. ... ... ### #.# .#. .#. ..#
#.# .#. #.. ..# ..# ..# #.# ..# #.# ..# .#. #.# ... .#. ... ... ... #.. .#.
### ### ### ### ..# ### ### ..# ### ### ... #.# ... ... ... ... .#. #.# #..
""", "0123456789+k :-*?%>")
# Only the letters that the screens use.
CAPITALS = Font(3, 5, """
.#. ##. .## ##. ### ### .## #.# ### #.# #.. #.# ##. .#. ##. ##. .## ### #.# #.# #.# #.# #.#
#.# #.# #.. #.# #.. #.. #.. #.# .#. #.# #.. ### #.# #.# #.# #.# #.. .#. #.# #.# #.# #.# #.#
### ##. #.. #.# ##. ##. #.# ### .#. ##. #.. ### #.# #.# ##. ##. .#. .#. #.# #.# ### .#. .#.
#.# #.# #.. #.# #.. #.. #.# #.# .#. #.# #.. #.# #.# #.# #.. #.# ..# .#. #.# #.# ### #.# .#.
#.# ##. .## ##. ### #.. .## #.# ### #.# ### #.# #.# .#. #.. #.# ##. .#. ### .#. #.# #.# .#.
""", "ABCDEFGHIKLMNOPRSTUVWXY", TINY)
# fmt: on
