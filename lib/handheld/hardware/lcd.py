"""Dims a colour display and puts it to sleep. This file is loaded only if there is one."""

import time

from busdisplay import BusDisplay
from micropython import const

# The MIPI commands, which the ST7735, ST7789, ILI9341 and GC9107 share.
_SLEEP_IN = const(0x10)
_SLEEP_OUT = const(0x11)
_DISPLAY_OFF = const(0x28)
_DISPLAY_ON = const(0x29)
# What the boards' own start-up sequences allow at least, for the panel's voltages to rise.
_WAKE_SECONDS = const(0.12)
# Light sleep stops the PWM where it is, and a new duty cycle waits for the next period.
_SETTLE_SECONDS = const(0.01)
# Unlike an OLED, an LCD cannot be read at a hundredth of its light.
_FAINTEST = const(0.05)


class Lcd:
    def __init__(self, display: BusDisplay, dimmable: bool) -> None:
        self.display = display
        self.dimmable = dimmable
        self._asleep = False

    def light(self, percent: int) -> None:
        """Wakes it if need be."""
        if self._asleep:
            self.display.bus.send(_SLEEP_OUT, b"")
            time.sleep(_WAKE_SECONDS)
            self.display.bus.send(_DISPLAY_ON, b"")
            self._asleep = False
        self._set_backlight(max(percent / 100, _FAINTEST) if self.dimmable else 1)

    def sleep(self) -> None:
        self._asleep = True
        self._set_backlight(0)
        self.display.bus.send(_DISPLAY_OFF, b"")
        self.display.bus.send(_SLEEP_IN, b"")
        time.sleep(_SETTLE_SECONDS)

    def _set_backlight(self, share: float) -> None:
        try:
            self.display.brightness = share
        except RuntimeError:  # the backlight has no pin, as on the uGame22
            pass
