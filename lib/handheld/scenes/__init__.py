"""What a press means. This file says what every scene is given, and what is asked of it.

A scene opens the next one by a `link`, so that only what is used takes time and memory.
"""

from collections import namedtuple

from micropython import const

from engine.game import Turn
from engine.session import Session
from handheld.common import SLEEP_MS, Action, ms_since, ticks_ms
from handheld.view.stage import Stage

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeAlias

    from handheld.hardware.buttons import Buttons
    from handheld.hardware.speaker import Speaker

BACK = "back"
HOME = "home"
# A scene that is loaded only after the one that opens it has been closed, and so has its memory.
# `arguments` follow the context.
Link = namedtuple("Link", ("module", "class_name", "arguments"))
# Stay (None), open a `Scene` or a `Link` over this one, go BACK one scene, go HOME to the game, or
# go home and play an `Action` there.
Outcome: "TypeAlias" = "Scene | Link | Action | str | None"

_NOTICE_MS = const(2500)


def link(file_name: str, class_name: str, *arguments: object) -> Link:
    """A link to the scene that this class or function makes, in this file of scenes/."""
    return Link("handheld.scenes." + file_name, class_name, arguments)


def ask(text: str, on_yes: "Callable[[], Outcome]", likely: bool = False) -> Link:
    """A link to a question whose answers are No and Yes."""
    return link("question", "Question", text, on_yes, likely)


class Context:
    """What every scene is built from: the player's games, the stage, the screen and the buttons."""

    def __init__(
        self, session: Session, stage: Stage, buttons: "Buttons", speaker: "Speaker | None"
    ) -> None:
        self.session = session
        self.stage = stage
        self.layout = stage.layout
        self.buttons = buttons
        self.speaker = speaker

    def label(self, button: str) -> str:
        """What is printed on A or B, or "" if the wiring has no such button."""
        return self.buttons.label(button)

    def has(self, button: str) -> bool:
        """Whether A or B is known to be there. A board file declares both, soldered or not."""
        return bool(self.label(button) and self.session.preferences.remembered("has_" + button))

    def sound(self, turn: Turn) -> None:
        """Plays the tone for this turn's highest merge, if sound is on."""
        if turn.merges:
            self.play_tone(max(turn.after[cell] for cell in turn.merges))

    def play_tone(self, rank: int) -> None:
        """Plays the tone of a tile of this rank, if sound is on."""
        if self.speaker and self.session.preferences["sound"]:
            self.speaker.play(rank)


class Scene:
    """One screen, and what its buttons do. The stack calls the methods that return an outcome."""

    # Whether it has more to do at once. A busy scene keeps the device awake.
    busy = False
    # How long the screen stays on after a press.
    awake_ms = SLEEP_MS
    is_lock = False
    # The buttons whose tap is repeated for as long as they stay down.
    repeats: tuple[str, ...] = ()
    # The buttons whose tap comes only when they are let go, so that a hold is not a tap too.
    acts_on_release: tuple[str, ...] = ()
    # For the stack. See `settle_for`.
    settling_ms = 0
    settling_since = 0

    def __init__(self, context: Context) -> None:
        self.context = context
        self.session = context.session
        self.stage = context.stage
        # What is on the screen. It is the game, unless the scene has a picture of its own.
        self.group = context.stage.group

    def settle_for(self, duration: int) -> None:
        """Asks not to be given the presses that were already under way when something happened.

        A direction then counts only after this many milliseconds, and any press only after a pause.
        """
        self.settling_ms = duration
        self.settling_since = ticks_ms()

    def enter(self) -> None:
        """Called whenever it comes to the front."""

    def leave(self) -> None:
        """Called whenever another scene opens over it."""

    def place(self) -> "Any":
        """Where the player is in this scene, if the context and that are all that it needs.

        It is then closed when another opens over it, and built again on the way back. With
        None, it stays open and keeps its memory.
        """
        return None

    def go_to(self, place: "Any") -> None:
        """Called on the scene that has been built again, with what `place` returned."""

    def handle(self, action: Action) -> Outcome:
        """Answers a tap of any button, or B held."""
        return None

    def hold(self, action: Action) -> Outcome:
        """Answers a direction that is still down, a second after this scene took its tap."""
        return None

    def update(self) -> Outcome:
        """Draws what has changed. It is called before each refresh."""
        return None


class Notice(Scene):
    """A few words over the game. Any action takes them away, and is then played."""

    def __init__(self, context: Context, text: str) -> None:
        super().__init__(context)
        self._text = text

    def enter(self) -> None:
        from handheld.view.sentences import notice

        stage = self.stage
        stage.follow(self.session.slot)
        stage.cover(notice(stage.layout, stage.grid, self._text))
        self._shown_at = ticks_ms()

    def handle(self, action: Action) -> Outcome:
        return action

    def update(self) -> Outcome:
        return HOME if ms_since(self._shown_at) > _NOTICE_MS else None
