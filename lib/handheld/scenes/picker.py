"""Chooses the number of a deal, a digit at a time."""

from __future__ import annotations

from micropython import const

from engine.slot import LAST_DEAL
from handheld.common import Action
from handheld.scenes import BACK, HOME, Context, Scene
from handheld.view import BUTTON, CAPITALS, DIGITS, ICONS, SOLID, THIN, wordings
from handheld.view.splash import Splash

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from handheld.scenes import Outcome

_DIGITS = len(str(LAST_DEAL))


def start_deal(context: Context, number: int) -> Outcome:
    """Asks first, if that would discard a game."""
    session = context.session
    if not session.slot.begun:
        session.new_game(number)
        return HOME
    from handheld.scenes.question import Question

    text = f"Start deal {number}?|Deal {number}?"
    return Question(context, text, lambda: session.new_game(number), session.slot.game.over)


class DealPicker(Scene):
    """Up and down change a digit. A, or right from the last digit, starts the deal."""

    repeats = ("up", "down")

    def __init__(self, context: Context, number: int) -> None:
        super().__init__(context)
        self.splash = Splash(context.layout, "DEAL")
        self.group = self.splash.group
        self._records = context.session.slot.records()
        self.number = number
        self._place = _DIGITS - 1

    def enter(self) -> None:
        splash = self.splash
        best = self._records.best_of(self.number) if self.number else 0
        shorter = "|BEST ".join(wordings(best))
        splash.show_title(f"DEAL: YOUR BEST {best}|BEST {shorter}" if best else "DEAL")
        for place in range(_DIGITS):
            digit = self.number // _worth(place) % 10
            splash.show_tile(place, (DIGITS, digit), SOLID if place == self._place else THIN)
        a = BUTTON, self.context.label("a")
        right = ICONS, ">"
        play = CAPITALS, "PLAY"
        if self.context.has("a"):
            splash.show_footer([(ICONS, "#"), (CAPITALS, "CHOOSE"), a, play], [a, play])
        elif self.context.may_have("a"):
            splash.show_footer([a, (CAPITALS, "OR"), right, play], [right, play])
        else:
            splash.show_footer([right, play])

    def leave(self) -> None:
        self.splash.clear()

    def handle(self, action: Action) -> Outcome:
        name = action.name
        worth = _worth(self._place)
        if action.held and name != "b":
            return None
        if name == "b" or (name == "left" and self._place == 0):
            return BACK
        if name == "a" or (name == "right" and worth == 1):
            return start_deal(self.context, self.number) if self.number else None
        if name in ("left", "right"):
            self._place += 1 if name == "right" else -1
        else:
            old = self.number // worth % 10
            new = (old + 1) % 10 if name == "up" else (old - 1) % 10
            self.number += (new - old) * worth
        self.enter()
        return None


def _worth(place: int) -> int:
    worth: int = 10 ** (_DIGITS - 1 - place)
    return worth
