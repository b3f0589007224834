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
    """Debounces the buttons, and any thumbstick, into taps and holds.

    `keypad` scans the switches from an interrupt and queues what changes, so no press is missed
    while the screen is drawn.
    """

    _events: keypad.EventQueue
    # When scanning last began; the latest direction that is down; and whether B has yet to act.
    _reset_at: int
    _direction: str | None
    _b_pending: bool

    def __init__(
        self,
        keys: keypad.Keys | keypad.ShiftRegisterKeys | keypad.KeyMatrix,
        names: dict[int, str],
        labels: dict[str, str],
        pins: list[microcontroller.Pin],
        stick: "Stick | None",
    ) -> None:
        """Takes the scanner, and by key number the name of each button.

        `labels` are what is printed on A and B. `pins` are the keys', if they can wake the chip.
        """
        self._keys = keys
        self._names = names
        # What is printed on "a" and "b", if they are wired.
        self._labels = {name: labels[name] for name in labels if name in names.values()}
        self._pins = pins
        self._stick = stick
        self._event = keypad.Event()
        self._reset()
        self._first_reset_at = self._reset_at

    def label(self, name: str) -> str:
        """What is printed on "a" or "b", or "" if the wiring has no such button."""
        return self._labels.get(name, "")

    def is_down(self, name: str) -> bool:
        """Whether this button is down, going by the changes that have been read so far."""
        return name in self._held

    def ms_down(self, name: str) -> int:
        """How long this button has been down, or 0 if it is up."""
        return ms_since(self._held[name]) if name in self._held else 0

    def waiting(self) -> bool:
        """Whether `next_action` has something to look at."""
        return bool(self._events or (self._stick and self._stick.poll()))

    def next_action(self) -> Action | None:
        """The next tap or hold, or None if there is none yet."""
        event = self._event
        stick = self._stick
        while stick and stick.poll():
            name, pressed, at = stick.changes.pop(0)
            if action := self._on_edge(name, pressed, at):
                return action
        while self._read_event():
            button = self._names.get(event.key_number)
            if button and (action := self._on_edge(button, event.pressed, event.timestamp)):
                return action
        if self._events.overflowed:
            # A release may be among the lost events.
            self._reset()
        if self._b_pending and ms_since(self._held["b"]) >= _HOLD_B_MS:
            self._b_pending = False
            return Action("b", self._held["b"], held=True)
        direction = self._direction
        if direction and ms_since(self._held[direction]) >= HOLD_MS:
            self._direction = None
            return Action(direction, self._held[direction], held=True)
        return None

    def nap(self, seconds: float, count: int) -> None:
        """Takes up to `count` naps, and fewer if there is a press or a hold to time."""
        events = self._events
        stick = self._stick
        for _ in range(min(count, 5) if self._held else count):
            if events or (stick and stick.poll()):
                return
            time.sleep(seconds)

    def sleep_until_pressed(self, lightly: bool = True) -> None:
        """Waits in light sleep, or if not `lightly` in a doze, until a button goes down.

        That press does nothing, nor do those just after.
        """
        stick = self._stick
        # A button that is stuck down would trip its alarm at once.
        if lightly and self._pins and not self._held:
            self._keys.deinit()
            slept = _sleep_until_low(self._pins)
            self._keys = keypad.Keys(
                self._pins,
                value_when_pressed=False,
                interval=SCAN_SECONDS,
                debounce_threshold=SCANS,
            )
            self._reset(_WAKING_MS)
            if slept:
                return
        while not (self._read_event() and self._event.pressed):
            if stick and stick.poll() and stick.changes.pop()[1]:
                break
            time.sleep(_DOZE_SECONDS)
        self._reset(_WAKING_MS)

    def _read_event(self) -> bool:
        """Takes the next change from the queue into `_event`. Returns whether there was one."""
        # If a scan adds to keypad's queue during a read, the queue lags by one event ever after.
        # Ctrl-C can arrive as any call returns, and USB is dead for as long as interrupts are off.
        try:
            microcontroller.disable_interrupts()
            return self._events.get_into(self._event)
        finally:
            microcontroller.enable_interrupts()

    def _reset(self, duration: int = _RESTART_MS) -> None:
        """Drops waiting presses. One that is down now, or comes within `duration`, does nothing."""
        self._deaf_ms = duration
        # When each button that is down went down; and one that has been down since the start.
        self._held: dict[str, int] = {}
        self.held_since_start: str | None = None
        self._direction = None
        self._b_pending = False
        self._reset_at = ticks_ms()
        if self._stick:
            self._stick.changes.clear()
        self._events = self._keys.events
        # These race with the scan just as a read does.
        try:
            microcontroller.disable_interrupts()
            self._events.clear()
            self._keys.reset()
        finally:
            microcontroller.enable_interrupts()

    def _on_edge(self, name: str, pressed: bool, at: int) -> Action | None:
        """Notes that a button has gone down or up. Returns the action that this makes, if any."""
        if not pressed:
            return self._on_release(name, at)
        self._held[name] = at
        if ms_between(self._reset_at, at) < self._deaf_ms:
            if self._reset_at == self._first_reset_at:
                self.held_since_start = name
            return None
        if name == "b":
            # Only its release tells a tap from a hold.
            self._b_pending = True
            return None
        if name != "a":
            if self._direction and ms_between(self._held[self._direction], at) < _DIAGONAL_MS:
                return None
            self._direction = name
        return Action(name, at)

    def _on_release(self, name: str, at: int) -> Action | None:
        pressed_at = self._held.pop(name, at)
        if name == self.held_since_start:
            self.held_since_start = None
        if name == self._direction:
            self._direction = None
        if name != "b" or not self._b_pending:
            return None
        self._b_pending = False
        return Action("b", pressed_at, held=ms_between(pressed_at, at) >= _HOLD_B_MS)


def _sleep_until_low(pins: list[microcontroller.Pin]) -> bool:
    """Sleeps lightly until one of these free pins is low. Returns False if they cannot wake it."""
    try:
        import alarm

        alarms = [alarm.pin.PinAlarm(pin, value=False, pull=True) for pin in pins]
        alarm.light_sleep_until_alarms(*alarms)
    except (ImportError, OSError, RuntimeError, ValueError):
        return False
    return True
