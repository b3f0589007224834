"""Prints the scene on top, its chosen row and the free heap, for a `Player` on the laptop."""

import gc

from handheld.idle import Idle
from handheld.stack import Stack

_follow = Stack.follow
_collect = Idle.collect


def follow(self: Stack, outcome: object) -> None:
    _follow(self, outcome)  # type: ignore[arg-type]
    print("At", type(self.top).__name__, getattr(self.top, "chosen_text", ""))


def collect(self: Idle) -> None:
    _collect(self)
    print("Free", gc.mem_free())  # type: ignore[attr-defined]


Stack.follow = follow  # type: ignore[method-assign]
Idle.collect = collect  # type: ignore[method-assign]
