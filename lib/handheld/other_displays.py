"""The displays other than an SSD1306 on I2C: built-in, wired by SPI, or an SH1106."""

from __future__ import annotations

import busio
from busdisplay import BusDisplay
from fourwire import FourWire

from board_config import Wiring, WiringError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Command, argument count, arguments. The chip's reset values serve for everything else.
_SH1106_START = (
    b"\xae\x00"  # panel off
    b"\xad\x01\x8b"  # voltage converter on
    b"\xa1\x00"  # mirror the columns
    b"\xc8\x00"  # mirror the rows
    b"\xaf\x00"  # panel on
)


class SH1106(BusDisplay):
    """Often sold as an SSD1306. It has 132 columns and is written a page at a time."""

    def __init__(self, bus: Any, **options: Any) -> None:
        super().__init__(
            bus,
            _SH1106_START,
            colstart=2,
            color_depth=1,
            grayscale=True,
            pixels_in_byte_share_row=False,
            data_as_commands=True,
            single_byte_bounds=True,
            brightness_command=0x81,
            SH1107_addressing=True,
            **options,
        )


def built_in(wiring: Wiring) -> BusDisplay:
    display: BusDisplay | None = getattr(wiring.board, "DISPLAY", None)
    if not display:
        raise WiringError("No built-in display found: fix POCKET2048_DISPLAY and reset.")
    return display


def open_spi(wiring: Wiring) -> FourWire:
    reset, baudrate = wiring["RESET"], wiring["FREQUENCY"] or 8_000_000
    try:
        spi = busio.SPI(wiring["SCK"], wiring["MOSI"])
    except ValueError:
        raise WiringError(
            "These pins cannot do SPI: set POCKET2048_SCK and _MOSI to a free SPI pair."
        ) from None
    return FourWire(
        spi, command=wiring["DC"], chip_select=wiring["CS"], reset=reset, baudrate=baudrate
    )
