"""An analog thumbstick, read as four buttons of which one at a time can be down."""

import analogio
from micropython import const

from handheld.common import ms_since, ticks_ms

_MIDDLE = const(32768)
# Distances from the centre. The gap between them swallows jitter.
_PUSHED = const(16000)
_RELEASED = const(9000)
# A stick that is let go swings past the centre for less than this.
_SPRING_MS = const(60)
_HORIZONTAL = const(("left", "right"))
_VERTICAL = const(("up", "down"))


class Stick:
    """Turns a thumbstick's two voltages into presses and releases, which wait in `changes`."""

    def __init__(self, inputs: list[analogio.AnalogIn], invert: str) -> None:
        self._signs = [-1 if invert in (axis, "both") else 1 for axis in "xy"]
        self._inputs = inputs
        resting = [sum(each.value for _ in range(8)) // 8 for each in self._inputs]
        # A stick that is being pushed says nothing about its centre.
        self._centres = [at if abs(at - _MIDDLE) < _PUSHED else _MIDDLE for at in resting]
        # Name, whether it went down, and when. Oldest first.
        self.changes: list[tuple[str, bool, int]] = []
        self._pushed: str | None = None
        self._last_pushed = ""
        self._released_at = ticks_ms()

    def poll(self) -> bool:
        """Reads the stick, and returns whether there are changes to take."""
        x, y = self._offset(0), self._offset(1)
        if abs(y) > abs(x):
            axis, offset = _VERTICAL, y
        else:
            axis, offset = _HORIZONTAL, x
        name = axis[1] if offset > 0 else axis[0]
        if self._pushed:
            # A quick flick to the other side can pass the centre between two polls.
            if abs(offset) < _RELEASED or (name != self._pushed and self._pushed in axis):
                self._released_at = ticks_ms()
                self.changes.append((self._pushed, False, self._released_at))
                self._last_pushed = self._pushed
                self._pushed = None
        elif abs(offset) >= _PUSHED:
            springing = self._last_pushed in axis and ms_since(self._released_at) < _SPRING_MS
            if not springing:
                self._pushed = name
                self.changes.append((name, True, ticks_ms()))
        return bool(self.changes)

    def _offset(self, axis: int) -> int:
        return (self._inputs[axis].value - self._centres[axis]) * self._signs[axis]
