"""Chooses a numbered deal, a digit at a time."""

from __future__ import annotations

from engine.slot import LAST_DEAL
from handheld.base import Action
from handheld.scenes import BACK, HOME, Context, Scene
from handheld.scenes.listing import Question
from handheld.view.poster import Poster
from handheld.view.theme import SOLID, THIN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from handheld.scenes import Outcome

_DIGITS = len(str(LAST_DEAL))


class DealPicker(Scene):
    """Up and down change a digit. A, or right from the last digit, starts the deal."""

    repeats = ("up", "down")

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._poster = Poster(context.layout, "DEAL")
        self.group = self._poster.group
        if context.may_have("a"):
            self._poster.show_footer([("#", "CHOOSE"), ("a", "PLAY")], 1)
        else:
            self._poster.show_footer([(">", "PLAY")])
        self._records = context.session.slot.records()
        played = self._records.deal_bests
        self._number = context.session.slot.deal or (played[0][0] if played else 1)
        self._place = _DIGITS - 1

    def enter(self) -> None:
        best = self._records.best_of(self._number) if self._number else 0
        self._poster.show_caption(f"DEAL: YOUR BEST {best}|BEST {best}" if best else "DEAL")
        for place in range(_DIGITS):
            digit = self._number // _worth(place) % 10
            self._poster.show_tile(place, digit, SOLID if place == self._place else THIN)

    def handle(self, action: Action) -> Outcome:
        name, worth = action.name, _worth(self._place)
        if name == "b" or (name == "left" and not self._place and not action.held):
            return BACK
        if action.held:
            return None
        if name == "a" or (name == "right" and worth == 1):
            return self._ask() if self._number else None
        if name in ("left", "right"):
            self._place += 1 if name == "right" else -1
        else:
            digit = self._number // worth % 10
            self._number += ((digit + (1 if name == "up" else -1)) % 10 - digit) * worth
        self.enter()
        return None

    def _ask(self) -> Outcome:
        session, number = self.context.session, self._number
        if not session.slot.begun:
            session.new_game(number)
            return HOME
        text = f"Start deal {number}?|Deal {number}?"
        lost = session.slot.game.over
        return Question(self.context, text, lambda: session.new_game(number), lost)


def _worth(place: int) -> int:
    worth: int = 10 ** (_DIGITS - 1 - place)
    return worth
