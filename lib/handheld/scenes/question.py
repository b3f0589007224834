"""Lists in which a row discards something, such as the question before a new game."""

from micropython import const

from handheld.common import HOLD_MS, Action
from handheld.scenes import HOME, Context, Outcome
from handheld.scenes.listing import Listing
from handheld.view.rows import Row, item

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable


class CarefulListing(Listing):
    """Some of its rows discard something. They take A or a long hold, which no taps can give."""

    wraps = False
    # By its place, what each of those rows does. It then goes home, unless it returns an outcome.
    choices: "dict[int, Callable[[], Outcome]]"
    # When right last went down on the selected row, and how far the hold has got.
    pressed_at: int | None = None
    percent = 0

    def careful_row(self, index: int, text: str) -> Row:
        """Only the selected row says how to choose it, since A would choose no other."""
        if index != self.selected:
            return item(text, "", self.agree)
        return item(text, self.advice(), self.agree, self.percent or None)

    def advice(self) -> str:
        """Until A has been seen, it includes the way without A."""
        a = self.context.label("a")
        if self.context.has("a"):
            return f"press {a}|{a}"
        if self.pressed_at is not None:
            return "keep holding|hold >|hold>"
        if a:
            return f"{a} or hold >|{a}/hold >|{a}/hold>|hold>"
        return "hold right|hold >|hold>"

    def handle(self, action: Action) -> Outcome:
        if action.name != "right" or self.selected not in self.choices:
            return super().handle(action)
        self.pressed_at = action.at
        self.enter()
        return None

    def step(self, step: int, wrap: bool) -> None:
        super().step(step, wrap)
        self.pressed_at = None
        self.enter()

    def hold(self, action: Action) -> Outcome:
        # A hold that began in the scene before was not meant for this row.
        return self.agree() if action.at == self.pressed_at else None

    def update(self) -> Outcome:
        percent = 0
        if self.pressed_at is not None:
            percent = min(100, self.context.buttons.ms_down("right") * 100 // HOLD_MS)
        if percent != self.percent:
            self.percent = percent
            self.enter()
        return super().update()

    def agree(self) -> Outcome:
        return self.choices[self.selected]() or HOME


class Question(CarefulListing):
    def __init__(
        self, context: Context, text: str, on_yes: "Callable[[], Outcome]", likely: bool = False
    ) -> None:
        super().__init__(context, text)
        self.choices = {1: on_yes}
        if likely:
            self.selected = 1

    def rows(self) -> list[Row]:
        return [item("No", "", lambda: HOME), self.careful_row(1, "Yes")]
