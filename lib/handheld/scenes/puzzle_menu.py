"""The menu of a puzzle."""

from micropython import const

from engine.puzzles import Puzzle
from handheld.scenes import BACK, Context, Outcome
from handheld.scenes.listing import Listing
from handheld.view.rows import Row, item

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    Step = Callable[[], None]


class PuzzleMenu(Listing):
    """Each row does one thing to the puzzle under it, and goes back there."""

    def __init__(
        self,
        context: Context,
        puzzle: Puzzle,
        restart: "Step",
        leave: "Step",
        hint: "Step",
        undo: "Step",
    ) -> None:
        preferences = context.session.preferences
        super().__init__(context, "Puzzle", preferences.remembered("puzzle"))
        self._rows = [_row("Start again|Restart", restart), _row("All puzzles|Leave", leave)]
        if preferences["aids"] and not puzzle.is_solved():
            self._rows.append(_row("Hint", hint))
        if puzzle.turns:
            self._rows.append(_row("Undo", undo))

    def rows(self) -> list[Row]:
        return self._rows


def _row(text: str, step: "Step") -> Row:
    def choose() -> Outcome:
        step()
        return BACK

    return item(text, "", choose)
