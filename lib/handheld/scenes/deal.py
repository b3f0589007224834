"""Numbered deals: the menu of them, and the choice of a number, a digit at a time."""

import os

from micropython import const

from engine.slot import LAST_DEAL
from handheld.common import Action
from handheld.scenes import BACK, HOME, Context, Outcome, Scene
from handheld.scenes.listing import Listing
from handheld.view import BUTTON, CAPITALS, DIGITS, ICONS, SOLID, THIN, wordings
from handheld.view.rows import Row, item
from handheld.view.splash import Splash

_DIGITS = const(4)


class DealMenu(Listing):
    """Each row is a number for the picker to start from."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, "Deal")

    def rows(self) -> list[Row]:
        slot = self.session.slot
        played = slot.earlier.deal_bests
        last = slot.deal or (played[0][0] if played else 0)
        random = int.from_bytes(os.urandom(3), "little") % LAST_DEAL + 1
        rows = [item("Random", ">", lambda: DealPicker(self.context, random))]
        if last:
            rows.append(item("Last played|Last", str(last), lambda: DealPicker(self.context, last)))
        rows.append(item("Pick a number|Number", ">", lambda: DealPicker(self.context, 1)))
        return rows


class DealPicker(Scene):
    """Up and down change a digit. A, or right from the last digit, starts the deal."""

    repeats = ("up", "down")

    def __init__(self, context: Context, number: int) -> None:
        super().__init__(context)
        self.splash = Splash(context.layout, "DEAL")
        self.group = self.splash.group
        self.records = context.session.slot.records()
        self.number = number
        self.index = _DIGITS - 1

    def enter(self) -> None:
        splash = self.splash
        best = self.records.best_of(self.number) if self.number else 0
        shorter = "|BEST ".join(wordings(best))
        splash.show_title(f"DEAL: YOUR BEST {best}|BEST {shorter}" if best else "DEAL")
        for index in range(_DIGITS):
            digit = self.number // _worth(index) % 10
            splash.show_tile(index, (DIGITS, digit), SOLID if index == self.index else THIN)
        a = BUTTON, self.context.label("a")
        right = ICONS, ">"
        play = CAPITALS, "PLAY"
        if self.context.has("a"):
            splash.show_footer([(ICONS, "#"), (CAPITALS, "CHOOSE"), a, play], [a, play])
        elif self.context.label("a"):
            splash.show_footer([a, (CAPITALS, "OR"), right, play], [right, play])
        else:
            splash.show_footer([right, play])

    def leave(self) -> None:
        self.splash.clear()

    def handle(self, action: Action) -> Outcome:
        name = action.name
        worth = _worth(self.index)
        if name == "b" or (name == "left" and self.index == 0):
            return BACK
        if name == "a" or (name == "right" and worth == 1):
            return start_deal(self.context, self.number) if self.number else None
        if name in ("left", "right"):
            self.index += 1 if name == "right" else -1
        else:
            old = self.number // worth % 10
            new = (old + 1) % 10 if name == "up" else (old - 1) % 10
            self.number += (new - old) * worth
        self.enter()
        return None


def start_deal(context: Context, number: int) -> Outcome:
    """Asks first, if that would discard a game."""
    session = context.session
    if not session.slot.begun:
        session.new_game(number)
        return HOME
    from handheld.scenes.question import Question

    text = f"Start deal {number}?|Deal {number}?"
    return Question(context, text, lambda: session.new_game(number), session.slot.game.over)


def _worth(index: int) -> int:
    worth: int = 10 ** (_DIGITS - 1 - index)
    return worth
