"""Temporal-difference learning, compiled with numba.

It learns the value of an afterstate: a board that has been slid, before its new tile is dealt.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit
from numpy.typing import NDArray

from engine.hint.network import FILES
from engine.hint.places import places_for
from engine.rules import DIRECTIONS, lines_for

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

_LEARNING_RATE = 0.5
# Games are cut short here. Only 5x5 ones come near it.
_LONGEST_GAME = 40_000
_POINTS = np.array([2 << rank for rank in range(32)])


def compiled(function: Function) -> Function:
    # Nothing here allocates, and counting references to arrays would take most of the time.
    return cast(Function, njit(function, _nrt=False, error_model="numpy"))  # type: ignore[call-overload]


class Shape:
    """A network's tables. Each has a weight for every way to fill its cells with `ranks` ranks."""

    def __init__(self, size: int) -> None:
        self.size, self.ranks, self.length = next(each for each in FILES if each[0] == size)
        places = list(places_for(size))
        self.table_length: int = self.ranks ** len(places[0][1])
        self.tables = [
            [cells for table, cells in places if table == number]
            for number in range(self.length // self.table_length)
        ]


def shared_indexes(shape: Shape) -> Array:
    """For each weight, the lowest index among its mirror images, which all share one weight."""
    grid = np.arange(shape.size**2).reshape(shape.size, shape.size)
    symmetries = [np.rot90(side, turns).ravel() for side in (grid, grid.T) for turns in range(4)]
    tables = []
    for table, (cells, *_) in enumerate(shape.tables):
        indexes = np.arange(shape.table_length).reshape((shape.ranks,) * len(cells))
        images = [[int(symmetry[cell]) for cell in cells] for symmetry in symmetries]
        orders = [[cells.index(c) for c in image] for image in images if set(image) == set(cells)]
        lowest = np.min([indexes.transpose(order) for order in orders], axis=0)
        tables.append(lowest.ravel() + table * shape.table_length)
    return np.concatenate(tables).astype(np.uint32)


class Learner:
    """Its inner loops are compiled for one shape, whose sizes numba can then treat as constants."""

    def __init__(self, shape: Shape, seed: int) -> None:
        self._shared = shared_indexes(shape)
        # The weights, then each one's summed error and summed absolute error.
        self._tables = np.zeros((3, shape.length))
        self._random = np.random.default_rng(seed)
        self._trail = np.zeros((_LONGEST_GAME, shape.size**2), np.uint8)
        self._afters = np.zeros((4, shape.size**2), np.uint8)
        self._indexes = np.zeros((5, sum(map(len, shape.tables))), np.uint32)
        self.slide, self._look_up = _slide_for(shape.size), _look_up_for(shape)
        self._play = _play_for(self.slide, self._look_up)

    def weights(self) -> Array:
        weights: Array = self._tables[0][self._shared]
        return weights

    def value(self, cells: list[int]) -> float:
        board = np.array(cells, np.uint8)
        return self._look_up(board, self._tables[0], self._shared, self._indexes[0])

    def play(self, retries: int) -> tuple[int, int]:
        """Learns from one game, and returns its score and top rank.

        Late positions are rare, so each retry plays on from halfway through the attempt before.
        """
        scratch = self._trail, self._afters, self._indexes
        self._trail[0] = 0
        _spawn(self._trail[0], self._random)
        start = 0
        end, score = self._play(start, self._tables, self._shared, self._random, *scratch)
        top = int(self._trail[end].max())
        for _ in range(retries):
            start = (start + end) // 2
            end, _ = self._play(start, self._tables, self._shared, self._random, *scratch)
        return score, top


def _slide_for(size: int) -> Callable[[Array, int, Array], int]:
    lines = np.array([lines_for(size)[direction] for direction in DIRECTIONS], np.uint8)

    @compiled
    def slide(cells: Array, direction: int, after: Array) -> int:
        """Writes the slid board to `after`. Returns the points, or -1 if nothing moves."""
        points = 0
        moved = False
        for cell in range(size * size):
            after[cell] = 0
        for line in range(size):
            filled = mergeable = 0
            for position in range(size):
                rank = int(cells[lines[direction, line, position]])
                if rank == 0:
                    continue
                if rank == mergeable:
                    after[lines[direction, line, filled - 1]] = rank + 1
                    points += _POINTS[rank]
                    mergeable = 0
                else:
                    after[lines[direction, line, filled]] = rank
                    mergeable = rank
                    filled += 1
                moved |= filled - 1 != position
        return points if moved else -1

    return slide


def _look_up_for(shape: Shape) -> Callable[[Array, Array, Array, Array], float]:
    places = np.array([cells for table in shape.tables for cells in table], np.uint8)
    offsets = np.repeat(np.arange(len(shape.tables)), list(map(len, shape.tables)))
    offsets *= shape.table_length
    (count, width), ranks = places.shape, shape.ranks

    @compiled
    def look_up(cells: Array, weights: Array, shared: Array, indexes: Array) -> float:
        """Returns the board's value, and leaves in `indexes` where its weights are."""
        total = 0.0
        for place in range(count):
            index = 0
            for position in range(width):
                index = index * ranks + min(int(cells[places[place, position]]), ranks - 1)
            indexes[place] = found = shared[np.uint32(offsets[place] + index)]
            total += weights[found]
        return total

    return look_up


@compiled
def _spawn(cells: Array, random: np.random.Generator) -> None:
    cell = int(random.random() * len(cells))
    while cells[cell]:
        cell = int(random.random() * len(cells))
    cells[cell] = 1 if random.random() < 0.9 else 2


@compiled
def _learn(indexes: Array, target: float, tables: Array) -> None:
    """Temporal coherence: a weight learns fast while its errors keep the same sign."""
    error = target
    for index in indexes:
        error -= tables[0, index]
    step = _LEARNING_RATE * error / len(indexes)
    for index in indexes:
        churn = tables[2, index]
        tables[0, index] += step * abs(tables[1, index]) / churn if churn else step
        tables[1, index] += error
        tables[2, index] += abs(error)


@compiled
def _copy(source: Array, target: Array) -> None:
    for index in range(len(source)):
        target[index] = source[index]


def _play_for(slide: Any, look_up: Any) -> Callable[..., tuple[int, int]]:
    @compiled
    def play(
        step: int,
        tables: Array,
        shared: Array,
        random: np.random.Generator,
        trail: Array,
        afters: Array,
        indexes: Array,
    ) -> tuple[int, int]:
        """Plays greedily from the afterstate `trail[step]`. Returns the last step and the score."""
        score, previous = 0, indexes[4]
        look_up(trail[step], tables[0], shared, previous)
        while step + 1 < len(trail):
            cells = trail[step + 1]
            _copy(trail[step], cells)
            _spawn(cells, random)
            best, best_value, best_points = -1, 0.0, 0
            for direction in range(4):
                points = slide(cells, direction, afters[direction])
                if points >= 0:
                    worth = look_up(afters[direction], tables[0], shared, indexes[direction])
                    if best < 0 or points + worth > best_value:
                        best, best_value, best_points = direction, points + worth, points
            _learn(previous, best_value, tables)
            if best < 0:
                break
            _copy(afters[best], cells)
            _copy(indexes[best], previous)
            score += best_points
            step += 1
        return step, score

    return play
