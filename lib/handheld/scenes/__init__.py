"""What a press means. This file says what every scene is given, and what is asked of it.

A scene imports the next one where it opens it, so that only what is used takes time and memory.
"""

from __future__ import annotations

from array import array

from micropython import const

from handheld.common import SLEEP_MS, Action

BACK = "back"
HOME = "home"

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import TypeAlias

    from displayio import Group

    from engine.session import Session
    from handheld.hardware.buttons import Buttons
    from handheld.hardware.speaker import Speaker
    from handheld.view.stage import Stage

    # Stay (None), open a `Scene` over this one, go BACK one scene, go HOME to the game,
    # or go home and play an `Action` there.
    Outcome: TypeAlias = "Scene | Action | str | None"


class Context:
    """What every scene is built from."""

    def __init__(
        self, session: Session, stage: Stage, buttons: Buttons, speaker: Speaker | None
    ) -> None:
        self.session = session
        self.stage = stage
        self.layout = stage.layout
        self.buttons = buttons
        self.speaker = speaker

    def may_have(self, button: str) -> bool:
        """Whether the wiring has A or B. A board file declares both, soldered or not."""
        return button in self.buttons.labels

    def has(self, button: str) -> bool:
        """Whether A or B is known to be there, because it has been pressed."""
        return self.may_have(button) and self.session.preferences.noted("has_" + button) == 1

    def label(self, button: str) -> str:
        """What is printed on A or B on this handheld."""
        return self.buttons.labels.get(button, "")


class Scene:
    # Whether it has more to do at once. A busy scene keeps the device awake.
    busy = False
    # How long the screen stays on after a press.
    awake_ms = SLEEP_MS
    is_lock = False
    # The buttons whose tap is repeated for as long as they stay down.
    repeats: tuple[str, ...] = ()

    def __init__(self, context: Context) -> None:
        self.context = context
        # What is on the screen. It is the game, unless the scene has a picture of its own.
        self.group: Group = context.stage.group

    def enter(self) -> None:
        """Called whenever it comes to the front."""

    def leave(self) -> None:
        """Called whenever another scene opens over it."""

    def handle(self, action: Action) -> Outcome:
        return None

    def update(self) -> Outcome:
        """Called before each refresh."""
        return None
