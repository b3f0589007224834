"""Which of the game's files a board can do without."""

from board_config.settings import ADD_ONS
from pocket2048.drive.files import Files
from pocket2048.drive.game import is_board_file
from pocket2048.virtual.boards import BOARDS, Board

# Each display that has a driver of Adafruit's, and that driver.
_DRIVERS = {
    "ssd1306": "lib/adafruit_displayio_ssd1306",
    "sh1107": "lib/adafruit_displayio_sh1107",
    "st7789": "lib/adafruit_st7789",
    "st7735r": "lib/adafruit_st7735r",
    "ili9341": "lib/adafruit_ili9341",
}
# These hold only a docstring, and CircuitPython imports a folder without one.
_EMPTY = ("board_config/__init__", "engine/hint/__init__", "engine/save/__init__")


def for_board(game: Files, board: Board) -> Files:
    """All that this board could use. A ready-made handheld is taken to use its own screen."""
    usable = [board.id]
    displays: list[str] = []
    if not (board.display and f"board_config/{board.id}.py" in game):
        usable += ADD_ONS.values()
        displays += _DRIVERS
    return {name: data for name, data in game.items() if not is_unused(name, usable, displays)}


def is_unused(name: str, board_files: list[str], displays: list[str]) -> bool:
    """Whether the game runs without this file, given the board files and displays in use."""
    stem = name.rpartition(".")[0]
    if is_board_file(name):
        # Other boards import or borrow the Pico's.
        return stem.removeprefix("board_config/") not in [*board_files, BOARDS["pico"].id]
    if stem in _DRIVERS.values():
        return stem not in [_DRIVERS.get(display) for display in displays]
    return stem in _EMPTY
