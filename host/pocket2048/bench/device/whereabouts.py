"""Prints the scene on top, its chosen row and the free heap, for a `Player` on the laptop.

At the console, "!" makes the game crash, and any other key counts the names that still fit.
"""

import gc
import sys

import supervisor

from handheld.idle import Idle
from handheld.stack import Stack

_follow = Stack.follow
_collect = Idle.collect


def follow(self: Stack, outcome: object) -> None:
    _follow(self, outcome)  # type: ignore[arg-type]
    print("At", type(self.top).__name__, getattr(self.top, "chosen_text", ""))


def collect(self: Idle) -> None:
    _collect(self)
    free = gc.mem_free()  # type: ignore[attr-defined]
    print("Free", free)
    if supervisor.runtime.serial_bytes_available:
        if sys.stdin.read(1) == "!":
            raise ZeroDivisionError
        for count in range(1000):
            # The table grows by 9 KB in one piece, if there is such a piece.
            try:
                hasattr(gc, str(1000 + count))
            except MemoryError:
                break
            gc.collect()
            if gc.mem_free() < free - 7000:  # type: ignore[attr-defined]
                break
        print("Room", count)
        raise SystemExit


Stack.follow = follow  # type: ignore[method-assign]
Idle.collect = collect  # type: ignore[method-assign]
