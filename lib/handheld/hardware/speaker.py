"""Brief tones on a piezo. The PWM hardware sounds them while the game goes on."""

from __future__ import annotations

import sys

import digitalio
import microcontroller
import pwmio

from handheld.base import ticks

_TONE_MS = 50
_PENTATONIC_HZ = (392, 440, 523, 587, 659)


class Speaker:
    # Earlier versions leave the RP2040's PWM without a clock after light sleep.
    survives_sleep = sys.implementation.version[:3] >= (9, 2, 5)

    def __init__(self, pin: microcontroller.Pin, enable: microcontroller.Pin | None) -> None:
        self._pwm = pwmio.PWMOut(pin, variable_frequency=True)
        self._amplifier = None if enable is None else digitalio.DigitalInOut(enable)
        self._started = 0
        self._sound(False)

    def play(self, rank: int) -> None:
        octave, note = divmod(min(rank, 17) - 2, len(_PENTATONIC_HZ))
        self._pwm.frequency = _PENTATONIC_HZ[note] << octave
        self._started = ticks.now()
        self._sound(True)

    def update(self) -> bool:
        if self._sounding and ticks.since(self._started) >= _TONE_MS:
            self._sound(False)
        return self._sounding

    def stop(self) -> None:
        self._pwm.deinit()
        if self._amplifier:
            self._amplifier.deinit()

    def _sound(self, on: bool) -> None:
        self._sounding = on
        self._pwm.duty_cycle = 0x8000 if on else 0
        if self._amplifier:
            self._amplifier.switch_to_output(on)
