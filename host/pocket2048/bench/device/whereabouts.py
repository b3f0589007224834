"""Prints the scene on top and its chosen row, for a `Player` on the laptop."""

from handheld.stack import Stack

_follow = Stack.follow
_show = Stack._show


def report(stack: Stack) -> None:
    print("At", type(stack.top).__name__, getattr(stack.top, "chosen_text", ""))


def follow(self: Stack, outcome: object) -> None:
    _follow(self, outcome)  # type: ignore[arg-type]
    if outcome is None:
        report(self)


def show(self: Stack, scene: object) -> None:
    _show(self, scene)  # type: ignore[arg-type]
    report(self)


Stack.follow = follow  # type: ignore[method-assign]
Stack._show = show  # type: ignore[method-assign]
