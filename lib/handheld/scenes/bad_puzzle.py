"""The scene for a line of puzzles.txt that cannot be played."""

from handheld.scenes import Context
from handheld.scenes.listing import Listing
from handheld.view.rows import Row, item


class BadPuzzle(Listing):
    """Names the bad line of a puzzle. Any choice goes back."""

    def __init__(self, context: Context, number: int, line_number: int) -> None:
        super().__init__(context, "Puzzle", number)
        self._line_number = line_number

    def rows(self) -> list[Row]:
        return [
            item(f"Line {self._line_number} is wrong|Bad line", ""),
            item("Run pocket2048 check|Run check", ""),
        ]
