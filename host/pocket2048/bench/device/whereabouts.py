"""Prints the scene on top and its chosen row, for a `Player` on the laptop."""

from handheld.stack import Stack

_follow = Stack.follow


def follow(self: Stack, outcome: object) -> None:
    _follow(self, outcome)  # type: ignore[arg-type]
    print("At", type(self.top).__name__, getattr(self.top, "chosen_text", ""))


Stack.follow = follow  # type: ignore[method-assign]
