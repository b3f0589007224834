"""Starts the firmware on the simulator, to learn what the device would make of a drive."""

from board_config.faults import sentence
from board_config.settings import MOST_PIXELS_BESIDE_SOURCE
from pocket2048.drive.files import BOOT_OUT, Files, identify
from pocket2048.sim.simulator import Simulator
from pocket2048.sim.wiring import rig_for
from pocket2048.virtual.boards import Board, board_for
from pocket2048.virtual.nvm import Nvm

# Enough for the slowest display to start, and the game after it.
_START_UP_MS = 2500


def board_of(files: Files) -> Board:
    """A folder with no boot_out.txt counts as a Pico."""
    return board_for(identify(files.get(BOOT_OUT, b""))[1])


def complaint(files: Files) -> str | None:
    """The fault that stops the game on a handheld that is wired just as these files say."""
    lines = _console(files).splitlines()
    if lines and lines[0].startswith("Traceback"):
        error = next(line for line in lines[1:] if not line.startswith(" "))
        return f"The game crashes as it starts ({error}): mend board_config or settings.toml."
    return lines[0] if lines else None


def source_problem(files: Files) -> str | None:
    """What the device would say to the game as source. The simulator has room for anything."""
    rig = rig_for(board_of(files), files)
    width, height = rig.display.width, rig.display.height
    if rig.board.has_small_heap and width * height > MOST_PIXELS_BESIDE_SOURCE:
        return sentence("source too large", (width, height))
    return None


def _console(files: Files) -> str:
    with Simulator(files, rig_for(board_of(files), files), Nvm(), seed=0) as device:
        device.run(_START_UP_MS)
    return device.console
