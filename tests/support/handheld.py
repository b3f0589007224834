"""Sets up simulated handhelds, and the saves and drives that they start from."""

import textwrap

from engine import Game
from engine.slot import Slot
from pocket2048.bench.player import Player
from pocket2048.bench.soak import DISPLAYS, screen_settings
from pocket2048.drive.game import game_files
from pocket2048.sim.inspection import app_of, scene_name
from pocket2048.sim.simulator import Simulator
from pocket2048.sim.wiring import rig_for
from pocket2048.virtual.boards import BOARDS
from pocket2048.virtual.nvm import Nvm, open_session, peek_session
from support.reading import read_arrow, read_board, read_page, read_panel, shows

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
I2S = 'POCKET2048_I2S_BCLK = "GP6"\nPOCKET2048_I2S_LRCLK = "GP7"\nPOCKET2048_I2S_DIN = "GP8"\n'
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


def lcd_settings(chip, width=None, height=None, tab=None):
    values = {"WIDTH": width, "HEIGHT": height, "TAB": tab}
    lines = [f'POCKET2048_{key} = "{value}"\n' for key, value in values.items() if value]
    return LCD.replace("st7789", chip) + "".join(lines)


def session_on(nvm, seed, buttons):
    """`buttons` are those of A and B that the save knows to be there."""
    session = open_session(nvm, seed)
    for button in buttons:
        session.remember(f"has_{button}", 1)
    return session


def save_of(rows=OPENING, score=0, speed=0, best=0, buttons="ab"):
    nvm = Nvm()
    session = session_on(nvm, 1, buttons)
    session.slot = Slot(Game.from_rows(rows, seed=1))
    session.slot.game.score, session.slot.past_records.best = score, best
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

    def rows(self, size=4, edge=False):
        return read_board(self.upright_image(), size, edge)

    def numbers(self):
        return read_panel(self.upright_image())

    def shows(self, text):
        return shows(self.upright_image(), text)

    def arrow(self):
        return read_arrow(self.upright_image())

    def text(self):
        return read_page(self.upright_image())
