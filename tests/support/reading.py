"""Reads screens from their pixels alone, with the font files and not the code that draws them."""

import functools
import itertools
import re

from PIL import Image, ImageChops

from generators.glyphs import PIXEL_FONTS
from pocket2048.drive.game import game_files
from pocket2048.sim import blinka

GAME = game_files()


@functools.cache
def glyphs(name):
    """A font's pictures, taken from its file and not from the code that draws them."""
    name, _, doubled = name.partition("*")
    characters, *rows = (PIXEL_FONTS / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    if doubled:
        rows = [row.replace("#", "##").replace(".", "..") for row in rows for _ in range(2)]
    return dict(zip(characters, zip(*map(str.split, rows), strict=True), strict=True))


DIGIT_FONTS = (
    "big*2",
    "tall*2",
    "big",
    "tall",
    "narrow",
    "proud",
    "bold",
    "short",
    "slim",
    "capitals",
)


@functools.cache
def smooth_fonts():
    """By kind and size: each character's picture, with a # for full ink."""
    fonts = {}
    index, _, body = GAME["lib/handheld/view/colour.bin"].partition(b"\n")
    for entry in index.decode().split():
        kind, *numbers = entry.split(":")
        width, height, _, start = map(int, numbers)
        characters, _, pixels = body[start:].partition(b"\n")
        stride = (width + 3) // 4
        length = len(characters.decode()) * height * stride
        rows = [
            "".join(".#.."[pixels[at + x // 4] >> 2 * (x % 4) & 3] for x in range(width))
            for at in range(0, length, stride)
        ]
        fonts[f"{kind}-{width}-{height}"] = {
            letter: rows[index * height :][:height]
            for index, letter in enumerate(characters.decode())
        } | {" ": ["." * width] * height}
    return fonts


def is_colour(image):
    return len(image.convert("RGB").getcolors()) > 2


def inks(image):
    """For each colour in the picture, its rows with a # wherever that colour is."""
    for _, colour in image.getcolors():
        apart = ImageChops.difference(image, Image.new("RGB", image.size, colour))
        most = functools.reduce(ImageChops.lighter, apart.split())
        data = most.tobytes().translate(b"#" + b"." * 255).decode()
        yield [data[at : at + image.width] for at in range(0, len(data), image.width)]


def _spell(rows, font):
    """The text in these rows, if they hold nothing else."""
    letters = {picture: letter for letter, picture in font.items()}
    columns = " ".join(
        "".join(column) if "#" in column else "|" for column in zip(*rows, strict=True)
    )
    pieces = [piece.split() for piece in columns.split("|") if piece.strip()]
    spelt = [letters.get(tuple(map("".join, zip(*piece, strict=True)))) for piece in pieces]
    return "".join(spelt) if all(spelt) else ""


@functools.cache
def _read_tile(pixels, size):
    image = Image.frombytes("RGB", size, pixels)
    width, height = size
    # An empty cell is one dot.
    counts = sorted(count for count, _ in image.crop((2, 1, width - 2, height - 1)).getcolors())
    if sum(counts[:-1]) <= 1 and image.getbbox():
        return 0
    readings = [""]
    for rows, name, edge in itertools.product(inks(image), DIGIT_FONTS, (1, 2, 3)):
        high = len(glyphs(name)["0"])
        if high < height:
            band = rows[(height - high) // 2 :][:high]
            text = _spell([row[edge:-edge] for row in band], glyphs(name))
            readings += re.findall(r"^(?:\d+|\.?\d+[KMGT])$", text)
    text = max(readings, key=len)
    return int(text) if text.isdigit() else text or None


# (screen size, board size): left, top, pitch across, pitch down, gap
GRIDS = {
    ((128, 64), 3): (0, 1, 32, 21, 2),
    ((128, 64), 4): (0, 0, 24, 16, 1),
    ((128, 64), 5): (0, 4, 19, 12, 1),
    ((128, 64), 6): (0, 4, 16, 10, 1),
    ((128, 32), 4): (0, 0, 24, 8, 1),
    ((128, 128), 4): (0, 24, 32, 26, 2),
    ((64, 48), 4): (0, 0, 16, 12, 1),
    ((72, 40), 3): (0, 0, 24, 13, 1),
    ((72, 40), 4): (0, 0, 18, 10, 1),
}
COLOUR_GRIDS = {
    ((128, 128), 4): (13, 25, 26, 26, 2),
    ((160, 128), 4): (2, 3, 31, 31, 2),
    ((240, 240), 4): (19, 37, 51, 51, 3),
    ((240, 240), 6): (19, 37, 34, 34, 2),
    ((320, 240), 4): (4, 4, 59, 59, 4),
}
# While a sign is along the edge of a small screen.
EDGE_GRID = (0, 0, 16, 10, 1)


def read_board(image, size=4, edge=False):
    """The number on each tile: 0 for an empty cell and None for anything unreadable."""
    image = image.convert("RGB")
    grids, read = (COLOUR_GRIDS, _read_colour_tile) if is_colour(image) else (GRIDS, _read_tile)
    left, top, across, down, gap = EDGE_GRID if edge else grids[image.size, size]

    def tile(x, y):
        crop = image.crop((x, y, x + across - gap, y + down - gap))
        return read(crop.tobytes(), crop.size)

    return [[tile(left + x * across, top + y * down) for x in range(size)] for y in range(size)]


@functools.cache
def _read_colour_tile(pixels, size):
    image = Image.frombytes("RGB", size, pixels)
    if len(image.crop((3, 3, size[0] - 3, size[1] - 3)).getcolors()) == 1:
        return 0
    # Longest first, because 32768 holds 32.
    return next((1 << rank for rank in range(17, 0, -1) if shows(image, 1 << rank)), None)


def read_panel(image):
    """Score, gain and best on a 128x64 screen, as text."""

    def field(top):
        rows = _lit(image.crop((96, top, 128, top + 7)))
        return max((_spell(rows, glyphs(name)) for name in ("bold", "short", "slim")), key=len)

    return field(8), field(28), field(56)


def _lit(image):
    data = image.convert("L").tobytes().translate(b"." + b"#" * 255).decode()
    return [data[at : at + image.width] for at in range(0, len(data), image.width)]


def _holds(image, *pictures):
    for rows in inks(image.convert("RGB")):
        for wanted in pictures:
            # The row with the most ink is the quickest to look for.
            key = max(range(len(wanted)), key=lambda index: wanted[index].count("#"))
            for y in range(len(rows) - len(wanted) + 1):
                x = rows[y + key].find(wanted[key])
                while x >= 0:
                    if all(rows[y + i].startswith(row, x) for i, row in enumerate(wanted)):
                        return True
                    x = rows[y + key].find(wanted[key], x + 1)
    return False


def _in_every_smooth_font(text, kinds=("text", "digits")):
    pictures = []
    for name, font in smooth_fonts().items():
        if name.startswith(kinds) and set(text) <= set(font):
            gap = "." if len(font[" "]) < 20 else ".."
            rows = zip(*(font[letter] for letter in text), strict=True)
            pictures.append([gap.join(row) for row in rows])
    return pictures


def _set_in(font, text):
    height = len(next(iter(font.values())))
    pictures = [font.get(letter, [".."] * height) for letter in text]
    return [("." * (1 + (height > 9))).join(rows) for rows in zip(*pictures, strict=True)]


def read_arrow(image):
    """The direction of the hint's large arrow, if it is up."""
    ways = {"up": "^", "down": "↓", "left": "<", "right": ">"}
    found = [
        way
        for way, arrow in ways.items()
        if _holds(image, _set_in(glyphs("icons*2"), arrow), *_in_every_smooth_font(arrow, "icons"))
    ]
    return found[0] if found else None


@functools.cache
def _glyph(letter):
    bitmap = blinka.load().terminalio.FONT.get_glyph(ord(letter)).bitmap
    return tuple("".join(".#"[bitmap[x, y]] for x in range(6)) for y in range(12))


def shows(image, text):
    """Whether this is anywhere on the screen: an int in digits, CAPITALS, or a sentence."""
    if is_colour(image) and _holds(image, *_in_every_smooth_font(str(text).upper())):
        return True
    if isinstance(text, int) or re.fullmatch(r"\d+:\d\d", text):
        return _holds(image, *(_set_in(glyphs(name), str(text)) for name in DIGIT_FONTS))
    if text == text.upper():
        return _holds(image, _set_in(glyphs("capitals"), text))
    return shows_sentence(image, text)


def shows_sentence(image, text):
    return _holds(image, ["".join(_glyph(letter)[y] for letter in text)[:-1] for y in range(2, 11)])


def read_page(image):
    """The sentences on a fault page, under its heading if it has one."""
    # A large screen doubles it.
    image = image.convert("RGB").reduce(2 if min(image.size) >= 200 else 1)
    letters = {_glyph(chr(code)): chr(code) for code in range(32, 127)}
    rows = _lit(image)
    left = 4 if image.width >= 100 else 2
    top = 16 if image.width >= 100 and image.height >= 64 else image.height % 12 // 2
    lines = (
        "".join(
            letters.get(tuple(row[x : x + 6] for row in rows[y : y + 12]), "?")
            for x in range(left, image.width - 5, 6)
        )
        for y in range(top, image.height - 11, 12)
    )
    return " ".join(" ".join(lines).split())
