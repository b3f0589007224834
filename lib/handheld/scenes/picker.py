"""Chooses the number of a deal, a digit at a time."""

from __future__ import annotations

from micropython import const

from engine.slot import LAST_DEAL
from handheld.common import Action
from handheld.scenes import BACK, HOME, Context, Scene
from handheld.view.poster import Poster
from handheld.view.theme import SOLID, THIN, wordings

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
        self._poster = Poster(context.layout, "DEAL")
        self.group = self._poster.group
        self._records = context.session.slot.records()
        self.number = number
        self._place = _DIGITS - 1

    def enter(self) -> None:
        poster = self._poster
        best = self._records.best_of(self.number) if self.number else 0
        shorter = "|BEST ".join(wordings(best))
        poster.show_caption(f"DEAL: YOUR BEST {best}|BEST {shorter}" if best else "DEAL")
        for place in range(_DIGITS):
            digit = self.number // _worth(place) % 10
            poster.show_tile(place, digit, SOLID if place == self._place else THIN)
        a = self.context.label("a")
        if self.context.has("a"):
            poster.show_footer([("#", "CHOOSE"), (a, "PLAY")], [(a, "PLAY")])
        elif self.context.may_have("a"):
            poster.show_footer([(a, "OR"), (">", "PLAY")], [(">", "PLAY")])
        else:
            poster.show_footer([(">", "PLAY")])

    def leave(self) -> None:
        self._poster.clear()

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
