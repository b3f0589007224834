"""Questions with two answers, such as the one before a new game."""

from micropython import const

from handheld.common import Action
from handheld.scenes import HOME, Context, Outcome
from handheld.scenes.careful import CarefulListing
from handheld.view.rows import Row, item

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable


class Question(CarefulListing):
    """Asks for one of two answers. The harmless one is selected, unless the other is `likely`."""

    def __init__(
        self,
        context: Context,
        text: str,
        on_yes: "Callable[[], Outcome]",
        likely: bool = False,
        after_no: Outcome = HOME,
        answers: tuple[str, str] = ("No", "Yes"),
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
    return Question(context, text, context.session.overwrite, answers=answers)


def before_deal(context: Context, number: int) -> Question:
    """Asks before a deal takes the place of the game."""
    session = context.session
    text = f"Start deal {number}?|Deal {number}?"
    return Question(context, text, lambda: session.new_game(number), session.slot.game.over)


def before_first_aid(context: Context, aid: str, action: Action) -> Question:
    """Asks before an undo or a hint stops a game from raising Best. `action` then goes ahead."""
    session = context.session

    def agree() -> Action:
        session.mark_aided()
        return Action(action.name, held=action.held)

    anyway = f"{aid} anyway|{aid}"
    if session.slot.game.over:
        return Question(context, "Your best game!|Best game!", agree, answers=("Leave it", anyway))
    text = "Beating your best!|Beating best!|Record game!"
    return Question(context, text, agree, answers=("Keep playing|Play on", anyway))
