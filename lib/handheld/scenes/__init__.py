"""What a press means: one scene to a file. This is what the main loop asks of each."""

from __future__ import annotations

import displayio

from handheld.base import Action

BACK = "back"
HOME = "home"

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeAlias

    # Stay, open a scene, go BACK one, go HOME to the game, or go home and play an action there.
    Outcome: TypeAlias = "Scene | Action | str | None"


class Scene:
    group: displayio.Group
    # Whether it has more to do at once. A busy scene keeps the device awake.
    busy = False

    def enter(self) -> None:
        """Called whenever it comes to the front."""

    def handle(self, action: Action) -> Outcome:
        return None

    def update(self) -> Outcome:
        """Called before each refresh."""
        return None


class Interlude(Scene):
    """Lets a frame pass before the next scene, so that the last one's code can be freed for it."""

    busy = True

    def __init__(self, group: displayio.Group, make_next: Callable[[], Scene]) -> None:
        self.group, self._make_next = group, make_next
        self._updates = 0

    def update(self) -> Outcome:
        self._updates += 1
        if self._updates == 2:
            return self._make_next()
        return HOME if self._updates > 2 else None
