"""Brief tones on a piezo. The PWM hardware sounds them while the game goes on."""

import sys

import digitalio
import microcontroller
import pwmio
from micropython import const

from handheld.common import ms_since, ticks_ms

_TONE_MS = const(50)
_PENTATONIC_HZ = const((392, 440, 523, 587, 659))


class Speaker:
    # Earlier versions of CircuitPython leave the RP2040's PWM without a clock after light sleep.
    survives_sleep = sys.implementation.version[:3] >= (9, 2, 5)

    def __init__(self, pin: microcontroller.Pin, enable: microcontroller.Pin | None) -> None:
        self.output = pwmio.PWMOut(pin, variable_frequency=True)
        self.enable = None if enable is None else digitalio.DigitalInOut(enable)
        self.stop()

    def play(self, rank: int) -> None:
        """The pitch rises with the tile."""
        octave, note = divmod(min(rank, 17) - 2, len(_PENTATONIC_HZ))
        self.output.frequency = _PENTATONIC_HZ[note] << octave
        self.started = ticks_ms()
        self.sound(True)

    def update(self) -> bool:
        """Returns whether a tone is still sounding."""
        if self.playing and ms_since(self.started) >= _TONE_MS:
            self.stop()
        return self.playing

    def stop(self) -> None:
        self.sound(False)

    def sound(self, playing: bool) -> None:
        self.playing = playing
        self.output.duty_cycle = 0x8000 if playing else 0
        if self.enable:
            self.enable.switch_to_output(playing)
