"""The fonts, the colours and the look of tiles, on a one-bit screen.

Every tile has the same outline. Its weight shows progress: thin, thick, solid, then banded.
"""

from __future__ import annotations

from bitmaptools import fill_region
from displayio import Bitmap, Group, Palette, TileGrid
from micropython import const

from handheld.view.art import Font, PixelFont, TerminalFont, box, palette, wordings

# The lowest rank of each weight.
THIN = 1
THICK = 3
SOLID = 5
BANDED = 11

# The kinds of lettering.
SENTENCES = 0
CAPITALS = 1
DIGITS = 2
ICONS = 3
SYMBOLS = ("<", ">", "^", "v", "*", "#", "!")

# A lower tile has no room above its digits for a thick edge or a band.
_TALL_TILE = const(15)
# A tile this low has room for bold digits or for an outline, and the digits matter more.
_LOW_TILE = const(9)


class Theme:
    """In every palette, 0 is the ground and 1 is the ink. A plate is all ink."""

    is_colour = False
    # How many values a bitmap has, and the one that is black in `on_accent`.
    _values = 2
    _outside = 1

    def __init__(self) -> None:
        capitals = PixelFont("capitals", 5)
        large_digits = [PixelFont(name, 9, scale=2) for name in ("big", "tall")]
        digits = [PixelFont(name, 9) for name in ("big", "tall", "narrow")]
        small_digits = [PixelFont(name, 7) for name in ("bold", "short", "slim")]
        # By kind, and largest first.
        self._fonts: dict[int, list[Font]] = {
            SENTENCES: [TerminalFont(), capitals],
            CAPITALS: [capitals],
            DIGITS: list(large_digits + digits + small_digits + [capitals]),
            ICONS: [PixelFont("icons", 9, scale=2), PixelFont("icons", 9), capitals],
        }
        white = palette(0, 0xFFFFFF)
        black = palette(0xFFFFFF, 0)
        self.text = white
        self.label = white
        # Two kinds of plate, and the lettering on each.
        self.accent = white
        self.on_accent = black
        self.dim = palette(0, 0)
        self.on_dim = white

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

    def button(self, label: str, letter_height: int) -> TileGrid:
        """A picture of the button that has this printed on it."""
        font = self.font(CAPITALS, letter_height)
        rim = max(2, font.height // 3)
        bitmap = self.blank(font.width(label) + 2 * rim, font.height + 2 * rim)
        bitmap.fill(self._outside)
        box(bitmap, 0, 0, rim, 0)
        font.draw(bitmap, label, rim, rim)
        return TileGrid(bitmap, pixel_shader=self.on_accent)

    def tile_palette(self, rank: int) -> Palette:
        return self.on_accent if rank >= SOLID else self.text

    def tile(self, width: int, height: int, rank: int, face: int | str, swell: int = 0) -> Bitmap:
        """`face` is its number or symbol. `swell` adds pixels all round, but not to the face."""
        bitmap = Bitmap(width + 2 * swell, height + 2 * swell, 2)
        # How much of each side, and of the top and the bottom, the face must keep clear of.
        side = 0
        top = 0
        if height >= _TALL_TILE:
            top = 2 if rank >= THICK else 1
        elif height > _LOW_TILE:
            top = 1
        if rank >= SOLID:
            bitmap.fill(1)
            box(bitmap, 0, 0, 2 if height > _LOW_TILE else 1, 0)
            if rank >= BANDED and height >= _TALL_TILE:
                for y in (1, bitmap.height - 2):
                    fill_region(bitmap, 3, y, bitmap.width - 3, y + 1, 1)
        elif height > _LOW_TILE:
            side = 2 if rank >= THICK else 1
            box(bitmap, 0, 0, 2, 1)
            box(bitmap, side, top, 1, 0)
        elif swell:
            box(bitmap, 0, 0, 2, 1)
            box(bitmap, 1, 1, 1, 0)
        self._stamp(bitmap, face, width - 2 * side - 4, height - 2 * top - 2)
        return bitmap

    def empty_cells(self, size: int, tile: tuple[int, int], pitch: tuple[int, int]) -> Group:
        """One dot each. They are thin strips, because displayio pays for every pixel covered."""
        strip = Bitmap((size - 1) * pitch[0] + 1, 1, 2)
        dots = Group(x=tile[0] // 2, y=tile[1] // 2)
        for line in range(size):
            strip[line * pitch[0], 0] = 1
            dots.append(TileGrid(strip, pixel_shader=self.text, y=line * pitch[1]))
        return dots

    def _stamp(self, bitmap: Bitmap, face: int | str, width: int, height: int) -> None:
        """Centres a number or a symbol, as large as fits within this width and height."""
        if isinstance(face, str):
            font, text = self.fit(ICONS if face in SYMBOLS else SENTENCES, face, width + 2, height)
        else:
            font, text = self.fit(DIGITS, face, width, height)
            if text != str(face):
                # Rather than be shortened, it goes a pixel nearer to each side.
                font, text = self.fit(DIGITS, face, width + 2, height)
        left = (bitmap.width - font.width(text)) // 2
        font.draw(bitmap, text, left, (bitmap.height - font.height) // 2)

    def _fonts_up_to(self, kind: int, height: int) -> list[Font]:
        fonts = self._fonts[kind]
        return [font for font in fonts if font.height <= height] or fonts[-1:]
