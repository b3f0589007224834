"""The SH1106, often sold as an SSD1306. It has 132 columns and is written a page at a time."""

from __future__ import annotations

from busdisplay import BusDisplay

from board_config.wiring import Wiring
from handheld.hardware.buses import Bus

# Command, argument count, arguments. The chip's reset values serve for everything else.
_START = (
    b"\xae\x00"  # panel off
    b"\xad\x01\x8b"  # voltage converter on
    b"\xa1\x00"  # mirror the columns
    b"\xc8\x00"  # mirror the rows
    b"\xaf\x00"  # panel on
)


def start(wiring: Wiring, bus: Bus) -> BusDisplay:
    return BusDisplay(
        bus.open(),
        _START,
        width=128,
        height=64,
        colstart=2,
        color_depth=1,
        grayscale=True,
        pixels_in_byte_share_row=False,
        data_as_commands=True,
        single_byte_bounds=True,
        brightness_command=0x81,
        SH1107_addressing=True,
        auto_refresh=False,
    )
