"""Finds what `emulate` needs, and only then fetches CircuitPython for it."""

import os
from argparse import Namespace
from pathlib import Path

from pocket2048.cli import playing
from pocket2048.cli.installing import chosen_image
from pocket2048.emulator.emulator import node_command


def emulate(options: Namespace) -> int:
    usual = os.environ.get("CIRCUITPYTHON_UF2")
    if usual and not (options.uf2 or options.board):
        options.uf2 = Path(usual)
    if not options.uf2:
        node_command()
    options.uf2 = chosen_image(options.board, options.uf2, ("RP2040",))
    return playing.emulate(options)
