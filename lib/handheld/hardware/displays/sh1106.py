"""The SH1106, often sold as an SSD1306. It has 132 columns and is written a page at a time."""

from __future__ import annotations

from busdisplay import BusDisplay
from micropython import const

from board_config.wiring import Wiring
from handheld.hardware.buses import Bus
from handheld.hardware.displays import panel_registers
from handheld.hardware.displays.plain import plain_display

# Driven as an SSD1306, it takes that chip's arguments for commands, and keeps their effects.
_REGISTERS = const(
    b"\x40\xd3\x00"  # start line 0, no offset
    b"\xc8"  # scan the rows from the last
    b"\xa4\xa6"  # show the memory, not inverted
    b"\xd5\x50\xd9\x22\xdb\x35"  # clock, pre-charge and deselect level, as after a reset
    b"\x32"  # 8 V for the panel
)
# Allowed only while the panel is off, so it is sent once. A reset leaves the converter on too.
_CONVERTER_ON = const(b"\xad\x8b")


def start(wiring: Wiring, bus: Bus) -> tuple[BusDisplay, bytes]:
    display = plain_display(wiring, bus, paged=True)
    bus.send(display.bus, _CONVERTER_ON)  # type: ignore[arg-type]
    return display, _REGISTERS + panel_registers(wiring)
