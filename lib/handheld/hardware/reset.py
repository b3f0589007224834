"""The reset pin of an I2C display. This file is loaded only if one is wired.

I2CDisplayBus can pulse the pin itself, but then probes at once, before some modules will answer.
"""

import time

import digitalio
from micropython import const

from board_config.wiring import Wiring

_PULSE_SECONDS = const(0.001)
# As long as u8g2 waits.
_START_UP_SECONDS = const(0.1)


class ResetPin:
    def __init__(self, wiring: Wiring) -> None:
        try:
            self._output = digitalio.DigitalInOut(wiring["RESET"])
        except ValueError as error:
            raise wiring.fault("reset", ("RESET",), error) from None

    def pulse(self) -> None:
        self._output.switch_to_output(False)
        time.sleep(_PULSE_SECONDS)
        self._output.switch_to_output(True)
        time.sleep(_START_UP_SECONDS)
