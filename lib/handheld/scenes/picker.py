"""The choice of a deal's number, a digit at a time."""

from engine.slot import LAST_DEAL
from handheld.common import Action
from handheld.scenes import BACK, HOME, Context, Outcome, Scene, link
from handheld.view import SOLID, THIN, button, capitals, digits, icon, wordings
from handheld.view.splash import Splash

_DIGIT_COUNT = len(str(LAST_DEAL))


class DealPicker(Scene):
    """Shows the number as tiles. Up and down turn a digit, and left and right choose which.

    A, or right from the last digit, starts the deal.
    """

    repeats = ("up", "down")

    def __init__(self, context: Context, number: int = 1) -> None:
        super().__init__(context)
        self._number = number
        self._selected = _DIGIT_COUNT - 1
        self._records = context.session.slot.records()
        self._splash = Splash(context.layout, "", _DIGIT_COUNT)
        self.group = self._splash.group

    def enter(self) -> None:
        splash = self._splash
        splash.show_title(self._title())
        for index in range(_DIGIT_COUNT):
            digit = self._number // _worth_of(index) % 10
            splash.show_tile(index, digits(digit), SOLID if index == self._selected else THIN)
        a = button(self.context.label("a"))
        right = icon(">")
        play = capitals("PLAY")
        if self.context.has("a"):
            splash.show_footer([icon("#"), capitals("CHOOSE"), a, play], [a, play])
        elif self.context.label("a"):
            splash.show_footer([a, capitals("OR"), right, play], [right, play])
        else:
            splash.show_footer([right, play])

    def place(self) -> tuple[int, int]:
        return self._number, self._selected

    def go_to(self, place: tuple[int, int]) -> None:
        self._number, self._selected = place

    def handle(self, action: Action) -> Outcome:
        name = action.name
        worth = _worth_of(self._selected)
        if name == "b" or (name == "left" and self._selected == 0):
            return BACK
        if name == "a" or (name == "right" and worth == 1):
            return self._start_deal() if self._number else None
        if name in ("left", "right"):
            self._selected += 1 if name == "right" else -1
        else:
            old = self._number // worth % 10
            new = (old + 1) % 10 if name == "up" else (old - 1) % 10
            self._number += (new - old) * worth
        self.enter()
        return None

    def _title(self) -> str:
        best = self._records.best_of(self._number) if self._number else 0
        shorter = "|BEST ".join(wordings(best))
        return f"DEAL: YOUR BEST {best}|BEST {shorter}" if best else "DEAL"

    def _start_deal(self) -> Outcome:
        """Starts the deal, asking first if that would discard a game."""
        session = self.session
        number = self._number
        if not session.slot.begun:
            session.new_game(number)
            return HOME
        return link("question", "before_deal", number)


def _worth_of(index: int) -> int:
    """What a 1 is worth in this digit, counted from the left."""
    worth: int = 10 ** (_DIGIT_COUNT - 1 - index)
    return worth
