"""Wires a virtual handheld as a drive's board file and settings say."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import product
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
from pocket2048 import UserError
from pocket2048.drive import settings_file
from pocket2048.drive.files import SETTINGS, Files
from pocket2048.sim.clock import Stalled
from pocket2048.sim.simulator import Simulator
from pocket2048.virtual.boards import (
    FIRST_COLUMNS,
    GLASS,
    Board,
    Display,
)
from pocket2048.virtual.colour_panel import memory_of
from pocket2048.virtual.rig import FIRST_KEY, Rig, board_module

_LOADING_MS = 5000


def rig_for(board: Board, files: Files) -> Rig:
    getenv = partial(settings_file.getenv, files.get(SETTINGS, b""), settings_file.LATEST)

    @cache
    def read_file(name: str) -> dict[str, str]:
        return declared_on_drive(board, files, name) or declared_wiring(name)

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
        display,
        buttons,
        bool(read("ACTIVE_HIGH")),
        read("ROTATION") if display.width == display.height or read("ROTATION") == 180 else 0,
        stick,
        list(gpios(SHIFT_PINS).values()),
        list(product(rows, columns)),
        (sense.gpio, read("BATTERY_DIVIDER")) if (sense := read("BATTERY")) else None,
    )


def _colour_module(read: Callable[[str], Any], pins: dict[str, int]) -> Display:
    """The usual module of this size, changed so that it needs just these settings."""
    sides = Counter(filter(None, (read("WIDTH"), read("HEIGHT"))))
    modules = [key for key in GLASS if key[0] == read("DISPLAY") and key[3] in ("", read("TAB"))]
    chip, width, height, _ = key = next(
        (k for k in modules if sides <= Counter(k[1:3])), modules[0]
    )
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


def declared_on_drive(board: Board, files: Files, name: str) -> dict[str, str]:
    try:
        return load_board_file(board, files, name)
    except UserError:  # the firmware meets this itself when it runs
        return {}


def load_board_file(board: Board, files: Files, name: str) -> dict[str, str]:
    """Its WIRING when it is run on this board, or nothing if there is no such file."""
    if f"board_config/{name}.py".lower() not in files:
        return {}
    program = f"kept = dict(__import__('board_config.{name}', None, None, '*').WIRING)"
    source = {path: data for path, data in files.items() if not path.endswith(".mpy")}
    # Its screen is not started, because nothing is drawn.
    bare = Rig(replace(board, display=None), Display({}))
    with Simulator(source | {"code.txt": program.encode()}, bare, None, seed=0) as device:
        with suppress(Stalled):
            device.run(_LOADING_MS)
        if device.finished and "__main__" in device.modules:
            return {key: str(value) for key, value in device.modules["__main__"].kept.items()}
        cause = "it ends the program" if device.finished else "it never ends"
    if device.crashed:
        cause = device.console.splitlines()[-2]
    raise UserError(f"board_config/{name}.py does not load ({cause})")
