"""Tells when the battery is low."""

import analogio
import microcontroller
from micropython import const

_FULL_SCALE_MV = const(3300)
_SAMPLES = const(8)
# A cell recovers a little when the screen dims, and that must not count as a charge.
_RECOVERED_MV = const(150)
# No board runs on less, so nothing is being measured. A Pico W in a Sprig may read so.
_UNCONNECTED_MV = const(1000)


class Battery:
    def __init__(self, pin: microcontroller.Pin, divider: int, low_mv: int) -> None:
        self.input = analogio.AnalogIn(pin)
        self.divider = divider
        self.low_mv = low_mv
        self.low = False

    def is_low(self) -> bool:
        reading = sum(self.input.value for _ in range(_SAMPLES)) // _SAMPLES
        millivolts = reading * _FULL_SCALE_MV // 0xFFFF * self.divider
        limit = self.low_mv + (_RECOVERED_MV if self.low else 0)
        self.low = _UNCONNECTED_MV < millivolts < limit
        return self.low
