"""Chooses a move on the 4x4 board by looking two moves ahead.

It is given only the board, so it cannot know which tile the generator will deal.
"""

from engine.hint.network import RANKS, Network
from engine.rules import DIRECTIONS, lines_for, slide

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

SIZE = 4
_LINES = lines_for(SIZE)
# With more room than this a 4 is no danger, and leaving it out halves the work.
_CROWDED = 4
# The move that looks worst at first sight is almost never the best.
_MOVES_SEARCHED = 3


def think(cells: list[int], network: Network) -> "Iterator[str | None]":
    """Yields None after each few milliseconds of work, then the best legal move, if any."""
    options = sorted(_options(_within_training(cells), network), reverse=True)[:_MOVES_SEARCHED]
    best, best_value = None, -1
    for _, direction, points, after in options:
        empty = [cell for cell in range(len(after)) if not after[cell]]
        odds = ((1, 9), (2, 1)) if len(empty) <= _CROWDED else ((1, 10),)
        total = 0
        for cell in empty:
            for rank, tenths in odds:
                after[cell] = rank
                replies = _options(after, network)
                if replies:
                    total += tenths * max(replies)[0]
                yield None
            after[cell] = 0
        value = points + total // (10 * len(empty))
        if value > best_value:
            best, best_value = direction, value
    yield best


def best_move(cells: list[int], network: Network) -> str | None:
    return list(think(cells, network))[-1]


def _within_training(cells: list[int]) -> list[int]:
    """Shrinks tiles above 4096, keeping their order, so the same moves are legal."""
    shrunk = {0: 0}
    ceiling = RANKS
    for rank in sorted(set(cells) - {0}, reverse=True):
        shrunk[rank] = ceiling = min(rank, ceiling - 1)
    return [shrunk[rank] for rank in cells] if ceiling > 0 else cells


def _options(cells: list[int], network: Network) -> list[tuple[int, str, int, list[int]]]:
    """(value, direction, points, board after) for each legal move."""
    options = []
    for direction in DIRECTIONS:
        after = cells[:]
        slides: list[tuple[int, int]] = []
        points = slide(after, _LINES[direction], slides, [])
        if slides:
            # Staying alive always beats a lost game, which is worth 0.
            options.append((points + max(1, network.value(after)), direction, points, after))
    return options
