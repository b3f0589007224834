"""The virtual handheld's wiring. It follows the drive's board file and settings."""

from dataclasses import dataclass
from functools import partial
from types import SimpleNamespace
from typing import Any

from board_config.settings import BUTTONS, I2C_PINS, SPI_PINS
from board_config.wiring import Wiring, WiringError
from pocket2048.drive import settings_file
from pocket2048.drive.files import SETTINGS, Files
from pocket2048.drive.game import is_board_file
from pocket2048.drive.importer import Importer
from pocket2048.virtual.boards import Board, Display


@dataclass(frozen=True)
class Pin:
    gpio: int
    name: str


@dataclass(frozen=True)
class Rig:
    board: Board
    buttons: dict[str, int]
    active_high: bool
    display: Display
    upside_down: bool


def board_module(board: Board) -> SimpleNamespace:
    """CircuitPython's `board`, in which all the names of a pin give one object."""
    pins: dict[int, Pin] = {}
    names = {name: pins.setdefault(gpio, Pin(gpio, name)) for name, gpio in board.pins.items()}
    return SimpleNamespace(board_id=board.id, **names)


def rig_for(board: Board, files: Files) -> Rig:
    getenv = partial(settings_file.getenv, files.get(SETTINGS, b""), settings_file.LATEST)
    declared = _declared_on_drive(board, files)

    def read(key: str) -> Any:
        # A fresh Wiring for each key, so that one bad setting leaves the rest connected.
        for source in (getenv, lambda _: None):
            wiring = Wiring(board_module(board), source)
            wiring.declared = declared or wiring.declared
            try:
                return wiring[key]
            except WiringError:
                continue
        return None

    def gpios(keys: tuple[str, ...]) -> dict[str, int]:
        return {key: pin.gpio for key in keys if (pin := read(key))}

    if read("DISPLAY") == "builtin" and board.display:
        display = board.display
    else:
        pins = gpios((*SPI_PINS, "RESET") if read("SCK") else I2C_PINS)
        chip = "sh1106" if read("DISPLAY") == "sh1106" else "ssd1306"
        display = Display(pins, chip, read("ADDRESS") or 0x3C, first_column=2 * (chip == "sh1106"))
    buttons = {key.lower(): gpio for key, gpio in gpios(BUTTONS).items()}
    return Rig(board, buttons, bool(read("ACTIVE_HIGH")), display, read("ROTATION") == 180)


def _declared_on_drive(board: Board, files: Files) -> dict[str, str]:
    board_files = {name: data for name, data in files.items() if is_board_file(name)}
    try:
        return dict(Importer(board_files, {}).load(f"board_config.{board.id}").WIRING)
    except Exception:  # the firmware reports this itself when it runs
        return {}
