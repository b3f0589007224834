"""Pocket 2048. Change the wiring in settings.toml; the game is in lib/handheld and engine."""

import os

import board

try:
    from board_config.wiring import Wiring
    from handheld.start import run
except ValueError:  # how CircuitPython refuses an .mpy file
    print("This CircuitPython cannot load the game's .mpy files: run pocket2048 flash --source.")
else:
    run(Wiring(board, os.getenv))
