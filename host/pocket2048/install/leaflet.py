"""What a bundle tells someone who has never seen the project."""

from textwrap import fill

from board_config.settings import BUTTONS, I2C_PINS
from board_config.wiring import declared_wiring
from engine import VERSION
from pocket2048.drive.files import Files
from pocket2048.virtual.boards import BOARDS

READ_ME, SAMPLE = "pocket2048-readme.txt", "pocket2048-sample-settings.txt"
_READY_MADE = "Ready-made: there is nothing to wire."
_READ_ME = """\
Pocket 2048 {version}

1. Install CircuitPython 9.2.1 or later: https://circuitpython.org/downloads
2. Keep a copy of any code.py of your own: the game replaces it.
3. Drag all of this onto CIRCUITPY, with code.py last. Merge lib, do not replace it.
   On a Mac, if the drive fills up, copy it in Terminal with cp -RX.
4. Eject the drive before you unplug it.

Power a 128x64 SSD1306 OLED from 3V3, never 5 V. Each button joins its pin to GND.
A and B are optional. For other pins or displays, see {sample}.
For Waveshare's Pico-LCD-1.3, put this in settings.toml: POCKET2048_ADD_ON = "pico-lcd-1.3"

{wiring}

The D-pad slides, A undoes, B opens the menu, and holding B gives a hint.
With no B, hold a direction for the menu. Switch off at any time: moves are saved.
On a PyBadge or PyGamer, choose Lock in the menu first: that is when they save.
"""
_SAMPLE = """\
# Copy the lines that you need into settings.toml, without their "# ".
# POCKET2048_DISPLAY = "sh1106"
# POCKET2048_WIDTH = 128
# POCKET2048_HEIGHT = 32
# POCKET2048_ROTATION = 180
# POCKET2048_SDA = "GP4"
# POCKET2048_SCL = "GP5"
# POCKET2048_UP = "GP10"
# POCKET2048_DOWN = "GP11"
# POCKET2048_LEFT = "GP12"
# POCKET2048_RIGHT = "GP13"
# POCKET2048_A = "GP14"
# POCKET2048_B = "none"
# POCKET2048_SPEAKER = "GP16"
"""


def leaflet() -> Files:
    boards: dict[str, list[str]] = {}
    for board in BOARDS.values():
        if wiring := declared_wiring(board.id):
            pins = ", ".join(f"{key} {wiring[key]}" for key in I2C_PINS + BUTTONS if key in wiring)
            boards.setdefault(_READY_MADE if board.display else pins, []).append(board.id)
    table = "\n".join(f"{fill(', '.join(ids), 90)}\n    {pins}" for pins, ids in boards.items())
    text = _READ_ME.format(version=VERSION, sample=SAMPLE, wiring=table)
    return {READ_ME: text.encode(), SAMPLE: _SAMPLE.encode()}
