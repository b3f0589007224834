"""Temporal-difference learning of afterstate values, compiled with numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit
from numpy.typing import NDArray

from engine.hint.network import RANKS, TABLE_LENGTH, TUPLES
from engine.rules import DIRECTIONS, lines_for

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

_LINES = np.array([lines_for(4)[direction] for direction in DIRECTIONS])
_PLACES = np.array([cells for places in TUPLES for cells in places])
_OFFSETS = np.array([table * TABLE_LENGTH for table, places in enumerate(TUPLES) for _ in places])
_COUNT = len(_PLACES)


def compiled(function: Function) -> Function:
    return cast(Function, njit(function))


def shared_indexes() -> Array:
    """For each weight, the lowest index among its mirror images, which all share one weight."""
    grid = np.arange(16).reshape(4, 4)
    symmetries = [np.rot90(side, turns).ravel() for side in (grid, grid.T) for turns in range(4)]
    indexes = np.arange(TABLE_LENGTH).reshape((RANKS,) * 4)
    tables = []
    for table, (cells, *_) in enumerate(TUPLES):
        images = [[int(symmetry[cell]) for cell in cells] for symmetry in symmetries]
        orders = [[cells.index(c) for c in image] for image in images if set(image) == set(cells)]
        lowest = np.min([indexes.transpose(order) for order in orders], axis=0)
        tables.append(lowest.ravel() + table * TABLE_LENGTH)
    return np.concatenate(tables).astype(np.int32)


@compiled
def _index(cells: Array, place: int, shared: Array) -> int:
    index = 0
    for position in range(4):
        index = index * RANKS + min(cells[_PLACES[place, position]], RANKS - 1)
    return shared[_OFFSETS[place] + index]  # type: ignore[no-any-return]


@compiled
def value(cells: Array, weights: Array, shared: Array) -> float:
    total = 0.0
    for place in range(_COUNT):
        total += weights[_index(cells, place, shared)]
    return total


@compiled
def slide(cells: Array, direction: int, after: Array) -> int:
    """Writes the slid board to `after`. Returns the points, or -1 if nothing moves."""
    points = 0
    moved = False
    after[:] = 0
    for line in range(4):
        filled = mergeable = 0
        for position in range(4):
            rank = cells[_LINES[direction, line, position]]
            if rank == 0:
                continue
            if rank == mergeable:
                after[_LINES[direction, line, filled - 1]] = rank + 1
                points += 2 << rank
                mergeable = 0
            else:
                after[_LINES[direction, line, filled]] = mergeable = rank
                filled += 1
            moved |= filled - 1 != position
    return points if moved else -1


@compiled
def _spawn(cells: Array, random: np.random.Generator) -> None:
    cell = int(random.random() * 16)
    while cells[cell]:
        cell = int(random.random() * 16)
    cells[cell] = 1 if random.random() < 0.9 else 2


@compiled
def _learn(cells: Array, target: float, tables: Array, shared: Array, rate: float) -> None:
    """Temporal coherence: a weight learns fast while its errors keep the same sign."""
    weights, drift, churn = tables[0], tables[1], tables[2]
    error = target - value(cells, weights, shared)
    for place in range(_COUNT):
        index = _index(cells, place, shared)
        coherence = abs(drift[index]) / churn[index] if churn[index] else 1.0
        weights[index] += rate * coherence * error / _COUNT
        drift[index] += error
        churn[index] += abs(error)


@compiled
def play_and_learn(
    games: int, tables: Array, shared: Array, rate: float, random: np.random.Generator
) -> Array:
    """Plays greedily, learning from each move. Returns (score, top rank) for each game."""
    results = np.zeros((games, 2), np.int64)
    afters = np.zeros((4, 16), np.int64)
    previous = np.zeros(16, np.int64)
    for game in range(games):
        cells = np.zeros(16, np.int64)
        _spawn(cells, random)
        previous[:] = cells
        while True:
            _spawn(cells, random)
            best, best_value, best_points = -1, 0.0, 0
            for direction in range(4):
                points = slide(cells, direction, afters[direction])
                if points >= 0:
                    worth = points + value(afters[direction], tables[0], shared)
                    if best < 0 or worth > best_value:
                        best, best_value, best_points = direction, worth, points
            _learn(previous, best_value, tables, shared, rate)
            if best < 0:
                break
            results[game, 0] += best_points
            for cell in range(16):
                cells[cell] = previous[cell] = afters[best, cell]
        results[game, 1] = cells.max()
    return results
