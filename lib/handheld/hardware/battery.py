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
    """A battery whose voltage reaches an analog pin, divided by `divider`."""

    def __init__(self, pin: microcontroller.Pin, divider: int, low_mv: int) -> None:
        self._input = analogio.AnalogIn(pin)
        self._divider = divider
        self._low_mv = low_mv
        self._was_low = False

    def is_low(self) -> bool:
        """Measures the voltage, and says whether it is under the limit."""
        reading = sum(self._input.value for _ in range(_SAMPLES)) // _SAMPLES
        millivolts = reading * _FULL_SCALE_MV // 0xFFFF * self._divider
        limit = self._low_mv + (_RECOVERED_MV if self._was_low else 0)
        self._was_low = _UNCONNECTED_MV < millivolts < limit
        return self._was_low
