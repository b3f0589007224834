"""The menu of a puzzle."""

from engine.slot import HINT
from handheld.scenes import BACK, Context, Outcome
from handheld.scenes.listing import Listing
from handheld.view.rows import Row, item


class PuzzleMenu(Listing):
    """Each row goes back to the puzzle, which is played again from its `steps`."""

    def __init__(self, context: Context, steps: list[str], is_solved: bool) -> None:
        super().__init__(context, "Puzzle", context.session.preferences.remembered("puzzle"))
        self._steps = steps
        self._rows = [
            item("Start again|Restart", "", lambda: self._resume([])),
            item("All puzzles|Leave", "", self._quit),
        ]
        if self.session.preferences["aids"] and not is_solved:
            self._rows.append(item("Hint", "", lambda: self._resume(steps + [HINT])))
        if steps:
            self._rows.append(item("Undo", "", lambda: self._resume(steps[:-1])))

    def rows(self) -> list[Row]:
        return self._rows

    def _resume(self, steps: list[str]) -> Outcome:
        self._steps[:] = steps
        return BACK

    def _quit(self) -> Outcome:
        self.session.remember("in_puzzle", 0)
        return BACK
