"""The virtual handheld's wiring. It follows the drive's board file and settings."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import product
from types import SimpleNamespace
from typing import Any

from board_config.panels import LCD_CHIPS
from board_config.settings import (
    BUTTONS,
    I2C_PINS,
    MATRIX_PINS,
    SHIFT_PINS,
    SPI_PINS,
    STICK_PINS,
)
from board_config.wiring import Wiring, WiringError, declared_wiring
from engine.rules import DIRECTIONS
from pocket2048.drive import settings_file
from pocket2048.drive.files import SETTINGS, Files
from pocket2048.drive.game import is_board_file
from pocket2048.drive.importer import Importer
from pocket2048.virtual.boards import (
    FIRST_COLUMNS,
    GLASS,
    Board,
    Display,
)
from pocket2048.virtual.colour_panel import memory_of

# The keys of a shift register or a matrix are on no GPIO, and are numbered from here instead.
FIRST_KEY = 1000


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
    # How far the player has turned the screen, anticlockwise, and so the settings the picture.
    rotation: int
    # The GPIO number of each axis of a thumbstick, and 1 or -1 for the way it is mounted.
    stick: list[tuple[int, int]]
    # The GPIO numbers of its clock, data and latch.
    shift_register: list[int]
    # The GPIO numbers of each key's row and column.
    matrix: list[tuple[int, int]]
    # The GPIO number that measures the battery, and what its voltage is divided by on the way.
    battery: tuple[int, int] | None

    @property
    def controls(self) -> set[str]:
        return {*self.buttons, *(DIRECTIONS if self.stick else ())}


def board_module(board: Board) -> SimpleNamespace:
    """CircuitPython's `board`, in which all the names of a pin give one object."""
    pins: dict[int, Pin] = {}
    names = {name: pins.setdefault(gpio, Pin(gpio, name)) for name, gpio in board.pins.items()}
    return SimpleNamespace(board_id=board.id, **names)


def rig_for(board: Board, files: Files) -> Rig:
    getenv = partial(settings_file.getenv, files.get(SETTINGS, b""), settings_file.LATEST)

    @cache
    def read_file(name: str) -> dict[str, str]:
        return declared_on_drive(name, files) or declared_wiring(name)

    def read(key: str) -> Any:
        # A fresh Wiring for each key, so that one bad setting leaves the rest connected.
        for source in (getenv, lambda _: None):
            try:
                return Wiring(board_module(board), source, read_file)[key]
            except WiringError:
                continue
        return None

    def gpios(keys: tuple[str, ...]) -> dict[str, int]:
        return {key: pin.gpio for key in keys if (pin := read(key))}

    if read("DISPLAY") == "builtin" and board.display:
        display = board.display
    elif read("DISPLAY") in LCD_CHIPS:
        display = _colour_module(read, gpios((*SPI_PINS, "RESET", "BACKLIGHT")))
    else:
        chip = read("DISPLAY").replace("builtin", "ssd1306")
        pins = gpios((*(SPI_PINS if read("SCK") else I2C_PINS), "RESET"))
        size, column = (read("WIDTH"), read("HEIGHT")), read("COLUMN_OFFSET")
        column = FIRST_COLUMNS.get((chip, *size), 0) if column is None else column
        alternate = {"alternate": True, "sequential": False}.get(read("COM_PINS"))
        address, mirrored = read("ADDRESS") or 0x3C, bool(read("MIRROR"))
        display = Display(
            pins, chip, address, *size, column, rows_alternate=alternate, mirrored=mirrored
        )
    buttons = {
        key.lower(): FIRST_KEY + switch if isinstance(switch, int) else switch.gpio
        for key in BUTTONS
        if (switch := read(key)) is not None
    }
    rows, columns = ([pin.gpio for pin in read(key) or ()] for key in MATRIX_PINS)
    signs = [-1 if read("STICK_INVERT") in (axis, "both") else 1 for axis in "xy"]
    axes = list(gpios(STICK_PINS).values())
    stick = list(zip(axes, signs, strict=True)) if len(axes) == len(signs) else []
    return Rig(
        board,
        buttons,
        bool(read("ACTIVE_HIGH")),
        display,
        read("ROTATION") if display.width == display.height or read("ROTATION") == 180 else 0,
        stick,
        list(gpios(SHIFT_PINS).values()),
        list(product(rows, columns)),
        (sense.gpio, read("BATTERY_DIVIDER")) if (sense := read("BATTERY")) else None,
    )


def _colour_module(read: Callable[[str], Any], pins: dict[str, int]) -> Display:
    """The usual module of this size, changed so that it needs just these settings."""
    sides = {read("WIDTH"), read("HEIGHT")} - {None}
    modules = [key for key in GLASS if key[0] == read("DISPLAY") and key[3] in ("", read("TAB"))]
    chip, width, height, _ = key = next((k for k in modules if sides <= {*k[1:3]}), modules[0])
    column, row, negative, blue_first = GLASS[key]
    negative ^= bool(read("INVERT"))
    blue_first ^= bool(read("SWAP_RED_BLUE"))
    mirrored = bool(read("MIRROR"))
    usual = Display(pins, chip, 0, width, height, column, row, negative, blue_first, None, mirrored)
    # The settings count from the far end of memory, since the drivers scan it backwards. Only
    # the larger strapping of an ST7735R leaves room for an offset.
    columns, rows = memory_of(replace(usual, first_row=1))
    if not (read("COLUMN_OFFSET") or read("ROW_OFFSET")):
        columns, rows = memory_of(usual)
    if read("COLUMN_OFFSET") is not None:
        column = max(0, columns - height - read("COLUMN_OFFSET"))
    if read("ROW_OFFSET") is not None:
        row = read("ROW_OFFSET") if mirrored else max(0, rows - width - read("ROW_OFFSET"))
    return replace(usual, first_column=column, first_row=row)


def declared_on_drive(board_id: str, files: Files) -> dict[str, str]:
    try:
        return load_board_file(board_id, files)
    except ValueError:  # the firmware reports this itself when it runs
        return {}


def load_board_file(board_id: str, files: Files) -> dict[str, str]:
    """Its WIRING, or nothing if there is no such file. Raises ValueError if it is broken."""
    if f"board_config/{board_id}.py" not in files:
        return {}
    board_files = {name: data for name, data in files.items() if is_board_file(name)}
    try:
        return dict(Importer(board_files, {}, open=None).load(f"board_config.{board_id}").WIRING)
    except Exception as error:
        raise ValueError(f"{type(error).__name__}: {error}") from None
