"""Turns switch closures into actions."""

from __future__ import annotations

import time

import keypad
import microcontroller
from micropython import const

from board_config.settings import BUTTONS, DPAD
from board_config.wiring import Wiring
from handheld.base import HOLD_MS, Action, ms_between, ms_since, ticks_ms

_HOLD_B_MS = const(500)
# Bounce delays either press by a few scans, so this lies between 30 ms and a 50 ms run of moves.
_DIAGONAL_MS = const(38)
# Two scans make a press and two more a release. 10 ms of bounce spans at most three.
_SCAN_SECONDS = const(0.004)
_SCANS = const(2)
_RESTART_MS = const(25)
_DOZE_SECONDS = const(0.05)


class Buttons:
    keys: keypad.Keys | keypad.ShiftRegisterKeys | keypad.KeyMatrix
    _restarted_at: int
    _b_pending: bool
    direction: str | None

    def __init__(self, wiring: Wiring) -> None:
        wiring.require(wiring.direction_pins())
        self.wiring = wiring
        self.labels = wiring.labels
        wired = [key for key in BUTTONS if wiring[key] is not None]
        # A scanner's keys come numbered, and have no pins of their own to wake the chip.
        if wiring.scanner_pins():
            self.pins = []
            self._names = {wiring[key]: key.lower() for key in wired}
        else:
            self.pins = [wiring[key] for key in wired]
            self._names = {number: key.lower() for number, key in enumerate(wired)}
        self._active_high = bool(wiring["ACTIVE_HIGH"])
        self.event = keypad.Event()
        self._stick = None
        if wiring.direction_pins() != DPAD:
            from handheld.hardware.stick import Stick

            self._stick = Stick(wiring)
        self._start()
        self._first_start = self._restarted_at

    def names(self) -> list[str]:
        """The buttons that the wiring declares."""
        stick = DPAD if self._stick else ()
        return [key.lower() for key in BUTTONS if self.wiring[key] is not None or key in stick]

    def down(self) -> list[str]:
        return sorted(self.held)

    def ms_down(self, name: str) -> int:
        """How long this button has been down, or 0 if it is up."""
        return ms_since(self.held[name]) if name in self.held else 0

    def held_since_start(self) -> bool:
        return self._held_from_start is not None

    def waiting(self) -> bool:
        """Whether `next_action` has something to look at."""
        return bool(self.events or (self._stick and self._stick.poll()))

    def next_action(self) -> Action | None:
        event = self.event
        stick = self._stick
        while stick and stick.poll():
            name, pressed, at = stick.changes.pop(0)
            if action := self._note(name, pressed, at):
                return action
        while self._read_event():
            button = self._names.get(event.key_number)
            if button and (action := self._note(button, event.pressed, event.timestamp)):
                return action
        if self.events.overflowed:
            # A release may be among the lost events.
            self._forget()
        if self._b_pending and ms_since(self.held["b"]) >= _HOLD_B_MS:
            self._b_pending = False
            return Action("b", self.held["b"], held=True)
        direction = self.direction
        if direction and ms_since(self.held[direction]) >= HOLD_MS:
            self.direction = None
            return Action(direction, self.held[direction], held=True)
        return None

    def nap(self, seconds: float, count: int) -> None:
        """Takes up to `count` naps, and fewer if there is a press or a hold to time."""
        events = self.events
        stick = self._stick
        for _ in range(min(count, 5) if self.held else count):
            if events or (stick and stick.poll()):
                return
            time.sleep(seconds)

    def sleep_until_pressed(self, lightly: bool = True) -> None:
        """That press does nothing else. Without light sleep, the chip dozes."""
        stick = self._stick
        # A button that is stuck down would trip its alarm at once. So would an active-high one,
        # whose interrupt CircuitPython leaves armed after the previous sleep.
        if lightly and self.pins and not (self.held or self._active_high or stick):
            self.keys.deinit()
            slept = _sleep_until_low(self.pins)
            self._start()
            if slept:
                return
        while not (self._read_event() and self.event.pressed):
            if stick and stick.poll() and stick.changes.pop()[1]:
                break
            time.sleep(_DOZE_SECONDS)
        self._forget()

    def stop(self) -> None:
        self.keys.deinit()
        if self._stick:
            self._stick.stop()

    def _start(self) -> None:
        try:
            if self.wiring.scanner_pins():
                from handheld.hardware import scanner

                self.keys = scanner.start(self.wiring, _SCAN_SECONDS, _SCANS)
            else:
                self.keys = keypad.Keys(
                    self.pins,
                    value_when_pressed=self._active_high,
                    interval=_SCAN_SECONDS,
                    debounce_threshold=_SCANS,
                )
        except ValueError as error:
            raise self.wiring.fault("button", BUTTONS + self.wiring.scanner_pins(), error) from None
        self.events = self.keys.events
        self._forget()

    def _read_event(self) -> bool:
        """Into `self.event`. Returns whether there was one."""
        # If a scan adds to keypad's queue during a read, the queue lags by one event ever after.
        microcontroller.disable_interrupts()
        found = self.events.get_into(self.event)
        microcontroller.enable_interrupts()
        return found

    def _forget(self) -> None:
        """Drop waiting presses. Buttons that are down now do nothing until pressed again."""
        self.held: dict[str, int] = {}
        self._held_from_start: str | None = None
        self.direction = None
        self._b_pending = False
        self._restarted_at = ticks_ms()
        if self._stick:
            self._stick.changes.clear()
        self.events.clear()
        self.keys.reset()

    def _note(self, name: str, pressed: bool, at: int) -> Action | None:
        return self._press(name, at) if pressed else self._release(name, at)

    def _press(self, name: str, at: int) -> Action | None:
        self.held[name] = at
        if ms_between(self._restarted_at, at) < _RESTART_MS:
            if self._restarted_at == self._first_start:
                self._held_from_start = name
            return None
        if name == "b":
            # Only its release tells a tap from a hold.
            self._b_pending = True
            return None
        if name != "a":
            if self.direction and ms_between(self.held[self.direction], at) < _DIAGONAL_MS:
                return None
            self.direction = name
        return Action(name, at)

    def _release(self, name: str, at: int) -> Action | None:
        pressed_at = self.held.pop(name, at)
        if name == self._held_from_start:
            self._held_from_start = None
        if name == self.direction:
            self.direction = None
        if name != "b" or not self._b_pending:
            return None
        self._b_pending = False
        return Action("b", pressed_at, held=ms_between(pressed_at, at) >= _HOLD_B_MS)


def _sleep_until_low(pins: list[microcontroller.Pin]) -> bool:
    """Light sleep. The pins must be free. Returns False at once if they cannot wake this chip."""
    try:
        import alarm

        alarms = [alarm.pin.PinAlarm(pin, value=False, pull=True) for pin in pins]
        alarm.light_sleep_until_alarms(*alarms)
    except (ImportError, OSError, RuntimeError, ValueError):
        return False
    return True
