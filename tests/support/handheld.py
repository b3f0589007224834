"""Sets up simulated handhelds, and reads their screens from the pixels alone."""

import functools
import itertools
import re
import textwrap

from PIL import Image, ImageChops

from engine import Game
from engine.slot import Slot
from pocket2048.bench.player import Player
from pocket2048.bench.soak import DISPLAYS, screen_settings
from pocket2048.drive.game import game_files
from pocket2048.sim import blinka
from pocket2048.sim.inspection import app_of, scene_name
from pocket2048.sim.simulator import Simulator
from pocket2048.virtual.boards import BOARDS
from pocket2048.virtual.nvm import Nvm, open_session, peek_session
from pocket2048.virtual.rig import rig_for

GAME = game_files()
OPENING = [[2, 0, 0, 2], [0, 4, 0, 0], [0, 0, 0, 0], [0, 8, 0, 0]]
NEARLY_WON = [[1024, 1024, 0, 0], [4, 2, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]]
# Left fills the last cell, and nothing can merge with a 2 or a 4 there.
NEARLY_LOST = [[0, 8, 16, 32], [64, 128, 256, 512], [8, 16, 32, 64], [128, 256, 512, 8]]
SPI = "".join(
    f'POCKET2048_{key} = "GP{gpio}"\n'
    for key, gpio in {"SCK": 18, "MOSI": 19, "DC": 20, "CS": 17, "RESET": 21}.items()
)
LCD = SPI + 'POCKET2048_DISPLAY = "st7789"\nPOCKET2048_BACKLIGHT = "GP22"\n'
ADD_ON = 'POCKET2048_ADD_ON = "pico-lcd-1.3"\n'
STICK = 'POCKET2048_STICK_X = "A0"\nPOCKET2048_STICK_Y = "A1"\n' + "".join(
    f'POCKET2048_{key} = "none"\n' for key in ("UP", "DOWN", "LEFT", "RIGHT")
)
MODULES = {
    f"{chip} {width}x{height}": screen_settings(chip, width, height)
    for chip, width, height in DISPLAYS
} | {
    "spi": SPI,
    "spi with no cs": SPI.replace('"GP17"', '"none"'),
    "i2c with reset": 'POCKET2048_RESET = "GP3"',
}


def session_on(nvm, seed, buttons):
    """`buttons` are those of A and B that the save knows to be there."""
    session = open_session(nvm, seed)
    for button in buttons:
        session.note(f"has_{button}", 1)
    return session


def save_of(rows=OPENING, score=0, speed=0, best=0, buttons="ab"):
    nvm = Nvm()
    session = session_on(nvm, 1, buttons)
    session.slot = Slot(Game.from_rows(rows, seed=1))
    session.slot.game.score, session.slot.earlier.best = score, best
    session.prefer("slide_ms", speed)
    session.journal.rewrite()
    nvm.erases = 0
    return nvm


def lost_save(size=4, seed=3, buttons="ab"):
    """A game that a simple corner player lost, at two seconds a move."""
    nvm = Nvm()
    session = session_on(nvm, seed, buttons)
    session.switch_size(size)
    while any(session.move(direction, 2000) for direction in ("left", "down", "right", "up")):
        session.commit()
    return nvm


def files_with(settings=None, **changes):
    return GAME | ({"settings.toml": settings.encode()} if settings else {}) | changes


def after(program, files=GAME):
    """The game, started after a program that replaces some part of it from outside."""
    return files | {"code.py": f"{textwrap.dedent(program)}\n".encode() + files["code.py"]}


def failing(method, error):
    """The game, in which a method such as "engine.session.Session.undo" raises this."""
    module, owner, name = method.rsplit(".", 2)
    return after(f"""
        from {module} import {owner}
        def fail(*arguments):
            raise {error}
        {owner}.{name} = fail
    """)


