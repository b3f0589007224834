"""A dim NeoPixel glow in the colour of the highest tile."""

import digitalio
import microcontroller
from micropython import const
from neopixel_write import neopixel_write

from handheld.common import channels, colour_of

# Of 255. More would dazzle, and drain a battery.
_BRIGHTEST = const(20)


class Light:
    """One NeoPixel or a row of them, perhaps with a pin that switches their power."""

    def __init__(
        self, pin: microcontroller.Pin, power: microcontroller.Pin | None, count: int
    ) -> None:
        self._data = digitalio.DigitalInOut(pin)
        self._data.switch_to_output(False)
        self._power = None
        if power is not None:
            self._power = digitalio.DigitalInOut(power)
            self._power.switch_to_output(True)
        self._count = count
        self._rank = -1

    def show(self, rank: int) -> None:
        """Glows in the colour of a tile of this rank. Rank 0 switches it off."""
        if rank != self._rank:
            self._rank = rank
            # A screen's light goes as about the square of its level. An LED's does not.
            levels = channels(colour_of(rank) if rank else 0)
            red, green, blue = [round(_BRIGHTEST * (level / 255) ** 2) for level in levels]
            neopixel_write(self._data, bytes((green, red, blue)) * self._count)
