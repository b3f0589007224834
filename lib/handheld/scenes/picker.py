"""The choice of a number, a digit at a time."""

from handheld.common import Action
from handheld.scenes import BACK, Context, Outcome, Scene
from handheld.view import (
    SOLID,
    THIN,
    button,
    capitals,
    digits,
    icon,
)
from handheld.view.splash import Splash


class Picker(Scene):
    """Shows a number as tiles. Up and down change a digit, and left and right choose which.

    A, or right from the last digit, starts with the number. A subclass says what that does.
    """

    repeats = ("up", "down")

    def __init__(self, context: Context, number: int, last: int) -> None:
        super().__init__(context)
        self.number = number
        self.last = last
        self._digit_count = len(str(last))
        self._selected = self._digit_count - 1
        self._splash = Splash(context.layout, "", self._digit_count)
        self.group = self._splash.group

    def heading(self) -> str:
        raise NotImplementedError

    def start(self) -> Outcome:
        raise NotImplementedError

    def enter(self) -> None:
        splash = self._splash
        splash.show_title(self.heading())
        for index in range(self._digit_count):
            digit = self.number // self._worth_of(index) % 10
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

    def leave(self) -> None:
        self._splash.clear()

    def handle(self, action: Action) -> Outcome:
        name = action.name
        worth = self._worth_of(self._selected)
        if name == "b" or (name == "left" and self._selected == 0):
            return BACK
        if name == "a" or (name == "right" and worth == 1):
            return self.start() if self.number else None
        if name in ("left", "right"):
            self._selected += 1 if name == "right" else -1
        else:
            old = self.number // worth % 10
            new = (old + 1) % 10 if name == "up" else (old - 1) % 10
            number = self.number + (new - old) * worth
            if number > self.last:
                number = self.last if name == "up" else max(0, self.number - worth)
            self.number = number
        self.enter()
        return None

    def _worth_of(self, index: int) -> int:
        """What a 1 is worth in this digit, counted from the left."""
        worth: int = 10 ** (self._digit_count - 1 - index)
        return worth
