"""One game: a board, a score, and the generator that deals its tiles."""

import os
from collections import namedtuple

from engine.rules import (
    DIRECTIONS,
    ODDS_OF_A_FOUR,
    SIZES,
    Generator,
    const,
    is_stuck,
    lines_for,
    slide,
    winning_rank,
)

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

# All of a game at one moment. `cells` is bytes.
State = namedtuple("State", ("cells", "score", "won", "generator"))


class Turn(namedtuple("Turn", "direction before after slides merges points wins spawn")):
    """What one move did. It is falsy when nothing moved. Cells are numbered in row order.

    `before` and `after` are the board's ranks. `slides` has (from, to) for each tile that moved,
    and `merges` the cells in which two joined. `spawn` is the new tile's cell and value.
    """

    def __bool__(self) -> bool:
        return bool(self.slides)

    @property
    def paths(self) -> list[tuple[int, int]]:
        """(from, to) for every tile, including those that stayed."""
        moved = dict(self.slides)
        return [(cell, moved.get(cell, cell)) for cell, rank in enumerate(self.before) if rank]


class Game:
    """A game of 2048. The same seed and the same moves always bring the same tiles.

    `cells` is the board in row order. Each is a rank: 0 is empty, and n is the tile 2**n.
    """

    def __init__(self, size: int = 4, seed: int | None = None) -> None:
        if not isinstance(size, int) or size not in SIZES:
            raise ValueError(f"size must be 3, 4, 5 or 6, not {size!r}")
        if seed is None:
            seed = int.from_bytes(os.urandom(4), "little")
        if not isinstance(seed, int):
            raise ValueError(f"seed must be an integer, not {seed!r}")
        self.size = size
        self.score = 0
        self.won = False
        # A move replaces this list instead of changing it, so a turn keeps the board before it.
        self.cells = [0] * (size * size)
        self.lines = lines_for(size)
        self.winning_rank = winning_rank(size)
        self.generator = Generator(seed)
        self._spawn()
        self._spawn()

    @classmethod
    def from_rows(cls, rows: list[list[int]], seed: int | None = None) -> "Game":
        """A game at this position, with score 0. Empty cells are 0."""
        from engine.checks import ranks_of

        cells = ranks_of(rows)
        game = cls(len(rows), seed)
        game.cells = cells
        game.won = max(game.cells) >= game.winning_rank
        return game

    def rows(self) -> list[list[int]]:
        """The tiles' values, row by row, with 0 for an empty cell."""
        values = [1 << rank if rank else 0 for rank in self.cells]
        return [[values[cell] for cell in line] for line in self.lines["left"]]

    @property
    def over(self) -> bool:
        """Whether no move is possible."""
        return is_stuck(self.cells, self.size)

    def move(self, direction: str) -> Turn:
        """Slides the tiles, and deals a new one if any moved."""
        if direction not in DIRECTIONS:
            raise ValueError(f"direction must be up, down, left or right, not {direction!r}")
        before = self.cells
        after = before[:]
        slides: list[tuple[int, int]] = []
        merges: list[int] = []
        points = slide(after, self.lines[direction], slides, merges)
        if not slides:
            return Turn(direction, before, before, slides, merges, 0, False, None)
        self.cells = after
        self.score += points
        wins = not self.won and points >= 1 << self.winning_rank and self.winning_rank in after
        if wins:
            self.won = True
        return Turn(direction, before, after, slides, merges, points, wins, self._spawn())

    def state(self) -> State:
        """A copy of the whole game at this moment."""
        return State(bytes(self.cells), self.score, self.won, self.generator.state)

    def snapshot(self) -> tuple[list[int], int, bool, tuple[int, ...]]:
        """The state as plain values, which JSON can hold."""
        return self.cells[:], self.score, self.won, self.generator.state

    def restore(self, snapshot: "tuple[Any, ...]") -> None:
        """Goes back to what `snapshot` or `state` returned."""
        if not isinstance(snapshot, State) or len(snapshot.cells) != len(self.cells):
            from engine.checks import checked

            snapshot = checked(snapshot, self.size)
        cells, self.score, self.won, self.generator.state = snapshot
        self.cells = list(cells)

    def _spawn(self) -> tuple[int, int] | None:
        """Puts a 2, or now and then a 4, in a random empty cell. Returns the cell and the value."""
        cells = self.cells
        odds = ODDS_OF_A_FOUR
        draw = self.generator.below(cells.count(0) * odds)
        cell = -1
        for _ in range(draw // odds + 1):
            cell = cells.index(0, cell + 1)
        rank = 1 if draw % odds else 2
        cells[cell] = rank
        return cell, 1 << rank
