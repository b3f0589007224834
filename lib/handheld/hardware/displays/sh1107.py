"""The SH1107, through Adafruit's driver. Its panel lies on its side."""

from __future__ import annotations

from adafruit_displayio_sh1107 import SH1107
from busdisplay import BusDisplay
from micropython import const

from board_config.wiring import Wiring
from handheld.hardware.buses import Bus

_REGISTERS = const(
    b"\xdc\x00"  # start line 0
    b"\x20"  # page addressing
    b"\xc0"  # scan the rows from the first
    b"\xa4\xa6"  # show the memory, not inverted
    b"\xd9\x22\xdb\x35"  # the driver's pre-charge and deselect level
)
_PAGE_MODE = const(b"\x20")


def start(wiring: Wiring, bus: Bus) -> tuple[BusDisplay, bytes]:
    width, height, offset = wiring.panel_geometry()
    link = bus.open()
    bus.blank(16, _PAGE_MODE)
    display = SH1107(link, offset, rotation=90, width=width, height=height, auto_refresh=False)
    column_order = 0xA1 if wiring["MIRROR"] else 0xA0
    return display, _REGISTERS + bytes((0xA8, height - 1, 0xD3, offset, column_order))
