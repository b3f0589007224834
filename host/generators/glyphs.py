"""Writes the two files of fonts in lib/handheld/view/. Run `make glyphs`.

A file begins with a line that lists its fonts, each as name:width:height:gap:start. The gap goes
between letters, and the start is counted from the end of that line. A font begins with a line of
its characters. Pictures are stored row by row, lowest bit first, each row padded to a whole byte.

colour.bin is drawn here. Every glyph has the font's width, and a picture of its own. A pixel is
two bits: 0 for the ground, 1 for ink and 2 for the shade between.

one_bit.bin comes from the text in pixel_fonts/, where # is ink. A font is one picture of that
width. Before it comes a little-endian halfword for where each glyph begins, and one for the end.
"""

from collections.abc import Iterable, Iterator
from itertools import accumulate
from math import cos, radians, sin
from pathlib import Path as FilePath
from typing import NamedTuple

from PIL import Image, ImageDraw

from pocket2048 import FIRMWARE

FOLDER = "lib/handheld/view"
PIXEL_FONTS = FilePath(__file__).with_name("pixel_fonts")
_ALSO_DOUBLED = ("big", "tall", "icons")
# Most heights come wide and narrow, so that a long number gets narrower before it gets lower.
_DIGIT_SIZES = ((23, 34), (17, 34), (16, 24), (12, 24), (9, 18), (3, 7))
_TEXT_SIZES = ((12, 18), (10, 14), (7, 14), (7, 11), (5, 11), (6, 9), (4, 9), (5, 7), (4, 7))
_ICON_SIZES = ((34, 34), (22, 22), (14, 14), (9, 9))
# A Pico W's drive is small, so the large fonts leave out what is never drawn large.
_LARGE = 24
_ONLY_SMALL = {"digits": "+:", "text": "", "icons": "*#!+"}
# Glyphs are drawn this many times too large, and then averaged down.
_FINE = 8

# Points in a box from (0, 0) at the top left to (1, 1).
Path = list[tuple[float, float]]


def _arc(x: float, y: float, across: float, down: float, start: int, end: int) -> Path:
    angles = [radians(start + (end - start) * step / 40) for step in range(41)]
    return [(x + across * cos(angle), y - down * sin(angle)) for angle in angles]


def _dot(y: float) -> Path:
    return _arc(0.5, y, 0.04, 0.02, 0, 360)


_RING = [*_arc(0.5, 0.34, 0.5, 0.34, 0, 180), *_arc(0.5, 0.66, 0.5, 0.34, 180, 360), (1, 0.34)]
_SIX = [_arc(0.5, 0.69, 0.5, 0.31, 0, 360), _arc(0.78, 0.66, 0.78, 0.66, 180, 90)]
_BOWL = [(0, 1), (0, 0), *_arc(0.5, 0.27, 0.46, 0.27, 90, -90), (0, 0.54)]
_STAR = [
    (0.5 + reach * sin(radians(36 * corner)), 0.54 - reach * cos(radians(36 * corner)))
    for corner, reach in enumerate((0.54, 0.24) * 5)
]
_ARROW: Path = [(0, 0.32), (0.48, 0.32), (0.48, 0), (1, 0.5), (0.48, 1), (0.48, 0.68), (0, 0.68)]

