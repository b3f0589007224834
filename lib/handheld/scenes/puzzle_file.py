"""Reads puzzles.txt, and tells of a line that cannot be played."""

from micropython import const

from engine.puzzles import Puzzle, lines_of
from handheld.scenes import Context
from handheld.scenes.listing import Listing
from handheld.view.rows import Row, item

_PATH = const("/puzzles.txt")


class Trouble(Listing):
    """Names the bad line of a puzzle. Any choice goes back."""

    def __init__(self, context: Context, number: int, line_number: int) -> None:
        super().__init__(context, "Puzzle", number)
        self._line_number = line_number

    def rows(self) -> list[Row]:
        return [
            item(f"Line {self._line_number} is wrong|Bad line", ""),
            item("Run pocket2048 check|Run check", ""),
        ]


def count_puzzles() -> int:
    """How many there are, counting bad lines, so that mending one changes no other's number."""
    try:
        with open(_PATH, "rb") as file:
            return sum(1 for _ in lines_of(file))
    except OSError:
        return 0


def read_puzzle(context: Context, number: int) -> Puzzle | Trouble:
    """The puzzle of this number, counted from 1, or else the scene that says what is wrong."""
    with open(_PATH, "rb") as file:
        lines = lines_of(file)
        for _ in range(number):
            line_number, line = next(lines)
    try:
        return Puzzle(line)
    except ValueError:
        return Trouble(context, number, line_number)
