"""Pocket 2048. Change the wiring in settings.toml; the game is in lib/handheld and engine."""

import os

import board

from board_config import Wiring
from handheld import run

run(Wiring(board, os.getenv))