# Strokes of a round pen. A number may be a gain or a time, or be shortened as in 16K and .1M.
_DIGITS: dict[str, list[Path]] = {
    "0": [_RING],
    "1": [[(0.1, 0.2), (0.55, 0), (0.55, 1)], [(0.1, 1), (0.95, 1)]],
    "2": [[*_arc(0.5, 0.26, 0.48, 0.26, 165, -35), (0.02, 1), (1, 1)]],
    "3": [_arc(0.47, 0.235, 0.46, 0.235, 155, -90), _arc(0.47, 0.735, 0.53, 0.265, 95, -155)],
    "4": [[(0.76, 1), (0.76, 0), (0.66, 0), (0, 0.72), (1, 0.72)]],
    "5": [[(0.9, 0), (0.14, 0), *_arc(0.46, 0.69, 0.54, 0.31, 135, -148)]],
    "6": _SIX,
    "7": [[(0, 0), (1, 0), (0.34, 1)]],
    "8": [_arc(0.5, 0.235, 0.44, 0.235, 0, 360), _arc(0.5, 0.735, 0.5, 0.265, 0, 360)],
    "9": [[(1 - x, 1 - y) for x, y in stroke] for stroke in _SIX],
    "+": [[(0, 0.5), (1, 0.5)], [(0.5, 0.18), (0.5, 0.82)]],
    ".": [_dot(0.97)],
    ":": [_dot(0.3), _dot(0.9)],
    "K": [[(0, 0), (0, 1)], [(0.95, 0), (0, 0.6)], [(0.35, 0.42), (1, 1)]],
    "M": [[(0, 1), (0, 0), (0.5, 0.6), (1, 0), (1, 1)]],
    "G": [[*_arc(0.56, 0.5, 0.56, 0.5, 50, 300), (1, 0.85), (1, 0.55), (0.6, 0.55)]],
}
_TEXT: dict[str, list[Path]] = _DIGITS | {
    "A": [[(0, 1), (0.45, 0), (0.55, 0), (1, 1)], [(0.16, 0.7), (0.84, 0.7)]],
    "B": [
        [(0, 0.48), (0, 0), *_arc(0.5, 0.24, 0.42, 0.24, 90, -90)],
        [*_arc(0.5, 0.74, 0.5, 0.26, 90, -90), (0, 1), (0, 0.48), (0.5, 0.48)],
    ],
    "C": [_arc(0.58, 0.5, 0.58, 0.5, 50, 310)],
    "D": [[(0, 1), (0, 0), *_arc(0.35, 0.5, 0.65, 0.5, 90, -90), (0, 1)]],
    "E": [[(0.9, 0), (0.05, 0), (0.05, 1), (0.9, 1)], [(0.05, 0.5), (0.75, 0.5)]],
    "F": [[(0.9, 0), (0.05, 0), (0.05, 1)], [(0.05, 0.5), (0.75, 0.5)]],
    "H": [[(0, 0), (0, 1)], [(1, 0), (1, 1)], [(0, 0.5), (1, 0.5)]],
    "I": [[(0.15, 0), (0.85, 0)], [(0.5, 0), (0.5, 1)], [(0.15, 1), (0.85, 1)]],
    "J": [[(0.9, 0), *_arc(0.45, 0.72, 0.45, 0.28, 0, -170)]],
    "L": [[(0.05, 0), (0.05, 1), (0.9, 1)]],
    "N": [[(0, 1), (0, 0), (1, 1), (1, 0)]],
    # Rounder than the zero.
    "O": [_arc(0.5, 0.5, 0.52, 0.5, 0, 360)],
    "P": [_BOWL],
    "Q": [_RING, [(0.55, 0.7), (1, 1)]],
    "R": [_BOWL, [(0.5, 0.54), (1, 1)]],
    "S": [_arc(0.5, 0.25, 0.46, 0.25, 30, 270) + _arc(0.5, 0.75, 0.5, 0.25, 90, -150)],
    "T": [[(0, 0), (1, 0)], [(0.5, 0), (0.5, 1)]],
    "U": [[(0, 0), *_arc(0.5, 0.68, 0.5, 0.32, 180, 360), (1, 0)]],
    "V": [[(0, 0), (0.5, 1), (1, 0)]],
    "W": [[(0, 0), (0.12, 1), (0.5, 0.45), (0.88, 1), (1, 0)]],
    "X": [[(0, 0), (1, 1)], [(1, 0), (0, 1)]],
    "Y": [[(0, 0), (0.5, 0.55), (1, 0)], [(0.5, 0.55), (0.5, 1)]],
    "Z": [[(0, 0), (1, 0), (0, 1), (1, 1)]],
    ",": [[(0.55, 0.82), (0.35, 1)]],
    "!": [[(0.5, 0), (0.5, 0.58)], _dot(0.98)],
    "'": [[(0.5, 0), (0.5, 0.25)]],
    "-": [[(0.15, 0.5), (0.85, 0.5)]],
    "/": [[(0.85, 0), (0.15, 1)]],
    "?": [[*_arc(0.5, 0.22, 0.45, 0.22, 160, -70), (0.5, 0.58)], _dot(0.98)],
    ">": [[(0.2, 0.1), (0.85, 0.5), (0.2, 0.9)]],
    "*": [[(0.5, 0), (0.5, 0.6)], [(0, 0.14), (1, 0.46)], [(1, 0.14), (0, 0.46)]],
    "&": [[(1, 1), *_arc(0.42, 0.2, 0.3, 0.2, 215, -45), *_arc(0.4, 0.74, 0.4, 0.26, 140, 350)]],
    "#": [[(0, 0.5), (1, 0.5)], [(0.5, 0.1), (0.5, 0.9)]],
    # It takes two bytes in the line of characters, so it comes last.
    "×": [[(0.12, 0.36), (0.88, 0.86)], [(0.88, 0.36), (0.12, 0.86)]],
}
# Filled shapes: four arrows, a star, the D-pad, a flat battery, a cup, a tick and a spark.
_ICONS: dict[str, list[Path]] = {
    ">": [_ARROW],
    "<": [[(1 - x, y) for x, y in _ARROW]],
    "^": [[(y, 1 - x) for x, y in _ARROW]],
    "*": [_STAR],
    "#": [
        [(0, 0.33), (1, 0.33), (1, 0.67), (0, 0.67)],
        [(0.33, 0), (0.67, 0), (0.67, 1), (0.33, 1)],
    ],
    "!": [
        [(left, top), (right, top), (right, bottom), (left, bottom)]
        for left, top, right, bottom in (
            (0, 0.22, 0.3, 0.78),
            (0, 0.22, 0.88, 0.32),
            (0, 0.68, 0.88, 0.78),
            (0.78, 0.22, 0.88, 0.78),
            (0.88, 0.4, 1, 0.6),
        )
    ],
    "$": [
        [(0.2, 0), (0.8, 0), *_arc(0.5, 0.3, 0.3, 0.34, 0, -180)],
        [
            (0.44, 0.6),
            (0.56, 0.6),
            (0.56, 0.84),
            (0.76, 0.9),
            (0.76, 1),
            (0.24, 1),
            (0.24, 0.9),
            (0.44, 0.84),
        ],
        [*_arc(0.5, 0.1, 0.5, 0.44, 0, -180), *_arc(0.5, 0.19, 0.39, 0.25, -180, 0)],
        [(0, 0.1), (1, 0.1), (1, 0.2), (0, 0.2)],
    ],
    "=": [[(0, 0.56), (0.16, 0.4), (0.36, 0.6), (0.84, 0.08), (1, 0.24), (0.36, 0.92)]],
    "+": [
        [
            (0.5, 0),
            (0.62, 0.38),
            (1, 0.5),
            (0.62, 0.62),
            (0.5, 1),
            (0.38, 0.62),
            (0, 0.5),
            (0.38, 0.38),
        ]
    ],
    # It takes three bytes, so it comes last.
    "↓": [[(y, x) for x, y in _ARROW]],
}


