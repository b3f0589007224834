"""Lists in which a row discards something."""

from micropython import const

from handheld.common import HOLD_MS, Action
from handheld.scenes import HOME, Outcome
from handheld.scenes.listing import Listing
from handheld.view.rows import Row, item

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable


class CarefulListing(Listing):
    """A list in which some rows discard something.

    Those take A, or a long hold of right, so that no run of taps can choose them.
    """

    wraps = False
    # By its place, what each of those rows does. It then goes home, unless it returns an outcome.
    choices: "dict[int, Callable[[], Outcome]]"
    # Whether right has gone down on the selected row, and how far its hold has got.
    was_right_pressed = False
    _percent = 0

    def careful_row(self, index: int, text: str) -> Row:
        """One of those rows. It says how to choose it only while it is selected."""
        if index != self.selected:
            return item(text, "", self._agree)
        return item(text, self.advice(), self._agree, self._percent or None)

    def advice(self) -> str:
        """How to choose a careful row. Until A has been seen, it includes the way without A."""
        a = self.context.label("a")
        if self.context.has("a"):
            return f"press {a}|{a}"
        if self.was_right_pressed:
            return "keep holding|hold >|hold>"
        if a:
            return f"{a} or hold >|{a}/hold >|{a}/hold>|hold>"
        return "hold right|hold >|hold>"

    def handle(self, action: Action) -> Outcome:
        if action.name != "right" or self.selected not in self.choices:
            return super().handle(action)
        self.was_right_pressed = True
        self.enter()
        return None

    def step(self, step: int, wrap: bool) -> None:
        super().step(step, wrap)
        self.was_right_pressed = False
        self.enter()

    def hold(self, action: Action) -> Outcome:
        return self._agree() if action.name == "right" and self.was_right_pressed else None

    def update(self) -> Outcome:
        percent = 0
        if self.was_right_pressed:
            percent = min(100, self.context.buttons.ms_down("right") * 100 // HOLD_MS)
        if percent != self._percent:
            self._percent = percent
            self.enter()
        return super().update()

    def _agree(self) -> Outcome:
        return self.choices[self.selected]() or HOME
