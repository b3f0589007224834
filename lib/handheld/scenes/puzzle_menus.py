"""The choice of a puzzle, and a puzzle's menu on a handheld with no B."""

from micropython import const

from handheld.scenes import BACK, HOME, Context, Outcome
from handheld.scenes.listing import Listing
from handheld.scenes.picker import Picker
from handheld.view.rows import Row, item

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence


class PuzzlePicker(Picker):
    """It starts at the first that is unsolved, and goes no higher."""

    def __init__(self, context: Context, open_puzzle: "Callable[[int], Outcome]") -> None:
        number = context.session.preferences.remembered("puzzles") + 1
        super().__init__(context, number, number)
        self.open_puzzle = open_puzzle

    def heading(self) -> str:
        return "NEXT PUZZLE|PUZZLE" if self.number == self.last else "SOLVED PUZZLE|SOLVED"

    def start(self) -> Outcome:
        return self.open_puzzle(self.number)


class PuzzleMenu(Listing):
    def __init__(
        self, context: Context, number: int, steps: "Sequence[tuple[str, Callable[[], None]]]"
    ) -> None:
        super().__init__(context, "Puzzle", number)
        self.steps = steps

    def rows(self) -> list[Row]:
        rows = [self.row(text, step) for text, step in self.steps]
        return rows + [item("Leave", "", lambda: HOME)]

    def row(self, text: str, step: "Callable[[], None]") -> Row:
        def choose() -> Outcome:
            step()
            return BACK

        return item(text, "", choose)
