"""One game: a board, a score, and the generator that deals its tiles."""

import os
from collections import namedtuple

from engine.rules import (
    DIRECTIONS,
    MODULI,
    SIZES,
    Generator,
    is_stuck,
    lines_for,
    slide,
    winning_rank,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# All of a game at one moment. `cells` is bytes, which take little heap, because undo keeps many.
State = namedtuple("State", ("cells", "score", "won", "generator"))


class Turn:
    """What one move did. Cells are numbered in row order. Falsy when nothing moved."""

    spawn: tuple[int, int] | None = None
    points = 0
    wins = False

    def __init__(self, direction: str, before: list[int]) -> None:
        self.direction = direction
        self.before = self.after = before
        self.slides: list[tuple[int, int]] = []
        self.merges: list[int] = []

    def __bool__(self) -> bool:
        return self.spawn is not None

    @property
    def paths(self) -> list[tuple[int, int]]:
        """(from, to) for every tile, including those that stayed."""
        moved = dict(self.slides)
        return [(cell, moved.get(cell, cell)) for cell, rank in enumerate(self.before) if rank]


class Game:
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
        cells = _ranks_of(rows)
        game = cls(len(rows), seed)
        game.cells = cells
        game.won = max(game.cells) >= game.winning_rank
        return game

    def rows(self) -> list[list[int]]:
        values = [1 << rank if rank else 0 for rank in self.cells]
        return [[values[cell] for cell in line] for line in self.lines["left"]]

    @property
    def over(self) -> bool:
        return is_stuck(self.cells, self.size)

    def move(self, direction: str) -> Turn:
        if direction not in DIRECTIONS:
            raise ValueError(f"direction must be up, down, left or right, not {direction!r}")
        turn = Turn(direction, self.cells)
        cells = self.cells[:]
        turn.points = points = slide(cells, self.lines[direction], turn.slides, turn.merges)
        if turn.slides:
            self.cells = turn.after = cells
            self.score += points
            if points >> self.winning_rank and not self.won and self.winning_rank in cells:
                self.won = turn.wins = True
            turn.spawn = self._spawn()
        return turn

    def state(self) -> State:
        return State(bytes(self.cells), self.score, self.won, self.generator.state)

    def snapshot(self) -> tuple[list[int], int, bool, tuple[int, ...]]:
        """The state as plain values, which JSON can hold."""
        return self.cells[:], self.score, self.won, self.generator.state

    def restore(self, snapshot: "tuple[Any, ...]") -> None:
        """Takes what `snapshot` or `state` returned."""
        self.cells, self.score, self.won, self.generator.state = _checked(snapshot, self.size)

    def _spawn(self) -> tuple[int, int]:
        cells = self.cells
        draw = self.generator.below(cells.count(0) * 10)
        cell = -1
        for _ in range(draw // 10 + 1):
            cell = cells.index(0, cell + 1)
        cells[cell] = rank = 1 if draw % 10 else 2
        return cell, 1 << rank


def _ranks_of(rows: list[list[int]]) -> list[int]:
    """The cells of a board that is written out as rows of tile values."""
    try:
        square = len(rows) in SIZES and all(
            len(row) == len(rows) and not isinstance(row, (dict, set)) for row in rows
        )
    except TypeError:
        square = False
    if not square or isinstance(rows, (dict, set)):
        raise ValueError("rows must be a square of 3, 4, 5 or 6 lists of tiles")
    return [_rank_of(value) for row in rows for value in row]


def _checked(snapshot: "tuple[Any, ...]", size: int) -> "tuple[Any, ...]":
    """Lists may stand for tuples, as they do after a trip through JSON."""
    if not _is_sequence(snapshot, 4):
        raise ValueError("a snapshot must be what snapshot() returned")
    cells, score, won, state = snapshot
    if not _is_sequence(cells, size * size) or not all(map(_is_count, cells)):
        raise ValueError(f"the snapshot is not of a {size}x{size} board")
    if not _is_count(score) or won not in (False, True):
        raise ValueError("the snapshot has an impossible score or win")
    if not _is_sequence(state, len(MODULI)) or not all(
        _is_count(part) and 0 < part < modulus for part, modulus in zip(state, MODULI)
    ):
        raise ValueError("the snapshot has an impossible generator")
    return list(cells), score, bool(won), tuple(state)


def _is_sequence(value: object, length: int) -> bool:
    return isinstance(value, (list, tuple, bytes)) and len(value) == length


def _is_count(value: object) -> bool:
    return isinstance(value, int) and value >= 0


def _rank_of(value: int) -> int:
    if not _is_count(value) or value == 1 or value & (value - 1):
        raise ValueError(f"a tile must be 0 or a power of two from 2 up, not {value!r}")
    rank = 0
    while value >> rank > 1:
        rank += 1
    return rank
