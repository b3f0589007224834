"""Puzzles: a 4x4 board with no new tiles, on which every tile is to be joined into one."""

from engine.game import Game
from engine.rules import DIRECTIONS, const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator


class Puzzle(Game):
    """A game with no new tiles, which starts from a given board and has a known solution."""

    def __init__(self, line: bytes) -> None:
        """From a line of puzzles.txt. Raises ValueError unless its solution solves it."""
        super().__init__(4, 0)
        ranks, letters = line.decode().lower().split()
        self.first = [int(digit, 16) for digit in ranks]
        self.moves = [DIRECTIONS["udlr".index(letter)] for letter in letters]
        self.cells = self.first
        if len(ranks) != 16 or not all(map(self.move, self.moves)) or not self.is_done():
            raise ValueError("the moves do not solve the board")
        self.rank = max(self.cells)
        self.cells = self.first

    def is_done(self) -> bool:
        return self.cells.count(0) == 15

    def _spawn(self) -> None:
        return None


def lines_of(file: "Iterable[bytes]") -> "Iterator[tuple[int, bytes]]":
    """Yields each puzzle's line, after its number in the file. Blanks and comments are left out."""
    for index, line in enumerate(file):
        # Some editors begin a file with a byte-order mark.
        if line := line.replace(b"\xef\xbb\xbf", b"").split(b"#")[0].strip():
            yield index + 1, line
