"""Sets up emulated handhelds, on whichever board's image CIRCUITPYTHON_UF2 names."""

import os
from pathlib import Path

import pytest

from pocket2048 import bench
from pocket2048.bench import lab
from pocket2048.drive.game import compile_game
from pocket2048.emulator.emulator import Emulator
from pocket2048.sim.wiring import rig_for
from pocket2048.virtual.nvm import peek_session
from pocket2048.virtual.uf2 import read_uf2
from support.handheld import GAME
from support.reading import read_board

IMAGE = os.environ.get("CIRCUITPYTHON_UF2")
NEEDS_IMAGE = [
    pytest.mark.image,
    pytest.mark.skipif(not IMAGE, reason="set CIRCUITPYTHON_UF2 to a CircuitPython .uf2"),
]


def emulator(nvm, files=GAME, pico_only=False, form=compile_game):
    files = form(files)
    firmware = read_uf2(Path(IMAGE))
    if pico_only and firmware.board.id != "raspberry_pi_pico":
        pytest.skip("uses the Pico's pins")
    return Emulator(firmware, files, rig_for(firmware.board, files), nvm, seed=7)


def started(device):
    device.boot()
    device.settle()
    return device


def tap(device, buttons, gap=300):
    for button in buttons.split():
        device.press(button, hold=min(60, gap / 2))
        device.run(gap)


def assert_shows_its_save(device):
    assert not device.crashed, device.console
    assert read_board(device.panel.image()) == peek_session(device.nvm).slot.game.rows()


def watched(files=GAME):
    """The game, telling a `ConsolePlayer` where it is."""
    source = Path(bench.__file__).with_name("device") / "whereabouts.py"
    code = lab.probed(files["code.py"], "whereabouts")
    return files | {"whereabouts.py": source.read_bytes(), "code.py": code}
