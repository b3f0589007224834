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
    """Up and down change a digit. A, or right from the last digit, starts with the number."""

    repeats = ("up", "down")

    def __init__(self, context: Context, number: int, last: int) -> None:
        super().__init__(context)
        self.number = number
        self.last = last
        self.count = len(str(last))
        self.index = self.count - 1
        self.splash = Splash(context.layout, "", self.count)
        self.group = self.splash.group

    def heading(self) -> str:
        raise NotImplementedError

    def start(self) -> Outcome:
        raise NotImplementedError

    def enter(self) -> None:
        splash = self.splash
        splash.show_title(self.heading())
        for index in range(self.count):
            digit = self.number // self.worth(index) % 10
            splash.show_tile(index, digits(digit), SOLID if index == self.index else THIN)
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
        self.splash.clear()

    def handle(self, action: Action) -> Outcome:
        name = action.name
        worth = self.worth(self.index)
        if name == "b" or (name == "left" and self.index == 0):
            return BACK
        if name == "a" or (name == "right" and worth == 1):
            return self.start() if self.number else None
        if name in ("left", "right"):
            self.index += 1 if name == "right" else -1
        else:
            old = self.number // worth % 10
            new = (old + 1) % 10 if name == "up" else (old - 1) % 10
            number = self.number + (new - old) * worth
            if number > self.last:
                number = self.last if name == "up" else max(0, self.number - worth)
            self.number = number
        self.enter()
        return None

    def worth(self, index: int) -> int:
        worth: int = 10 ** (self.count - 1 - index)
        return worth
