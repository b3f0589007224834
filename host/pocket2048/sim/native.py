"""The modules built into CircuitPython. A module or name that is not here cannot be used."""

import __future__

import array
import binascii
import collections
import hashlib
import math
import struct
from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import partial
from itertools import count
from types import ModuleType, SimpleNamespace
from typing import Any

from pocket2048.sim import keypad, peripherals
from pocket2048.sim.circuit import Circuit
from pocket2048.virtual.nvm import Nvm, PowerCut
from pocket2048.virtual.rig import Pin

_ERASE_MS = 51
_PROGRAM_MS = 0.45


def _only(module: ModuleType, names: str) -> SimpleNamespace:
    return SimpleNamespace(**{name: getattr(module, name) for name in names.split()})


def _namedtuple(name: str, fields: str | Sequence[str]) -> type:
    """CircuitPython's takes no defaults."""
    return collections.namedtuple(name, fields)


def portable_modules() -> dict[str, Any]:
    return {
        "__future__": _only(__future__, "annotations"),
        "array": _only(array, "array"),
        "binascii": _only(binascii, "crc32 hexlify unhexlify"),
        "collections": SimpleNamespace(namedtuple=_namedtuple),
        "math": _only(math, "ceil cos e exp floor log pi pow sin sqrt tan"),
        "micropython": SimpleNamespace(const=lambda value: value),
        "struct": _only(struct, "calcsize pack pack_into unpack unpack_from"),
    }


def hardware_modules(circuit: Circuit) -> dict[str, Any]:
    clock = circuit.clock

    def sleep(seconds: float) -> None:
        if seconds < 0:
            raise ValueError("seconds must be >= 0")
        clock.slept += seconds * 1000
        clock.wait(seconds * 1000)

    def read_clock() -> float:
        clock.wait(0.01)
        return clock.now

    return {
        "time": SimpleNamespace(sleep=sleep, monotonic=lambda: read_clock() / 1000),
        "supervisor": SimpleNamespace(ticks_ms=lambda: keypad.ticks_at(read_clock())),
        "keypad": SimpleNamespace(
            Keys=partial(keypad.keys, circuit),
            ShiftRegisterKeys=partial(keypad.shift_register_keys, circuit),
            KeyMatrix=partial(keypad.key_matrix, circuit),
            Event=keypad.Event,
        ),
        "analogio": SimpleNamespace(AnalogIn=partial(peripherals.AnalogIn, circuit)),
        "digitalio": SimpleNamespace(DigitalInOut=partial(peripherals.DigitalInOut, circuit)),
        "pwmio": SimpleNamespace(PWMOut=partial(peripherals.PWMOut, circuit)),
        "neopixel_write": SimpleNamespace(neopixel_write=peripherals.neopixel_write),
        "busio": SimpleNamespace(
            I2C=partial(peripherals.I2C, circuit), SPI=partial(peripherals.SPI, circuit)
        ),
        "alarm": SimpleNamespace(
            pin=SimpleNamespace(PinAlarm=partial(_pin_alarm, circuit)),
            light_sleep_until_alarms=partial(_light_sleep, circuit),
        ),
    }


@dataclass
class PinAlarm:
    pin: Pin
    _: KW_ONLY
    value: bool
    pull: bool = False


def _pin_alarm(circuit: Circuit, pin: Pin, **options: bool) -> PinAlarm:
    _fail_if_told(circuit, "PinAlarm")
    return PinAlarm(pin, **options)


def _fail_if_told(circuit: Circuit, call: str) -> None:
    if circuit.alarm_fault and circuit.alarm_fault[0] == call:
        raise circuit.alarm_fault[1]


def _light_sleep(circuit: Circuit, *alarms: PinAlarm) -> PinAlarm:
    _fail_if_told(circuit, "light_sleep_until_alarms")
    circuit.pwm_stopped = circuit.sleep_stops_pwm
    clock, pins = circuit.clock, [alarm.pin for alarm in alarms]
    circuit.claim(*pins)
    circuit.in_light_sleep = True
    try:
        while True:
            for alarm in alarms:
                if circuit.level(alarm.pin.gpio, clock.now, not alarm.value) == alarm.value:
                    return alarm
            wake_at = min(circuit.next_contact(clock.now), clock.deadline)
            clock.wait(max(0, wake_at - clock.now) + 0.001)
    finally:
        circuit.in_light_sleep = False
        circuit.release(*pins)


class TimedNvm:
    """An erase takes time, and buttons are not scanned during it."""

    def __init__(self, nvm: Nvm, circuit: Circuit) -> None:
        self._nvm, self._circuit = nvm, circuit

    def __len__(self) -> int:
        return len(self._nvm)

    def __getitem__(self, where: slice) -> bytearray:
        return self._nvm[where]

    def __setitem__(self, where: slice, data: bytes) -> None:
        clock, erases = self._circuit.clock, self._nvm.erases
        clock.wait(_PROGRAM_MS)
        try:
            self._nvm[where] = data
        except PowerCut:
            clock.lose_power()
            raise
        if self._nvm.erases != erases:
            self._circuit.masked.append((clock.now, clock.now + _ERASE_MS))
            clock.spend(_ERASE_MS)


def random_blocks(oscillator: bytes) -> Iterator[bytes]:
    """The RP2040 port's `os.urandom`, so that a seed deals the same tiles as on the emulator."""
    noise = bytes(
        sum(bit << place for place, bit in enumerate(oscillator[at + 8 : at : -1]))
        for at in range(0, len(oscillator), 9)
    )
    state = hashlib.sha256(noise).digest()
    for step in count():
        yield hashlib.sha256(bytes([(state[0] + step) % 256]) + state[1:]).digest()
