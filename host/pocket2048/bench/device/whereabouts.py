"""Prints which scene is on top and which row is chosen, for a `Player` on the laptop to read."""

from handheld.stack import Stack

_follow = Stack.follow


def follow(self: Stack, outcome: object) -> None:
    _follow(self, outcome)  # type: ignore[arg-type]
    print("At", type(self.top).__name__, getattr(self.top, "chosen_text", ""))


Stack.follow = follow  # type: ignore[method-assign]
