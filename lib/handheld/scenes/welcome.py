"""The name and the controls, until the first press. That press is played."""

from __future__ import annotations

from handheld.base import Action
from handheld.scenes import HOME, Scene
from handheld.scenes.controls import controls
from handheld.view.title import title_page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from handheld.scenes import Outcome


class Welcome(Scene):
    def __init__(
        self, screen_size: tuple[int, int], buttons: list[str], seen: Callable[[], None]
    ) -> None:
        lines = controls(buttons)
        if len(lines) > 4:
            lines[1:3] = [f"{lines[1]}  {lines[2]}"]
        self.group, self._seen = title_page(screen_size, lines), seen

    def handle(self, action: Action) -> Outcome:
        self._seen()
        # There is nothing to undo yet.
        return HOME if action.name == "a" else action
