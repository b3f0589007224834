"""Tells when the battery is low. This file is loaded only if the board measures it."""

import analogio
from micropython import const

from board_config.wiring import Wiring

_FULL_SCALE_MV = const(3300)
_SAMPLES = const(8)
# A cell recovers a little when the screen dims, and that must not count as a charge.
_RECOVERED_MV = const(150)
# No board runs on less, so nothing is being measured. A Pico W in a Sprig may read so.
_UNCONNECTED_MV = const(1000)


class Battery:
    def __init__(self, wiring: Wiring) -> None:
        self._divider: int = wiring["BATTERY_DIVIDER"]
        self._low_mv: int = wiring["BATTERY_LOW_MV"]
        self.low = False
        try:
            self.input = analogio.AnalogIn(wiring["BATTERY"])
        except ValueError:
            raise wiring.fault("not analog", ("BATTERY",), "BATTERY") from None

    def is_low(self) -> bool:
        reading = sum(self.input.value for _ in range(_SAMPLES)) // _SAMPLES
        millivolts = reading * _FULL_SCALE_MV // 0xFFFF * self._divider
        limit = self._low_mv + (_RECOVERED_MV if self.low else 0)
        self.low = _UNCONNECTED_MV < millivolts < limit
        return self.low

    def stop(self) -> None:
        self.input.deinit()
