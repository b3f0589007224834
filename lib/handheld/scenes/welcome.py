"""The welcome, on a handheld that has never been played."""

from micropython import const

from handheld.common import Action, ms_since, ticks_ms
from handheld.scenes import HOME, Context, Outcome, Scene
from handheld.view import (
    SOLID,
    THIN,
    button,
    capitals,
    digits,
    icon,
)
from handheld.view.splash import Splash

# In the welcome, two 2s appear, slide, join into a 4, and make way for the name.
_SLIDE_AT = const(600)
_JOIN_AT = const(900)
_NAME_AT = const(1700)
# Each digit of the name, and the rank whose look it has.
_NAME = const(((2, 5), (0, 7), (4, 9), (8, 10)))


class Welcome(Scene):
    """Shows the rule and the controls until the first press. That press is played."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._splash = Splash(context.layout, "P O C K E T")
        self.group = self._splash.group
        self._opened_at = ticks_ms()
        slide = [icon("#"), capitals("SLIDE")]
        undo = [button(context.label("a")), capitals("UNDO")] if context.label("a") else []
        if context.label("b"):
            menu = [button(context.label("b")), capitals("MENU")]
        else:
            menu = [icon("#"), capitals("HOLD FOR MENU|HOLD: MENU")]
        self._splash.show_footer(slide + undo + menu, undo + menu, slide + menu, menu)
        b = context.label("b")
        words = f"HOLD {b} FOR A HINT|HOLD {b}: HINT" if b else "THE MENU HAS HINTS|MENU: HINTS"
        layout = context.layout
        if layout.is_full_size:
            self._splash.show_note(words)
        elif b and not context.has("b"):
            # There is no room for both, and with no B this is the only way to the menu.
            self._splash.show_title(f"NO {b}? HOLD # FOR MENU|NO {b}? HOLD #")
        else:
            self._splash.show_title(words)

    def handle(self, action: Action) -> Outcome:
        self.session.finish_welcome()
        # There is nothing to undo yet.
        return HOME if action.name == "a" else action

    def update(self) -> Outcome:
        splash = self._splash
        age = ms_since(self._opened_at)
        self.busy = age < _NAME_AT
        if age < _JOIN_AT:
            travelled = 3 * splash.pitch * max(0, age - _SLIDE_AT) // (_JOIN_AT - _SLIDE_AT)
            splash.show_tile(0, digits(2), THIN)
            splash.show_tile(3, digits(2), THIN, -travelled)
        elif age < _NAME_AT:
            splash.show_tile(0, digits(4), SOLID)
            splash.show_tile(3, None)
        else:
            for index, (digit, rank) in enumerate(_NAME):
                splash.show_tile(index, digits(digit), rank)
        return None
