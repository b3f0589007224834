"""The wires to an SPI display. This file is loaded only if one is wired."""

import busio
from fourwire import FourWire

from board_config.wiring import Wiring


def open_spi(wiring: Wiring) -> FourWire:
    reset = wiring["RESET"]
    baudrate = wiring["FREQUENCY"]
    try:
        spi = busio.SPI(wiring["SCK"], wiring["MOSI"])
    except ValueError:
        raise wiring.fault("not spi", ("SCK", "MOSI")) from None
    # An ST7789 with no CS pin keeps in step only if the clock rests high: SPI mode 3.
    rests_high = 1 if wiring["DISPLAY"] == "st7789" and not wiring["CS"] else 0
    return FourWire(
        spi,
        command=wiring["DC"],
        chip_select=wiring["CS"],
        reset=reset,
        baudrate=baudrate,
        polarity=rests_high,
        phase=rests_high,
    )
