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
    """One of its rows discards something. That takes A or a long hold, which no taps can give."""

    wraps = False
    # The place of that row, and what it does.
    careful_at: int
    on_yes: "Callable[[], None]"
    # When right last went down on that row, and how far the hold has got.
    pressed_at: int | None = None
    percent = 0

    def careful_row(self, text: str, advice: str) -> Row:
        return item(text, advice, self.agree, self.percent or None)

    def advice(self) -> str:
        """How to choose the row. Until A has been seen, that includes the way without it."""
        a = self.context.label("a")
        if self.context.has("a"):
            return f"press {a}|{a}"
        if self.pressed_at is not None:
            return "keep holding|hold >|hold>"
        if a:
            return f"{a} or hold >|{a}/hold >|{a}/hold>|hold>"
        return "hold right|hold >|hold>"

    def handle(self, action: Action) -> Outcome:
        if action.name != "right" or self.selected != self.careful_at:
            return super().handle(action)
        self.pressed_at = action.at
        self.enter()
        return None

    def hold(self, action: Action) -> Outcome:
        # A hold that began in the scene before was not meant for this row.
        is_meant = action.at == self.pressed_at and self.selected == self.careful_at
        return self.agree() if is_meant else None

    def update(self) -> Outcome:
        percent = 0
        if self.selected == self.careful_at and self.pressed_at is not None:
            percent = min(100, self.context.buttons.ms_down("right") * 100 // HOLD_MS)
        if percent != self.percent:
            self.percent = percent
            self.enter()
        return super().update()

    def agree(self) -> Outcome:
        self.on_yes()
        return HOME


class Question(CarefulListing):
    careful_at = 1

    def __init__(
        self, context: Context, text: str, on_yes: "Callable[[], None]", likely: bool = False
    ) -> None:
        super().__init__(context, text)
        self.on_yes = on_yes
        if likely:
            self.selected = self.careful_at

    def rows(self) -> list[Row]:
        return [item("No", "", lambda: HOME), self.careful_row("Yes", self.advice())]
