"""Brief tones. The hardware sounds them while the game goes on."""

import sys

import digitalio
import microcontroller
from micropython import const

from handheld.common import ms_since, ticks_ms

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

_TONE_MS = const(50)
_PENTATONIC_HZ = const((392, 440, 523, 587, 659))


class Speaker:
    """A piezo, driven by PWM. amplifiers.py has the other kinds."""

    # Earlier versions of CircuitPython leave the RP2040's PWM without a clock after light sleep.
    survives_sleep = sys.implementation.version[:3] >= (9, 2, 5)

    def __init__(self, output: "Any", enable: microcontroller.Pin | None) -> None:
        """Takes what makes the tones, and the pin of an amplifier that is on only during one."""
        self._output = output
        self._enable = None if enable is None else digitalio.DigitalInOut(enable)
        self.stop()

    def play(self, rank: int) -> None:
        """Starts the tone for a merge. The pitch rises with the tile."""
        octave, note = divmod(min(rank, 17) - 2, len(_PENTATONIC_HZ))
        self._sound(_PENTATONIC_HZ[note] << octave)
        if self._enable:
            self._enable.switch_to_output(True)
        self._is_playing = True
        self._tone_began_at = ticks_ms()

    def update(self) -> bool:
        """Ends a tone whose time is up. Returns whether one is still sounding."""
        if self._is_playing and ms_since(self._tone_began_at) >= _TONE_MS:
            self.stop()
        return self._is_playing

    def stop(self) -> None:
        self._is_playing = False
        if self._enable:
            self._enable.switch_to_output(False)
        self._sound(0)

    def _sound(self, frequency: int) -> None:
        """Sounds this frequency in hertz until further notice. 0 is silence."""
        if frequency:
            self._output.frequency = frequency
        self._output.duty_cycle = 0x8000 if frequency else 0
