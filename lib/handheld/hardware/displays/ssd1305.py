"""The SSD1305 of some larger modules. It is addressed like an SSD1306, but has 132 columns."""

from __future__ import annotations

from busdisplay import BusDisplay
from micropython import const

from board_config.wiring import Wiring
from handheld.hardware.buses import Bus
from handheld.hardware.displays import panel_registers
from handheld.hardware.displays.plain import plain_display

# The drive levels are those of Adafruit's driver for this chip.
_REGISTERS = const(
    b"\x2e\x40\xd3\x00"  # no scrolling, start line 0, no offset
    b"\x20\x00"  # horizontal addressing
    b"\xc8"  # scan the rows from the last
    b"\xa4\xa6"  # show the memory, not inverted
    b"\xad\x8e\xd8\x05"  # the module's own supply, one colour, low power
    b"\x91\x3f\x3f\x3f\x3f"  # the longest drive pulses
    b"\xd5\x80\xd9\xd2\xdb\x34"  # clock, pre-charge and deselect level
)


def start(wiring: Wiring, bus: Bus) -> tuple[BusDisplay, bytes]:
    return plain_display(wiring, bus, paged=False), _REGISTERS + panel_registers(wiring)
