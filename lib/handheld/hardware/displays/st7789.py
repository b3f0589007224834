"""The ST7789 colour LCD, through Adafruit's driver."""

from __future__ import annotations

from adafruit_st7789 import ST7789
from busdisplay import BusDisplay
from micropython import const

from board_config.wiring import Wiring
from handheld.hardware.buses import Bus

# The driver counts the chip's rows backwards, so a shorter panel has the last of them.
_CHIP_ROWS = const(320)


def start(wiring: Wiring, bus: Bus) -> tuple[BusDisplay, None]:
    width = wiring["WIDTH"]
    height = wiring["HEIGHT"]
    backlight = wiring["BACKLIGHT"]
    display = ST7789(
        bus.open(),  # type: ignore[arg-type]
        width=width,
        height=height,
        rowstart=_CHIP_ROWS - width,
        rotation=270,
        backlight_pin=backlight,
        # Dark until the first frame has replaced the random memory.
        brightness=0,
        auto_refresh=False,
    )
    return display, None
