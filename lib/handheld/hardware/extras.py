"""The optional speaker and NeoPixel. This file is loaded only if one of them is wired."""

from __future__ import annotations

import sys

import digitalio
import microcontroller
from micropython import const

from board_config.settings import EXTRA_PINS
from board_config.wiring import Wiring
from handheld.base import ms_since, ticks_ms

_TONE_MS = const(50)
_PENTATONIC_HZ = const((392, 440, 523, 587, 659))


class Extras:
    def __init__(self, wiring: Wiring) -> None:
        self._speaker = None
        self.light = None
        try:
            if wiring["SPEAKER"]:
                self._speaker = Speaker(wiring["SPEAKER"], wiring["SPEAKER_ENABLE"])
            if wiring["NEOPIXEL"]:
                from handheld.hardware.light import Light

                count = wiring["NEOPIXEL_COUNT"]
                self.light = Light(wiring["NEOPIXEL"], wiring["NEOPIXEL_POWER"], count)
        except (RuntimeError, ValueError) as error:
            raise wiring.fault("extra", EXTRA_PINS, error) from None
        self.has_speaker = self._speaker is not None
        self.survive_sleep = self._speaker is None or self._speaker.survives_sleep

    def chime(self, rank: int) -> None:
        if self._speaker:
            self._speaker.play(rank)

    def update(self, cells: list[int]) -> bool:
        """Glows for the board on the screen. Returns whether a tone is still sounding."""
        if self.light:
            self.light.show(max(cells))
        return self._speaker is not None and self._speaker.update()

    def go_dark(self) -> None:
        self.update([0])

    def stop(self) -> None:
        for part in (self._speaker, self.light):
            if part:
                part.stop()


class Speaker:
    """Brief tones on a piezo. The PWM hardware sounds them while the game goes on."""

    # Earlier versions of CircuitPython leave the RP2040's PWM without a clock after light sleep.
    survives_sleep = sys.implementation.version[:3] >= (9, 2, 5)

    def __init__(self, pin: microcontroller.Pin, enable: microcontroller.Pin | None) -> None:
        import pwmio

        self._pwm = pwmio.PWMOut(pin, variable_frequency=True)
        self._amplifier = None if enable is None else digitalio.DigitalInOut(enable)
        self._started = 0
        self._sound(False)

    def play(self, rank: int) -> None:
        octave, note = divmod(min(rank, 17) - 2, len(_PENTATONIC_HZ))
        self._pwm.frequency = _PENTATONIC_HZ[note] << octave
        self._started = ticks_ms()
        self._sound(True)

    def update(self) -> bool:
        if self._sounding and ms_since(self._started) >= _TONE_MS:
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