class Handheld(Simulator, Player):
    def __init__(self, nvm=None, board="pico", files=GAME, rig=None, seed=7):
        super().__init__(files, rig or rig_for(BOARDS[board], files), nvm, seed)
        Player.__init__(self, self)

    def start(self):
        self.boot()
        self.run(100)
        return self

    def whereabouts(self):
        return scene_name(self), getattr(app_of(self).stack.top, "chosen_text", "")

    @property
    def saved(self):
        return peek_session(self.nvm)

    def rows(self, size=4, captioned=False):
        return read_board(self.upright_image(), size, captioned)

    def numbers(self):
        return read_panel(self.upright_image())

    def shows(self, text):
        return shows(self.upright_image(), text)

    def comes_to_show(self, text, patience=12_000):
        """For words that take turns with others."""
        for _ in range(patience // 400):
            if self.shows(text):
                return True
            self.run(400)
        return False

    def arrow(self):
        return read_arrow(self.upright_image())

    def text(self):
        return read_page(self.upright_image())


@functools.cache
def glyphs(name):
    """A font's pictures, taken from its file and not from the code that draws them."""
    name, _, doubled = name.partition("*")
    characters, *rows = GAME[f"lib/handheld/view/glyphs/{name}.txt"].decode().splitlines()
    if doubled:
        rows = [row.replace("#", "##").replace(".", "..") for row in rows for _ in range(2)]
    return dict(zip(characters, zip(*map(str.split, rows), strict=True), strict=True))


DIGIT_FONTS = ("big*2", "tall*2", "big", "tall", "narrow", "bold", "short", "slim", "capitals")


def at_own_scale(image):
    """A large screen doubles every pixel."""
    scale = max(1, min(image.size) // 120)
    return image.convert("RGB").reduce(scale)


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
    # An empty cell is one dot, or in colour a plain square.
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
    ((128, 32), 4): (0, 0, 24, 8, 1),
    ((128, 128), 4): (0, 24, 32, 26, 2),
    ((128, 64), 6): (0, 4, 16, 10, 1),
    ((160, 128), 4): (3, 2, 31, 31, 2),
    ((160, 120), 4): (5, 0, 30, 30, 2),
    ((120, 120), 4): (13, 24, 24, 24, 2),
    ((64, 48), 4): (0, 0, 16, 12, 1),
    ((72, 40), 3): (0, 0, 24, 13, 1),
    ((72, 40), 4): (0, 0, 18, 10, 1),
}


def read_board(image, size=4, captioned=False):
    """The number on each tile: 0 for an empty cell and None for anything unreadable."""
    image = at_own_scale(image)
    left, top, across, down, gap = GRIDS[image.size, size]
    if image.size == (128, 128) and len(image.getcolors()) > 2:
        left, across = 13, 26
    down -= 2 * captioned

    def tile(x, y):
        crop = image.crop((x, y, x + across - gap, y + down - gap))
        return _read_tile(crop.tobytes(), crop.size)

    return [[tile(left + x * across, top + y * down) for x in range(size)] for y in range(size)]


def read_panel(image):
    """Score, gain and best on a 128x64 screen, as text."""

    def field(top):
        rows = _lit(image.crop((96, top, 128, top + 7)))
        return max((_spell(rows, glyphs(name)) for name in ("bold", "short", "slim")), key=len)

    return field(8), field(28), field(56)


def _lit(image):
    data = image.convert("L").tobytes().translate(b"." + b"#" * 255).decode()
    return [data[at : at + image.width] for at in range(0, len(data), image.width)]


def _holds(image, wanted):
    for rows in inks(at_own_scale(image)):
        for y in range(len(rows) - len(wanted) + 1):
            for start in re.finditer(f"(?={re.escape(wanted[0])})", rows[y]):
                if all(rows[y + i].startswith(row, start.start()) for i, row in enumerate(wanted)):
                    return True
    return False


def _set_in(font, text):
    height = len(next(iter(font.values())))
    pictures = [font.get(letter, [".."] * height) for letter in text]
    return [("." * (1 + (height > 9))).join(rows) for rows in zip(*pictures, strict=True)]


def read_arrow(image):
    """The direction of the hint's large arrow, if it is up."""
    ways = {"up": "^", "down": "v", "left": "<", "right": ">"}
    found = [way for way in ways if _holds(image, _set_in(glyphs("icons*2"), ways[way]))]
    return found[0] if found else None


@functools.cache
def _glyph(letter):
    bitmap = blinka.load().terminalio.FONT.get_glyph(ord(letter)).bitmap
    return tuple("".join(".#"[bitmap[x, y]] for x in range(6)) for y in range(12))


def shows(image, text):
    """Whether this is anywhere on the screen: an int in digits, CAPITALS, or a sentence."""
    if isinstance(text, int):
        return any(_holds(image, _set_in(glyphs(name), str(text))) for name in DIGIT_FONTS)
    if text == text.upper():
        return _holds(image, _set_in(glyphs("capitals"), text))
    return _holds(image, ["".join(_glyph(letter)[y] for letter in text)[:-1] for y in range(2, 11)])


def read_page(image):
    """The sentences on a fault page, under its heading if it has one."""
    image = at_own_scale(image)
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
