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


class Question(CarefulListing):
    """Asks for one of two answers. The harmless one is selected, unless the other is `likely`."""

    def __init__(
        self,
        context: Context,
        text: str,
        on_yes: "Callable[[], Outcome]",
        answers: tuple[str, str] = ("No", "Yes"),
        likely: bool = False,
        after_no: Outcome = HOME,
    ) -> None:
        super().__init__(context, text)
        self.choices = {1: on_yes}
        self._answers = answers
        self._after_no = after_no
        if likely:
            self.selected = 1

    def rows(self) -> list[Row]:
        no, yes = self._answers
        return [item(no, "", lambda: self._after_no), self.careful_row(1, yes)]


def about_foreign_data(context: Context) -> Question:
    """Asks whether games may be saved over what another program has left in nvm."""
    text = "Another app's data|Other data"
    answers = "Keep it, don't save|Keep it", "Erase it, save|Erase it|Erase"
    return Question(context, text, context.session.overwrite, answers)


def before_first_aid(context: Context, aid: str, action: Action) -> Question:
    """Asks before an undo or a hint stops a game from raising Best. `action` then goes ahead."""
    session = context.session

    def agree() -> Action:
        session.mark_aided()
        return Action(action.name, held=action.held)

    anyway = f"{aid} anyway|{aid}"
    if session.slot.game.over:
        return Question(context, "Your best game!|Best game!", agree, ("Leave it", anyway))
    text = "Beating your best!|Beating best!|Record game!"
    return Question(context, text, agree, ("Keep playing|Play on", anyway))
