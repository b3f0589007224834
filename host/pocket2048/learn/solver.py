"""Solves a puzzle's board."""

from collections import deque
from collections.abc import Iterator
from functools import cache

from engine.rules import DIRECTIONS, lines_for, slide

Board = tuple[int, ...]


def shortest_solution(board: Board) -> str | None:
    """Its moves, in the letters udlr, by breadth-first search. None if there is no solution."""
    total = sum(1 << rank for rank in board if rank)
    if total.bit_count() != 1:
        return None
    paths, waiting = {board: ""}, deque([board])
    while waiting:
        before = waiting.popleft()
        if before.count(0) == 15:
            return paths[before]
        for letter, after in moves_from(before):
            if after not in paths:
                paths[after] = paths[before] + letter
                waiting.append(after)
    return None


@cache
def _slid(line: Board) -> Board:
    cells = list(line)
    slide(cells, [(0, 1, 2, 3)])
    return tuple(cells)


def moves_from(board: Board) -> Iterator[tuple[str, Board]]:
    for direction in DIRECTIONS:
        after = [0] * 16
        for a, b, c, d in lines_for(4)[direction]:
            after[a], after[b], after[c], after[d] = _slid((board[a], board[b], board[c], board[d]))
        if tuple(after) != board:
            yield direction[0], tuple(after)
