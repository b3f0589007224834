"""The SSD1306, through Adafruit's driver."""

from __future__ import annotations

from adafruit_displayio_ssd1306 import SSD1306

from board_config.wiring import Wiring
from handheld.hardware.buses import Bus


def start(wiring: Wiring, bus: Bus) -> SSD1306:
    return SSD1306(bus.open(), width=128, height=64, auto_refresh=False)