class Font(NamedTuple):
    name: str
    width: int
    height: int
    gap: int
    data: bytes


def font_files() -> dict[str, bytes]:
    return {"colour.bin": _joined(_smooth_fonts()), "one_bit.bin": _joined(_pixel_fonts())}


def _joined(fonts: Iterable[Font]) -> bytes:
    entries, body = [], b""
    for name, width, height, gap, data in fonts:
        entries.append(f"{name}:{width}:{height}:{gap}:{len(body)}")
        body += data
    return f"{' '.join(entries)}\n".encode() + body


def _smooth_fonts() -> Iterator[Font]:
    for kind, glyphs, sizes in (
        ("digits", _DIGITS, _DIGIT_SIZES),
        ("text", _TEXT, _TEXT_SIZES),
        ("icons", _ICONS, _ICON_SIZES),
    ):
        draw = _filled if kind == "icons" else _stroked
        for width, height in sizes:
            kept = [each for each in glyphs if height < _LARGE or each not in _ONLY_SMALL[kind]]
            pictures = b"".join(_packed(draw(glyphs[each], width, height)) for each in kept)
            gap = 2 if height >= 20 else 1
            yield Font(kind, width, height, gap, f"{''.join(kept)}\n".encode() + pictures)


def _pixel_fonts() -> Iterator[Font]:
    for path in sorted(PIXEL_FONTS.glob("*.txt")):
        characters, *rows = path.read_text(encoding="utf-8").splitlines()
        yield _pixel_font(path.stem, characters, rows, scale=1)
        if path.stem in _ALSO_DOUBLED:
            yield _pixel_font(f"{path.stem}*2", characters, rows, scale=2)


def _pixel_font(name: str, characters: str, rows: list[str], scale: int) -> Font:
    edges = accumulate(((len(glyph) + 1) * scale for glyph in rows[0].split()), initial=0)
    data = f"{characters}\n".encode() + b"".join(edge.to_bytes(2, "little") for edge in edges)
    width = len(rows[0]) * scale
    for row in rows:
        bits = sum(1 << x for x in range(width) if row[x // scale] == "#")
        data += bits.to_bytes((width + 7) // 8, "little") * scale
    return Font(name, width, len(rows) * scale, scale, data)


def _stroked(strokes: list[Path], width: int, height: int) -> Image.Image:
    image = Image.new("L", (width * _FINE, height * _FINE))
    pen = ImageDraw.Draw(image)
    weight = max(1.15, min(width * 0.29, height * 0.18)) * _FINE
    radius = weight / 2
    for stroke in strokes:
        points = [
            (radius + x * (image.width - weight), radius + y * (image.height - weight))
            for x, y in stroke
        ]
        pen.line(points, 255, round(weight))
        for x, y in points:
            pen.ellipse((x - radius, y - radius, x + radius - 1, y + radius - 1), 255)
    return image


def _filled(shapes: list[Path], width: int, height: int) -> Image.Image:
    image = Image.new("L", (width * _FINE, height * _FINE))
    for shape in shapes:
        ImageDraw.Draw(image).polygon([(x * image.width, y * image.height) for x, y in shape], 255)
    return image


def _packed(large: Image.Image) -> bytes:
    small = large.reduce(_FINE)
    ground, shade, ink = 0, 2, 1
    values = [(ground, shade, ink)[round(level / 255 * 2)] for level in small.tobytes()]
    packed = b""
    for start in range(0, len(values), small.width):
        row = sum(value << 2 * x for x, value in enumerate(values[start : start + small.width]))
        packed += row.to_bytes((small.width + 3) // 4, "little")
    return packed


if __name__ == "__main__":
    for name, contents in font_files().items():
        (FIRMWARE / FOLDER / name).write_bytes(contents)
