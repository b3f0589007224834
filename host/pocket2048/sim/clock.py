"""Virtual time, and the thread in which the firmware's endless loop runs.

The firmware and its caller take turns, so a run is repeatable.
"""

import queue
import sys
import threading
import traceback
from collections.abc import Callable
from types import FrameType

from pocket2048 import UserError
from pocket2048.virtual.nvm import PowerCut

_STALL_SECONDS = 15
_firmware = threading.local()


class Stalled(UserError):
    pass


def current() -> "Clock":
    """The clock of the firmware that is asking."""
    clock: Clock = _firmware.clock
    return clock


class Clock:
    def __init__(self, program: Callable[[], None]) -> None:
        self.now = 0.0
        self.deadline = 0.0
        self.slept = 0.0
        self._program = program
        self._signal: type[BaseException] | None = None
        self._to_firmware: queue.SimpleQueue[None] = queue.SimpleQueue()
        self._to_caller: queue.SimpleQueue[None] = queue.SimpleQueue()
        self._ended = False
        self._failure: Exception | None = None
        self._thread = threading.Thread(target=self._main, daemon=True)
        self._thread.start()

    def frames(self) -> list[FrameType]:
        """The firmware's stack, innermost first."""
        top = sys._current_frames()[self._thread.ident or 0]
        return [frame for frame, _ in traceback.walk_stack(top)]

    def run_until(self, deadline: float) -> None:
        self.deadline = deadline
        if self._ended:
            return
        self._to_firmware.put(None)
        self._await_turn()
        if self._failure:
            raise self._failure

    def interrupt(self, signal: type[BaseException]) -> None:
        """Raises `signal` inside the firmware."""
        self._signal = signal
        self.run_until(self.deadline)

    def lose_power(self) -> None:
        """From inside the firmware: its `finally` blocks must not reach the hardware."""
        self._signal = PowerCut

    def spend(self, milliseconds: float) -> None:
        """Time passes, but the firmware keeps its turn, so that a frame is never half drawn."""
        self.now += milliseconds

    def wait(self, milliseconds: float = 0) -> None:
        """Time passes, and the caller gets its turn once the deadline is behind."""
        if threading.current_thread() is not self._thread:
            return  # the caller is using the firmware's objects, and time stands still for it
        self.now += milliseconds
        while self.now > self.deadline and not self._signal:
            self._to_caller.put(None)
            self._to_firmware.get()
        if signal := self._signal:
            self._signal = PowerCut if signal is PowerCut else None
            raise signal

    def _await_turn(self) -> None:
        while True:
            seen = self.now
            try:
                return self._to_caller.get(timeout=_STALL_SECONDS)
            except queue.Empty:
                if self.now == seen:
                    self._ended = True
                    raise Stalled("The firmware is in a loop that never sleeps.") from None

    def _main(self) -> None:
        _firmware.clock = self
        self._to_firmware.get()
        try:
            self._program()
        except PowerCut:
            pass
        except Exception as failure:
            self._failure = failure
        finally:
            self._ended = True
            self._to_caller.put(None)
