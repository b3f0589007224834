"""The scenes that are a row of large tiles: the welcome and the button test."""

from __future__ import annotations

from micropython import const

from engine.rules import DIRECTIONS
from handheld.common import Action, ms_since, ticks_ms
from handheld.scenes import HOME, Context, Scene
from handheld.view import ARROWS, BUTTON, CAPITALS, DIGITS, ICONS, SENTENCES, SOLID, THIN
from handheld.view.splash import Splash

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from handheld.scenes import Outcome

# In the welcome, two 2s appear, slide, join into a 4, and make way for the name.
_SLIDE_AT = const(600)
_JOIN_AT = const(900)
_NAME_AT = const(1700)
# Each digit of the name, and the rank whose look it has.
_NAME = ((2, SOLID), (0, 7), (4, 9), (8, 10))
# Leaving the button test takes no button, because any of them may be the faulty one.
_LEAVE_MS = const(5000)


class Welcome(Scene):
    """Shows the rule and the controls until the first press. That press is played."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.splash = Splash(context.layout, "P O C K E T")
        self.group = self.splash.group
        self._started = ticks_ms()
        slide = [(ICONS, "#"), (CAPITALS, "SLIDE")]
        undo = [(BUTTON, context.label("a")), (CAPITALS, "UNDO")] if context.may_have("a") else []
        if context.may_have("b"):
            menu = [(BUTTON, context.label("b")), (CAPITALS, "MENU")]
        else:
            menu = [(ICONS, "#"), (CAPITALS, "HOLD FOR MENU|HOLD: MENU")]
        self.splash.show_footer(slide + undo + menu, undo + menu, slide + menu, menu)

    def handle(self, action: Action) -> Outcome:
        self.context.session.note_welcome()
        # There is nothing to undo yet.
        return HOME if action.name == "a" else action

    def update(self) -> Outcome:
        splash = self.splash
        age = ms_since(self._started)
        self.busy = age < _NAME_AT
        if age < _JOIN_AT:
            travelled = 3 * splash.pitch * max(0, age - _SLIDE_AT) // (_JOIN_AT - _SLIDE_AT)
            splash.show_tile(0, (DIGITS, 2), THIN)
            splash.show_tile(3, (DIGITS, 2), THIN, -travelled)
        elif age < _NAME_AT:
            splash.show_tile(0, (DIGITS, 4), SOLID)
            splash.show_tile(3, None)
        else:
            for index, (digit, rank) in enumerate(_NAME):
                splash.show_tile(index, (DIGITS, digit), rank)
        return None


class ButtonTest(Scene):
    """Lights a tile for each button that is down, for checking the wiring."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._names = list(DIRECTIONS) + sorted(context.buttons.labels)
        self.splash = Splash(context.layout, "BUTTON TEST", len(self._names))
        self.splash.show_footer([(CAPITALS, "WAIT 5 S TO LEAVE|ENDS IN 5 S")])
        self.group = self.splash.group
        self.shown: list[str] | None = None
        self._changed_at = ticks_ms()

    def update(self) -> Outcome:
        down = sorted(self.context.buttons.held)
        if down != self.shown:
            self.shown = down
            self._changed_at = ticks_ms()
            print("Buttons down:", " ".join(down) or "none")
            for index, name in enumerate(self._names):
                rank = SOLID if name in down else THIN
                face = (
                    (ICONS, ARROWS[name])
                    if name in ARROWS
                    else (SENTENCES, self.context.label(name))
                )
                self.splash.show_tile(index, face, rank)
        return HOME if ms_since(self._changed_at) > _LEAVE_MS else None
