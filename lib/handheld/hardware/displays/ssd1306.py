"""The SSD1306, through Adafruit's driver."""

from __future__ import annotations

from adafruit_displayio_ssd1306 import SSD1306
from busdisplay import BusDisplay
from micropython import const

from board_config.wiring import Wiring
from handheld.hardware.buses import Bus
from handheld.hardware.displays import panel_registers

_REGISTERS = const(
    b"\x2e\x40\xd3\x00"  # no scrolling, start line 0, no offset
    b"\x20\x00"  # horizontal addressing
    b"\xc8"  # scan the rows from the last
    b"\xa4\xa6"  # show the memory, not inverted
    b"\xd5\x80\xd9\xf1\xdb\x40"  # the driver's clock, pre-charge and deselect level
    b"\x8d\x14"  # charge pump on
)
_PAGE_MODE = const(b"\x20\x02")
_INTERNAL_REFERENCE = const(b"\xad\x30")


def start(wiring: Wiring, bus: Bus) -> tuple[BusDisplay, bytes]:
    width, height, offset = wiring.panel_geometry()
    # The driver chooses the offset itself, and places only these sizes properly.
    if (width, offset) == (128, 0) or (width, height, offset) in ((72, 40, 28), (64, 48, 32)):
        link = bus.open()
        bus.blank(8, _PAGE_MODE)
        display: BusDisplay = SSD1306(link, width=width, height=height, auto_refresh=False)
    else:
        from handheld.hardware.displays.plain import plain_display

        display = plain_display(wiring, bus, paged=False)
    registers = _REGISTERS + panel_registers(wiring, usually_alternate=height > 32 or width <= 64)
    if width == 72:
        registers += _INTERNAL_REFERENCE
    return display, registers
