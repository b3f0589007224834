"""Values each legal move by looking two moves ahead, or three on a crowded board.

It is given only the board, so it cannot know which tile the generator will deal.
"""

from engine.hint.expectimax import Expectimax
from engine.hint.network import Network
from engine.rules import DIRECTIONS, const, slide

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.hint.expectimax import Replies

    # The points that each legal move should lead to. A certain loss is worth only its own points.
    Values = dict[str, int]

# For each board size from 3, how many positions one search may value: about 0.3 s of an emulated
# Pico's work. Counting positions instead of time makes every machine give the same hint.
_BUDGETS = const((150, 160, 113, 88))
# How many of the empty cells the review's quick search tries a new tile in.
_QUICK_CELLS = const(5)
# With more empty cells than this, the budget never stretches to a third move.
_MOST_TO_DEEPEN = const(6)
# With more empty cells than this a new 4 is no danger, and leaving it out halves the work.
# The first limit is for the next tile to be dealt, and the second for the tile after it.
_CROWDED = const(3)
_CROWDED_LATER = const(1)


def think(cells: list[int], network: Network, quick: bool = False) -> "Iterator[Values | None]":
    """Values each legal move. Yields None after each few milliseconds, and last of all the values.

    A `quick` search tries fewer new tiles, and never looks a third move ahead.
    """
    budget = _BUDGETS[network.size - 3]
    # Each empty cell that is tried can cost 16 positions: four replies to each of four moves.
    search = Expectimax(network, _QUICK_CELLS if quick else budget // 16)
    crowded = _CROWDED
    if quick and network.size == 6:
        # Here a position takes longest to value, so fewer cells and fewer 4s are tried.
        search.most_cells = 2
        crowded = _CROWDED_LATER
    ranked: list[tuple[int, str, Replies | None]] = []
    values = {}
    board = _within_training(cells, network.ranks)
    for direction in DIRECTIONS:
        after = board[:]
        points = slide(after, search.lines[direction])
        if after == board:
            continue
        search.positions_valued += 1
        # Replies are kept only if a third move might be searched from them.
        replies: Replies | None = None if quick or after.count(b"\0") > _MOST_TO_DEEPEN else []
        values[direction] = points + (yield from search.expected(after, crowded, replies))
        ranked = sorted(ranked + [(values[direction], direction, replies)], reverse=True)[:2]
    rivals = {direction: replies for _, direction, replies in ranked if replies is not None}
    tiles = sum(_tiles_to_try(reply[3]) for replies in rivals.values() for reply in replies)
    # Follow the two best moves one move further, if that fits the budget. Each new tile costs
    # about 3.3 positions, one for each legal reply.
    if len(rivals) == 2 and search.positions_valued + tiles * 33 // 10 <= budget:
        for direction, replies in rivals.items():
            for chance, value, points, board in replies:
                later = max(1, (yield from search.expected(board, _CROWDED_LATER)))
                values[direction] += (points + later - value) * chance // 1000
        # Looking further can lower these two values. The moves they had beaten must stay behind.
        ceiling = min(values[direction] for direction in rivals) - 1
        values = {way: n if way in rivals else min(n, ceiling) for way, n in values.items()}
    yield values


def best_of(values: "Values") -> str | None:
    """The direction with the highest value, or None if there is no legal move."""
    # CircuitPython's dictionaries have no order, so ties are settled by name.
    return max((value, direction) for direction, value in values.items())[1] if values else None


def values_of(cells: list[int], network: Network) -> "Values":
    """What `think` comes to, in one go."""
    return list(think(cells, network))[-1] or {}


def best_move(cells: list[int], network: Network) -> str | None:
    """The hint's move, or None if the game is over."""
    return best_of(values_of(cells, network))


def _tiles_to_try(board: bytearray) -> int:
    empty = board.count(b"\0")
    return empty * 2 if empty <= _CROWDED_LATER else empty


def _within_training(cells: list[int], ranks: int) -> bytearray:
    """Shrinks tiles that are too large for the network to know.

    Unequal tiles stay unequal and in order, so the same moves are legal. A board with too many
    kinds of tile for that is left as it is.
    """
    shrunk = {0: 0}
    ceiling = ranks
    for rank in sorted(set(cells) - {0}, reverse=True):
        ceiling = min(rank, ceiling - 1)
        shrunk[rank] = ceiling
    return bytearray([shrunk[rank] for rank in cells] if ceiling > 0 else cells)
