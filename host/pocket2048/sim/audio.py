"""The outputs that make tones without PWM. Each notes what it sounds in the circuit's `tones`."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from types import SimpleNamespace
from typing import Any

from pocket2048.sim.circuit import Circuit
from pocket2048.sim.peripherals import Part
from pocket2048.virtual.rig import Pin

# The only rates at which a MAX98357A plays.
_I2S_RATES = (8000, 16_000, 32_000, 44_100, 48_000, 88_200, 96_000)
_SET_PINS = 0xE000


def modules(circuit: Circuit) -> dict[str, Any]:
    return {
        "audiocore": SimpleNamespace(RawSample=RawSample),
        "audiobusio": SimpleNamespace(I2SOut=partial(I2SOut, circuit)),
        "audioio": SimpleNamespace(AudioOut=partial(AudioOut, circuit)),
        "rp2pio": SimpleNamespace(StateMachine=partial(StateMachine, circuit)),
    }


class RawSample:
    def __init__(self, samples: Sequence[int], *, sample_rate: int) -> None:
        self.samples, self.sample_rate = samples, sample_rate


class Output(Part):
    _hertz = 0

    def _note(self, hertz: float) -> None:
        if hertz or self._hertz:
            self.circuit.tones.append((self.circuit.clock.now, round(hertz)))
        self._hertz = round(hertz)

    def stop(self) -> None:
        self.circuit.is_clocking = False
        self._note(0)


class AudioOut(Output):
    def play(self, sample: RawSample, *, loop: bool) -> None:
        samples = sample.samples
        waves = sum(a < 0 <= b for a, b in pairwise([*samples, samples[0]]))
        self.circuit.volume = max(samples) / 32768
        self._note(waves * sample.sample_rate / len(samples) if loop else 0)


class I2SOut(AudioOut):
    """Its clocks run from the moment that it is made, and an amplifier hisses while they do."""

    def __init__(self, circuit: Circuit, bit_clock: Pin, word_select: Pin, data: Pin) -> None:
        if circuit.rig.board.is_rp2 and abs(bit_clock.gpio - word_select.gpio) != 1:
            raise ValueError("Bit clock and word select must be sequential GPIO pins")
        super().__init__(circuit, bit_clock, word_select, data)
        circuit.is_clocking = True

    def play(self, sample: RawSample, *, loop: bool) -> None:
        self.circuit.is_clocking = True
        if sample.sample_rate in _I2S_RATES:
            super().play(sample, loop=loop)


class StateMachine(Output):
    """It knows only "set pins". It runs when it is made, and stops with the pin high."""

    def __init__(
        self, circuit: Circuit, program: Sequence[int], frequency: int, *, first_set_pin: Pin
    ) -> None:
        super().__init__(circuit, first_set_pin)
        assert all(word & 0xE0FE == _SET_PINS for word in program)
        self._cycles = [1 + (word >> 8 & 31) for word in program]
        self.frequency = frequency
        circuit.is_clocking = True

    def restart(self) -> None:
        self.circuit.is_clocking = True
        self.circuit.volume = self._cycles[0] / sum(self._cycles)
        self._note(self.frequency / sum(self._cycles))

    def stop(self) -> None:
        super().stop()
        self.circuit.outputs[self.pins[0].gpio] = True

    def run(self, instructions: Sequence[int]) -> None:
        self.circuit.outputs[self.pins[0].gpio] = bool(instructions[-1] & 1)
