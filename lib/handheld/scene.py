"""What the main loop asks of a scene and of an animation. Only type checkers read this file."""

from collections.abc import Callable
from typing import Protocol

import displayio

from engine import Turn
from handheld.app import App

Animate = Callable[[App, str, Turn], None]


class Scene(Protocol):
    group: displayio.Group

    def handle(self, action: str) -> None: ...

    def update(self) -> bool:
        """Draws. Returns whether it wants another frame soon."""
