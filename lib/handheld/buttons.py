"""Turns switch closures into actions: a direction, "a", "b", HOLD_B or HOLD_DIRECTION."""

from __future__ import annotations

import keypad

from board_config import BUTTONS, Wiring, WiringError
from handheld import ticks

HOLD_B = "hold b"
HOLD_DIRECTION = "hold direction"

_HOLD_B_MS = 500
_HOLD_DIRECTION_MS = 1000
# Bounce delays either press by a few scans, so this lies between 30 ms and a 50 ms run of moves.
_DIAGONAL_MS = 38
# Two scans make a press and two more a release. 10 ms of bounce spans at most three.
_SCAN_SECONDS = 0.004
_SCANS = 2
_RESTART_MS = 25


class Buttons:
    def __init__(self, wiring: Wiring) -> None:
        wiring.require(BUTTONS[:4])
        self.names = [key.lower() for key in BUTTONS if wiring[key] is not None]
        self.pins = [wiring[name.upper()] for name in self.names]
        self.active_high = wiring["ACTIVE_HIGH"] == "1"
        # When the button behind the latest action went down.
        self.pressed_at = 0
        self._event = keypad.Event()
        self.start()
        self._first_start = self._restarted_at

    def start(self) -> None:
        try:
            self._keys = keypad.Keys(
                self.pins,
                value_when_pressed=self.active_high,
                interval=_SCAN_SECONDS,
                debounce_threshold=_SCANS,
            )
        except ValueError as error:
            raise WiringError(f"{error}: give that button another pin in settings.toml.") from None
        self.events = self._keys.events
        self.forget()

    def stop(self) -> None:
        self._keys.deinit()

    def forget(self) -> None:
        """Drop waiting presses. Buttons that are down now do nothing until pressed again."""
        self.held: dict[str, int] = {}
        self.held_from_start: str | None = None
        self._direction: str | None = None
        self._b_pending = False
        self._restarted_at = ticks.now()
        self.events.clear()
        self._keys.reset()

    def next_action(self) -> str | None:
        event = self._event
        while self.events.get_into(event):
            react = Buttons._press if event.pressed else Buttons._release
            action = react(self, self.names[event.key_number], event.timestamp)
            if action:
                return action
        if self.events.overflowed:
            # A release may be among the lost events.
            self.forget()
        if self._b_pending and ticks.since(self.held["b"]) >= _HOLD_B_MS:
            self._b_pending = False
            self.pressed_at = self.held["b"]
            return HOLD_B
        if self._direction and ticks.since(self.held[self._direction]) >= _HOLD_DIRECTION_MS:
            self._direction = None
            return HOLD_DIRECTION
        return None

    def _press(self, name: str, at: int) -> str | None:
        self.held[name] = at
        if ticks.between(self._restarted_at, at) < _RESTART_MS:
            if self._restarted_at == self._first_start:
                self.held_from_start = name
            return None
        if name == "b":
            # Only its release tells a tap from a hold.
            self._b_pending = True
            return None
        if name != "a":
            if self._direction and ticks.between(self.held[self._direction], at) < _DIAGONAL_MS:
                return None
            self._direction = name
        self.pressed_at = at
        return name

    def _release(self, name: str, at: int) -> str | None:
        pressed_at = self.held.pop(name, at)
        if name == self.held_from_start:
            self.held_from_start = None
        if name == self._direction:
            self._direction = None
        if name != "b" or not self._b_pending:
            return None
        self._b_pending = False
        self.pressed_at = pressed_at
        return "b" if ticks.between(pressed_at, at) < _HOLD_B_MS else HOLD_B
