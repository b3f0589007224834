"""CircuitPython's `keypad`, with its scan times, debounce counter and bounded queue."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from pocket2048.sim.circuit import Circuit
from pocket2048.virtual.rig import FIRST_KEY, Pin

_TICK_MS = 1000 / 1024


def ticks_at(time: float) -> int:
    """`supervisor.ticks_ms`, which starts 65.536 s short of its wrap."""
    return (int(time) + 0x1FFF0000) % (1 << 29)


@dataclass
class Event:
    key_number: int = 0
    pressed: bool = True
    timestamp: int = 0


class EventQueue:
    """A scan that interrupts a read is left out of the count, and the queue then lags by one event.

    On the device that is rare. Here it befalls every read that has another event behind it, and
    every clearing of a queue that is not empty.
    """

    def __init__(self, circuit: Circuit, capacity: int, catch_up: Callable[[], None]) -> None:
        self.overflowed = False
        self._events: deque[Event] = deque()
        self._uncounted = 0
        self._circuit, self._capacity, self._catch_up = circuit, capacity, catch_up

    def record(self, event: Event) -> None:
        if len(self._events) < self._capacity:
            self._events.append(event)
        else:
            self.overflowed = True

    def __len__(self) -> int:
        self._catch_up()
        return max(0, len(self._events) - self._uncounted)

    def get(self) -> Event | None:
        waiting = len(self)
        if waiting > 1 and self._circuit.interrupts_are_enabled:
            self._uncounted += 1
        return self._events.popleft() if waiting else None

    def get_into(self, event: Event) -> bool:
        if found := self.get():
            vars(event).update(vars(found))
        return found is not None

    def clear(self) -> None:
        self._catch_up()
        is_interrupted = self._events and self._circuit.interrupts_are_enabled
        self._events.clear()
        self._uncounted = 1 if is_interrupted else 0
        self.overflowed = False


class Scanner:
    """The device scans from an interrupt. Here the scans are made up when events are read."""

    def __init__(
        self,
        circuit: Circuit,
        pins: Sequence[Pin],
        key_count: int,
        is_down: Callable[[int, float], bool],
        *,
        interval: float = 0.02,
        max_events: int = 64,
        debounce_threshold: int = 1,
    ) -> None:
        circuit.claim(*pins)
        self._circuit, self._pins, self._live = circuit, list(pins), True
        self._key_count, self._is_down = key_count, is_down
        self._interval = max(1, int(interval * 1024)) * _TICK_MS
        self._threshold = debounce_threshold
        self.events = EventQueue(circuit, max_events, self._catch_up)
        self._restart(counter=0)

    def reset(self) -> None:
        self._catch_up()
        self._restart(counter=-self._threshold)

    def deinit(self) -> None:
        self._circuit.release(*self._pins)
        self._pins, self._live = [], False

    def _restart(self, counter: int) -> None:
        self._counters = [counter] * self._key_count
        self._next_scan = self._quiet_until = self._circuit.clock.now
        self._catch_up()

    def _catch_up(self) -> None:
        if not self._live:
            raise ValueError("Object has been deinitialized and can no longer be used.")
        circuit = self._circuit
        circuit.clock.wait(0.005)
        while (at := self._next_scan) <= circuit.clock.now:
            self._next_scan += self._interval
            masked = any(start <= at < end for start, end in circuit.masked[-2:])
            if at >= self._quiet_until and not masked and not self._scan(at):
                # Nothing changes before the next contact, and the caller may yet add one.
                self._quiet_until = min(circuit.next_contact(at), circuit.clock.deadline)

    def _scan(self, at: float) -> bool:
        changed = False
        for key in range(self._key_count):
            down = self._is_down(key, at)
            step = 1 if down else -1
            if self._counters[key] != step * self._threshold:
                changed = True
                self._counters[key] += step
                if self._counters[key] == 0:
                    self._counters[key] = step * self._threshold
                    self.events.record(Event(key, down, ticks_at(at)))
        return changed


def keys(
    circuit: Circuit,
    pins: Sequence[Pin],
    *,
    value_when_pressed: bool,
    pull: bool = True,
    **timing: Any,
) -> Scanner:
    def is_down(key: int, at: float) -> bool:
        return circuit.level(pins[key].gpio, at, not value_when_pressed) == value_when_pressed

    return Scanner(circuit, pins, len(pins), is_down, **timing)


def shift_register_keys(
    circuit: Circuit,
    *,
    clock: Pin,
    data: Pin,
    latch: Pin,
    key_count: int,
    value_when_pressed: bool,
    **timing: Any,
) -> Scanner:
    rig = circuit.rig
    wired = rig.shift_register == [clock.gpio, data.gpio, latch.gpio]

    def is_down(key: int, at: float) -> bool:
        level = wired and circuit.level(FIRST_KEY + key, at, not rig.active_high)
        return level == value_when_pressed

    return Scanner(circuit, (clock, data, latch), key_count, is_down, **timing)


def key_matrix(
    circuit: Circuit,
    row_pins: Sequence[Pin],
    column_pins: Sequence[Pin],
    *,
    columns_to_anodes: bool = True,
    **timing: Any,
) -> Scanner:
    """Each key has a diode, so a matrix that is scanned the wrong way round reads nothing."""
    rig = circuit.rig
    switches = {crossing: FIRST_KEY + key for key, crossing in enumerate(rig.matrix)}
    scanned = [switches.get((row.gpio, column.gpio)) for row in row_pins for column in column_pins]

    def is_down(key: int, at: float) -> bool:
        switch = scanned[key]
        conducts = columns_to_anodes != rig.active_high
        return conducts and switch is not None and circuit.is_closed(switch, at)

    return Scanner(circuit, (*row_pins, *column_pins), len(scanned), is_down, **timing)
