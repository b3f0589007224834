"""Turns switch closures into actions."""

import time

import keypad
import microcontroller
from micropython import const

from handheld.common import HOLD_MS, Action, ms_between, ms_since, ticks_ms

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from handheld.hardware.stick import Stick

_HOLD_B_MS = const(500)
# Bounce delays either press by a few scans, so this lies between 30 ms and a 50 ms run of moves.
_DIAGONAL_MS = const(38)
# Two scans make a press and two more a release. 10 ms of bounce spans at most three.
SCAN_SECONDS = 0.004
SCANS = 2
_RESTART_MS = const(25)
# Someone who wakes it often taps twice or three times.
_WAKING_MS = const(800)
_DOZE_SECONDS = const(0.05)


class Buttons:
    events: keypad.EventQueue
    # When scanning last began, the latest direction that is down, and whether B has yet to act.
    started: int
    direction: str | None
    _b_pending: bool

    def __init__(
        self,
        keys: keypad.Keys | keypad.ShiftRegisterKeys | keypad.KeyMatrix,
        names: dict[int, str],
        labels: dict[str, str],
        pins: list[microcontroller.Pin],
        stick: "Stick | None",
    ) -> None:
        """`names` go by key number. `pins` are the keys', if they can wake the chip from sleep."""
        self.keys = keys
        self.names = names
        # What is printed on "a" and "b", if they are wired.
        self.labels = {name: labels[name] for name in labels if name in names.values()}
        self.pins = pins
        self.stick = stick
        self.event = keypad.Event()
        self.reset()
        self._first_start = self.started

    def ms_down(self, name: str) -> int:
        """How long this button has been down, or 0 if it is up."""
        return ms_since(self.held[name]) if name in self.held else 0

    def waiting(self) -> bool:
        """Whether `next_action` has something to look at."""
        return bool(self.events or (self.stick and self.stick.poll()))

    def next_action(self) -> Action | None:
        event = self.event
        stick = self.stick
        while stick and stick.poll():
            name, pressed, at = stick.changes.pop(0)
            if action := self.note(name, pressed, at):
                return action
        while self._read_event():
            button = self.names.get(event.key_number)
            if button and (action := self.note(button, event.pressed, event.timestamp)):
                return action
        if self.events.overflowed:
            # A release may be among the lost events.
            self.reset()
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
        stick = self.stick
        for _ in range(min(count, 5) if self.held else count):
            if events or (stick and stick.poll()):
                return
            time.sleep(seconds)

    def sleep_until_pressed(self, lightly: bool = True) -> None:
        """That press does nothing, nor do those just after. If not `lightly`, the chip dozes."""
        stick = self.stick
        # A button that is stuck down would trip its alarm at once.
        if lightly and self.pins and not self.held:
            self.keys.deinit()
            slept = _sleep_until_low(self.pins)
            self.keys = keypad.Keys(
                self.pins, value_when_pressed=False, interval=SCAN_SECONDS, debounce_threshold=SCANS
            )
            self.reset(_WAKING_MS)
            if slept:
                return
        while not (self._read_event() and self.event.pressed):
            if stick and stick.poll() and stick.changes.pop()[1]:
                break
            time.sleep(_DOZE_SECONDS)
        self.reset(_WAKING_MS)

    def _read_event(self) -> bool:
        """Into `self.event`. Returns whether there was one."""
        # If a scan adds to keypad's queue during a read, the queue lags by one event ever after.
        microcontroller.disable_interrupts()
        found = self.events.get_into(self.event)
        microcontroller.enable_interrupts()
        return found

    def reset(self, duration: int = _RESTART_MS) -> None:
        """Drops waiting presses. One that is down now, or comes within `duration`, does nothing."""
        self.duration = duration
        # When each button that is down went down; and one that has been down since the start.
        self.held: dict[str, int] = {}
        self.held_since_start: str | None = None
        self.direction = None
        self._b_pending = False
        self.started = ticks_ms()
        if self.stick:
            self.stick.changes.clear()
        self.events = self.keys.events
        # These race with the scan just as a read does.
        microcontroller.disable_interrupts()
        self.events.clear()
        self.keys.reset()
        microcontroller.enable_interrupts()

    def note(self, name: str, pressed: bool, at: int) -> Action | None:
        if not pressed:
            return self.release(name, at)
        self.held[name] = at
        if ms_between(self.started, at) < self.duration:
            if self.started == self._first_start:
                self.held_since_start = name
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

    def release(self, name: str, at: int) -> Action | None:
        pressed_at = self.held.pop(name, at)
        if name == self.held_since_start:
            self.held_since_start = None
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
