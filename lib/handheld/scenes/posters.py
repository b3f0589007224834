"""The scenes that are a row of large tiles: the welcome and the button test."""

from __future__ import annotations

from micropython import const

from handheld.base import Action, ms_since, ticks_ms
from handheld.scenes import HOME, Context, Scene
from handheld.view.art import ARROWS
from handheld.view.poster import Poster
from handheld.view.theme import SOLID, THIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from handheld.scenes import Outcome

# The welcome repeats: two 2s appear, slide, join into a 4, and make way for the name.
_SLIDE_AT = const(600)
_JOIN_AT = const(900)
_NAME_AT = const(1700)
_ROUND_MS = const(4800)
# It then stands still, so that the screen can dim.
_ROUNDS = const(6)
# Leaving the button test takes no button, because any of them may be the faulty one.
_LEAVE_MS = const(5000)


class Welcome(Scene):
    """Shows the rule and the controls until the first press. That press is played."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._poster = Poster(context.layout, "P O C K E T")
        self.group = self._poster.group
        self._started = ticks_ms()
        self._controls = [("#", "SLIDE")]
        if context.may_have("a"):
            self._controls.append(("a", "UNDO"))
        if context.may_have("b"):
            self._controls.append(("b", "MENU"))
        # B may be declared and never soldered, so the other way to the menu is always told.
        self._controls.append(("#", "HOLD FOR MENU|HOLD: MENU"))

    def handle(self, action: Action) -> Outcome:
        self.context.session.note_welcome()
        # There is nothing to undo yet.
        return HOME if action.name == "a" else action

    def update(self) -> Outcome:
        poster, elapsed = self._poster, min(ms_since(self._started), _ROUNDS * _ROUND_MS - 1)
        turn, age = divmod(elapsed, _ROUND_MS)
        self.busy = _SLIDE_AT - 100 < age < _JOIN_AT
        faces: tuple[int | None, ...] = (2, 0, 4, 8)
        if age < _NAME_AT:
            faces = (2, None, None, 2) if age < _JOIN_AT else (4, None, None, None)
        travelled = 3 * poster.pitch * max(0, age - _SLIDE_AT) // (_JOIN_AT - _SLIDE_AT)
        for index, face in enumerate(faces):
            rank = SOLID + 2 * index if age >= _NAME_AT else SOLID if face == 4 else THIN
            shift = -travelled if index and age < _JOIN_AT else 0
            poster.show_tile(index, face, min(rank, 10), shift)
        poster.show_footer(self._controls, turn)
        return None


class ButtonTest(Scene):
    """Lights a tile for each button that is down, for checking the wiring."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._names = context.buttons.names()
        self._poster = Poster(context.layout, "BUTTON TEST", len(self._names))
        self._poster.show_footer([("", "WAIT 5 S TO LEAVE|ENDS IN 5 S")])
        self.group = self._poster.group
        self._shown: list[str] | None = None
        self._changed_at = ticks_ms()

    def update(self) -> Outcome:
        down = self.context.buttons.down()
        if down != self._shown:
            self._shown = down
            self._changed_at = ticks_ms()
            print("Buttons down:", " ".join(down) or "none")
            for index, name in enumerate(self._names):
                rank = SOLID if name in down else THIN
                self._poster.show_tile(index, ARROWS.get(name, name.upper()), rank)
        return HOME if ms_since(self._changed_at) > _LEAVE_MS else None
