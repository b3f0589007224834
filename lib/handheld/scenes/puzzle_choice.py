"""The page on which a puzzle is chosen."""

from handheld.common import Action
from handheld.scenes import BACK, Context, Outcome, Scene, link
from handheld.scenes.puzzle_file import count_puzzles
from handheld.view.number_grid import NumberGrid


class PuzzleChoice(Scene):
    """Every puzzle's number, and how far it has been solved. It opens at the one last played.

    The D-pad moves, and A or a hold of right plays. B, or left from the first column, goes back.
    """

    repeats = ("up", "down")

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._count = count_puzzles()
        self._grid = NumberGrid(context.layout, self._count)
        self.group = self._grid.page.group
        preferences = self.session.preferences
        number = preferences.remembered("puzzle") or preferences.puzzles_solved() + 1
        self._row, self._column = divmod(max(0, min(number, self._count) - 1), self._grid.columns)
        if not context.has("a"):
            self.acts_on_release = ("right",)

    @property
    def number(self) -> int:
        """That of the puzzle under the cursor. The last row may be a short one."""
        return min(self._row * self._grid.columns + self._column + 1, self._count)

    def place(self) -> tuple[()]:
        return ()

    def leave(self) -> None:
        self._grid.clear()

    def handle(self, action: Action) -> Outcome:
        name = action.name
        columns = self._grid.columns
        if name == "a":
            return self._open()
        if name == "b" or not self._count or (name == "left" and (self.number - 1) % columns == 0):
            return BACK
        if name in ("left", "right"):
            number = min(self.number + (1 if name == "right" else -1), self._count)
            self._row, self._column = divmod(number - 1, columns)
            return None
        rows = (self._count + columns - 1) // columns
        row = self._row + (1 if name == "down" else -1)
        if 0 <= row < rows or not action.repeated:
            self._row = row % rows
        return None

    def hold(self, action: Action) -> Outcome:
        return self._open() if action.name in self.acts_on_release else None

    def update(self) -> Outcome:
        preferences = self.session.preferences
        if preferences.remembered("in_puzzle"):
            # It was switched off, or locked, in this puzzle.
            return self._open(was_hinted=preferences.remembered("hinted"))
        self._grid.show(self._title(), self.number, preferences.puzzle_mark)
        return None

    def _title(self) -> str:
        if not self._count:
            return "No puzzles.txt|No file"
        if not self.context.has("a"):
            return "Hold > to play|Hold > plays"
        solved = self.session.preferences.puzzles_solved(self._count)
        if solved == self._count:
            return f"All {solved} solved!|All solved!"
        return f"{solved} of {self._count} solved|{solved} solved"

    def _open(self, was_hinted: int = 0) -> Outcome:
        session = self.session
        session.remember("in_puzzle", int(self._count > 0))
        if not self._count:
            return BACK
        session.remember("puzzle", self.number)
        session.remember("hinted", was_hinted)
        return link("puzzles", "Solving")
