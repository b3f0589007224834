"""A dim NeoPixel glow in the colour of the highest tile. It is loaded only if one is wired."""

from __future__ import annotations

import digitalio
import microcontroller
from micropython import const
from neopixel_write import neopixel_write

from handheld.base import channels, colour_of

# Of 255. More would dazzle, and drain a battery.
_BRIGHTEST = const(20)


class Light:
    def __init__(
        self, pin: microcontroller.Pin, power: microcontroller.Pin | None, count: int
    ) -> None:
        self.data = digitalio.DigitalInOut(pin)
        self.data.switch_to_output(False)
        self.power = None
        if power is not None:
            self.power = digitalio.DigitalInOut(power)
            self.power.switch_to_output(True)
        self.count = count
        self.rank = -1

    def show(self, rank: int) -> None:
        """Rank 0 switches it off."""
        if rank != self.rank:
            self.rank = rank
            red, green, blue = channels(colour_of(rank) if rank else 0)
            pixel = bytes((_glow(green), _glow(red), _glow(blue)))
            neopixel_write(self.data, pixel * self.count)

    def stop(self) -> None:
        self.show(0)
        self.data.deinit()
        if self.power:
            self.power.deinit()


def _glow(level: int) -> int:
    """A screen's light goes as about the square of its level. An LED's does not, so this does."""
    return round(_BRIGHTEST * (level / 255) ** 2)
