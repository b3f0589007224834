"""Starts a colour panel that is wired by SPI, through Adafruit's driver for its chip."""

from busdisplay import BusDisplay
from micropython import const

from board_config.panels import LCDS
from board_config.wiring import Wiring

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_MADCTL = const(0x36)
_INVERSION_OFF = const(0x20)
_INVERSION_ON = const(0x21)
# Bits of MADCTL. The chip's rows run along the longer side, so reversing them mirrors the picture.
_REVERSE_ROWS = const(0x80)
_BLUE_FIRST = const(0x08)


def find(wiring: Wiring) -> "tuple[Any, ...]":
    """The first row of the table that the settings allow. A size may be given either way round."""
    rows = [row for row in LCDS if row[0] == wiring["DISPLAY"]]
    given = [side for side in (wiring["WIDTH"], wiring["HEIGHT"]) if side]
    for row in rows:
        fits = sorted(given) in ([], [row[1]], [row[2]], [row[2], row[1]])
        if fits and (not row[3] or row[3] == wiring["TAB"]):
            return row
    sizes = " or ".join(sorted({f"{row[1]}x{row[2]}" for row in rows}))
    size = "x".join(map(str, given))
    raise wiring.fault("unknown panel", ("WIDTH", "HEIGHT", "DISPLAY"), rows[0][0], size, sizes)


def start(wiring: Wiring, connect: "Callable[[Wiring, int], Any]") -> "tuple[BusDisplay, object]":
    """`connect` opens the bus, at a usual speed. Returns the display, and the SPI under it."""
    chip, width, height, _, column, row, rows, madctl, inverted, rotation, mhz = find(wiring)
    if wiring["MIRROR"]:
        madctl ^= _REVERSE_ROWS
        row = rows - width - row
    if wiring["SWAP_RED_BLUE"]:
        madctl ^= _BLUE_FIRST
    if wiring["INVERT"]:
        inverted = not inverted
    if wiring["COLUMN_OFFSET"] is not None:
        column = wiring["COLUMN_OFFSET"]
    if wiring["ROW_OFFSET"] is not None:
        row = wiring["ROW_OFFSET"]
    backlight = wiring["BACKLIGHT"]
    driver = getattr(__import__("adafruit_" + chip), chip.upper())
    bus, spi = connect(wiring, mhz * 1_000_000)
    display = driver(
        bus,
        width=width,
        height=height,
        colstart=column,
        rowstart=row,
        rotation=rotation,
        backlight_pin=backlight,
        # Dark until the first frame has replaced the random memory.
        brightness=0,
        auto_refresh=False,
    )
    bus.send(_MADCTL, bytes((madctl,)))
    bus.send(_INVERSION_ON if inverted else _INVERSION_OFF, b"")
    return display, spi
