"""The virtual circuit board: pin levels, who has claimed each pin, and the panel's wires."""

import math
from bisect import bisect_right, insort

from pocket2048.sim.clock import Clock
from pocket2048.virtual.colour_panel import ColourPanel
from pocket2048.virtual.panel import Panel
from pocket2048.virtual.rig import Pin, Rig


class Circuit:
    def __init__(self, rig: Rig, panel: Panel | ColourPanel, clock: Clock) -> None:
        self.rig, self.panel, self.clock = rig, panel, clock
        self.display_plugged = True
        # Most modules carry the pull-ups, which then leave with the display.
        self.pull_ups: bool | None = None
        self.claimed: set[int] = set()
        self.outputs: dict[int, bool] = {}
        # (time, hertz) for each change of the speaker, with 0 for silence.
        self.tones: list[tuple[float, int]] = []
        # Of an amplifier: its share of full scale, and whether it is being sent anything at all.
        self.volume = 0.0
        self.is_clocking = False
        self.glow = (0, 0, 0)
        # When the panel's reset pin was last let go.
        self.reset_at = -math.inf
        # Whether the SPI clock has risen to rest since then, which a panel with no CS counts.
        self.has_stray_bit = False
        self.in_light_sleep = False
        # What `alarm` raises on a chip that cannot wake on these pins, and in which call.
        self.alarm_fault: tuple[str, Exception] | None = None
        self.sleep_stops_pwm = self.pwm_stopped = False
        self.voltages: dict[int, list[tuple[float, float]]] = {}
        # Spans of time in which a flash erase masked the interrupts.
        self.masked: list[tuple[float, float]] = []
        self.interrupts_are_enabled = True
        self._contacts: dict[int, list[tuple[float, bool]]] = {}

    def enable_interrupts(self, enabled: bool) -> None:
        self.interrupts_are_enabled = enabled

    def claim(self, *pins: Pin) -> None:
        for pin in pins:
            if not isinstance(pin, Pin):
                raise TypeError(f"Expected a Pin, not {type(pin).__name__}")
            if pin.gpio in self.claimed or pins.count(pin) > 1:
                raise ValueError(f"{pin.name} in use")
        self.claimed.update(pin.gpio for pin in pins)

    def release(self, *pins: Pin) -> None:
        self.claimed.difference_update(pin.gpio for pin in pins)

    def schedule_contact(self, at: float, gpio: int, closed: bool) -> None:
        insort(self._contacts.setdefault(gpio, []), (at, closed), key=lambda contact: contact[0])

    def is_closed(self, gpio: int, at: float) -> bool:
        contacts = self._contacts.get(gpio, [])
        index = bisect_right(contacts, (at, True))
        return index > 0 and contacts[index - 1][1]

    def level(self, gpio: int, at: float, pulled_up: bool) -> bool:
        return self.rig.active_high if self.is_closed(gpio, at) else pulled_up

    def voltage(self, gpio: int) -> float:
        changes = self.voltages.get(gpio, [])
        index = bisect_right(changes, self.clock.now, key=lambda change: change[0])
        return changes[index - 1][1] if index else 0.5

    def next_contact(self, after: float) -> float:
        """When a switch next opens or closes, as far as is scheduled."""
        times = [
            contacts[index][0]
            for contacts in self._contacts.values()
            if (index := bisect_right(contacts, (after, True))) < len(contacts)
        ]
        return min(times, default=float("inf"))

    def reaches_display(self, **pins: Pin) -> bool:
        wired = self.rig.display.pins
        # A reset pin holds the panel in reset until it is driven high.
        awake = "RESET" not in wired or self.outputs.get(wired["RESET"], False)
        return self.display_plugged and awake and self.is_wired(**pins)

    def is_wired(self, **pins: Pin) -> bool:
        wired = self.rig.display.pins
        return all(wired.get(k) == pin.gpio for k, pin in pins.items())
