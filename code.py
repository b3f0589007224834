"""Pocket 2048. Change the wiring in settings.toml; the game is in lib/handheld and engine."""

import os

import board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from handheld.app import App


def start() -> "App":
    """What it imports is needed only to start, and is freed when it returns."""
    try:
        from board_config.wiring import Wiring
        from handheld.start import run
    except ValueError:  # how CircuitPython refuses an .mpy file
        print(
            "This CircuitPython cannot load the game's .mpy files: run pocket2048 flash --source."
        )
        raise SystemExit from None
    return run(Wiring(board, os.getenv))


start().run()
