"""The virtual handheld's wiring. It follows the drive's board file and settings."""

from dataclasses import dataclass
from functools import partial
from types import SimpleNamespace
from typing import Any

from board_config import BUTTONS, Wiring, WiringError
from pocket2048 import settings_file
from pocket2048.boards import Board, Display
from pocket2048.drive import SETTINGS, Files
from pocket2048.sim.importer import Importer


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
        pins = gpios(("SCK", "MOSI", "DC", "CS", "RESET") if read("SCK") else ("SDA", "SCL"))
        chip = "sh1106" if read("DISPLAY") == "sh1106" else "ssd1306"
        display = Display(pins, chip, read("ADDRESS") or 0x3C, first_column=2 * (chip == "sh1106"))
    buttons = {key.lower(): gpio for key, gpio in gpios(BUTTONS).items()}
    return Rig(board, buttons, read("ACTIVE_HIGH") == "1", display, read("ROTATION") == "180")


def _declared_on_drive(board: Board, files: Files) -> dict[str, str]:
    try:
        return dict(Importer(files, {}).load(f"board_config.{board.id}").WIRING)
    except Exception:  # the firmware reports this itself when it runs
        return {}
