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
        """`enable` is the pin of an amplifier, which is on only during a tone."""
        self.output = output
        self.enable = None if enable is None else digitalio.DigitalInOut(enable)
        self.stop()

    def play(self, rank: int) -> None:
        """The pitch rises with the tile."""
        octave, note = divmod(min(rank, 17) - 2, len(_PENTATONIC_HZ))
        self.sound(_PENTATONIC_HZ[note] << octave)
        if self.enable:
            self.enable.switch_to_output(True)
        self.playing = True
        self.started = ticks_ms()

    def update(self) -> bool:
        """Returns whether a tone is still sounding."""
        if self.playing and ms_since(self.started) >= _TONE_MS:
            self.stop()
        return self.playing

    def stop(self) -> None:
        self.playing = False
        if self.enable:
            self.enable.switch_to_output(False)
        self.sound(0)

    def sound(self, frequency: int) -> None:
        """0 is silence."""
        if frequency:
            self.output.frequency = frequency
        self.output.duty_cycle = 0x8000 if frequency else 0
