"""The SSD1309 of larger modules. It is an SSD1306 with no charge pump, and a command lock."""

from __future__ import annotations

from busdisplay import BusDisplay
from micropython import const

from board_config.wiring import Wiring
from handheld.hardware.buses import Bus
from handheld.hardware.displays import panel_registers
from handheld.hardware.displays.plain import plain_display

_REGISTERS = const(
    b"\xfd\x12"  # unlock
    b"\x2e\x40\xd3\x00"  # no scrolling, start line 0, no offset
    b"\x20\x00"  # horizontal addressing
    b"\xc8"  # scan the rows from the last
    b"\xa4\xa6"  # show the memory, not inverted
    b"\xd5\xa0\xd9\xd3\xdb\x20"  # clock, pre-charge and deselect level
)


def start(wiring: Wiring, bus: Bus) -> tuple[BusDisplay, bytes]:
    return plain_display(wiring, bus, paged=False), _REGISTERS + panel_registers(wiring)
