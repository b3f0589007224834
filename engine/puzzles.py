"""Puzzles: a 4x4 board with no new tiles, on which every tile is to be joined into one."""

from engine.game import Game, Turn
from engine.rules import DIRECTIONS, const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator


class Puzzle(Game):
    """A game with no new tiles, to be finished in as many moves as its `solution` has."""

    def __init__(self, line: bytes) -> None:
        """Reads a line of puzzles.txt. Raises ValueError unless its solution solves its board."""
        super().__init__(4, 0)
        # Split as bytes, on which CircuitPython and the laptop agree about what is a space.
        board, letters = line.lower().split()
        self.solution = [DIRECTIONS["udlr".index(letter)] for letter in letters.decode()]
        self.cells = ranks_in(board)
        self.turns: list[Turn] = []
        # The board after each number of the solution's moves.
        self._way = [self.cells]
        for direction in self.solution:
            if self.is_solved() or not self.play(direction):
                raise ValueError("a move does nothing")
            self._way.append(self.cells)
        if not self.is_solved():
            raise ValueError("the moves do not solve the board")
        self.goal_rank = max(self.cells)
        self.go_back_to(0)

    @property
    def moves_left(self) -> int:
        return len(self.solution) - len(self.turns)

    def is_solved(self) -> bool:
        return self.cells.count(0) == 15

    def play(self, direction: str) -> Turn:
        """Makes a move, which is counted if anything slid."""
        turn = self.move(direction)
        if turn:
            self.turns.append(turn)
        return turn

    def go_back_to(self, moves: int) -> None:
        """Takes back all but this many moves."""
        del self.turns[moves:]
        self.cells = self.turns[-1].after if moves else self._way[0]

    def right_moves(self) -> int:
        """How many moves had been made when the board was last where the solution has it."""
        moves = len(self.turns)
        while moves and self.turns[moves - 1].after != self._way[moves]:
            moves -= 1
        return moves

    def _spawn(self) -> None:
        return None


def ranks_in(board: bytes) -> list[int]:
    """The cells of a board that is written as 16 hexadecimal digits. Raises ValueError if not."""
    if len(board) != 16:
        raise ValueError("a board has 16 cells")
    return ["0123456789abcdef".index(digit) for digit in board.decode()]


def lines_of(file: "Iterable[bytes]") -> "Iterator[tuple[int, bytes]]":
    """Yields each puzzle's line, after its number in the file. Blanks and comments are left out."""
    for index, line in enumerate(file):
        # Some editors begin a file with a byte-order mark.
        if line := line.replace(b"\xef\xbb\xbf", b"").split(b"#")[0].strip():
            yield index + 1, line
