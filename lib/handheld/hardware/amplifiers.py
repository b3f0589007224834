"""Speakers that PWM cannot drive: on I2S, on a DAC, or on a pin whose PWM the backlight has."""

from array import array

from micropython import const

from handheld.hardware.speaker import Speaker

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from board_config.wiring import Wiring

# A MAX98357A takes only a few rates, so the pitch is in the samples.
_SAMPLE_RATE = const(32_000)
# With this many samples or more, a loop of whole waves is within half a percent of its pitch.
_LEAST_SAMPLES = const(100)
# A sixteenth of full scale.
_VOLUME = const(2048)
# "set pins, 1 [1]" and "set pins, 0 [29]": a pulse that is narrow, and so quiet.
_HIGH = const(0xE101)
_LOW = const(0xFD00)
_CYCLES = const(32)


def start(wiring: "Wiring") -> Speaker:
    """The speaker that the wiring names."""
    enable = wiring["SPEAKER_ENABLE"]
    if pin := wiring["SPEAKER_PIO"]:
        from rp2pio import StateMachine

        # It runs at once, so at first it is too fast to hear.
        machine = StateMachine(array("H", (_HIGH, _LOW)), 2_000_000, first_set_pin=pin)
        return PulseSpeaker(machine, enable)
    if pin := wiring["SPEAKER_DAC"]:
        from audioio import AudioOut

        return SampleSpeaker(AudioOut(pin), enable)
    from audiobusio import I2SOut

    wiring.require(("I2S_BCLK", "I2S_LRCLK", "I2S_DIN"))
    return SampleSpeaker(I2SOut(wiring["I2S_BCLK"], wiring["I2S_LRCLK"], wiring["I2S_DIN"]), enable)


class SampleSpeaker(Speaker):
    """A speaker on I2S or a DAC, which loops a square wave.

    Between tones a DAC rests in the middle, and I2S has no clock, so its amplifier sleeps.
    """

    def _sound(self, frequency: int) -> None:
        from audiocore import RawSample

        self._output.stop()
        if not frequency:
            return
        waves = _LEAST_SAMPLES * frequency // _SAMPLE_RATE + 1
        length = (waves * _SAMPLE_RATE + frequency // 2) // frequency
        # Kept, because only the DMA would hold the samples.
        self._buffer = array("h", (_VOLUME,) * length)
        for wave in range(waves):
            for at in range((2 * wave + 1) * length // (2 * waves), (wave + 1) * length // waves):
                self._buffer[at] = -_VOLUME
        self._sample = RawSample(self._buffer, sample_rate=_SAMPLE_RATE)
        self._output.play(self._sample, loop=True)


class PulseSpeaker(Speaker):
    """A speaker on a pin that a PIO state machine pulses."""

    def _sound(self, frequency: int) -> None:
        if frequency:
            self._output.frequency = frequency * _CYCLES
            self._output.restart()
        else:
            self._output.stop()
            # It may have stopped with the pin high.
            self._output.run(array("H", (_LOW,)))
