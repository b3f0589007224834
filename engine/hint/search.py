"""Values each legal move by looking two moves ahead, or three on a crowded board.

It is given only the board, so it cannot know which tile the generator will deal.
"""

from engine.hint.network import Network
from engine.rules import DIRECTIONS, lines_for, slide

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    # The points that each legal move should lead to. A certain loss is worth only its own points.
    Values = dict[str, int]
    # Value, direction, points, and the board after.
    Option = tuple[int, str, int, list[int]]

# Weights that one search may read. It bounds the time, and is the same on every machine.
_LOOKUPS = 3400
# With more empty cells than this a 4 is no danger, and leaving it out halves the work.
_CROWDED, _CROWDED_LATER = 4, 2
# A third move is tried when the two best moves leave no more empty cells than this between them.
_DEEPEN_WITHIN = 8


def think(cells: list[int], network: Network, deepen: bool = True) -> "Iterator[Values | None]":
    """Yields None after each few milliseconds of work, and last of all the values."""
    search = _Search(network)
    options = []
    for _, direction, points, after in search.options(_within_training(cells, network.ranks)):
        value = points + (yield from search.expected(after, _CROWDED))
        options.append((value, direction, points, after))
    options.sort(reverse=True)
    values = {direction: value for value, direction, _, _ in options}
    rivals = options[:2]
    if deepen and len(rivals) == 2 and sum(each[3].count(0) for each in rivals) <= _DEEPEN_WITHIN:
        deeper, search.may_give_up = {}, True
        for _, direction, points, after in rivals:
            deeper[direction] = points + (yield from search.expected(after, 0, deeper=True))
        if search.budget >= 0:
            # The other moves were behind these two, and stay so.
            ceiling = min(deeper.values()) - 1
            values = {key: deeper.get(key, min(values[key], ceiling)) for key in values}
    yield values


def best_of(values: "Values") -> str | None:
    # CircuitPython's dictionaries have no order, so ties are settled by name.
    return max((value, direction) for direction, value in values.items())[1] if values else None


def values_of(cells: list[int], network: Network) -> "Values":
    return list(think(cells, network))[-1] or {}


def best_move(cells: list[int], network: Network) -> str | None:
    return best_of(values_of(cells, network))


class _Search:
    def __init__(self, network: Network) -> None:
        self._network, self._lines = network, lines_for(network.size)
        # In positions. Sampling the empty cells keeps four moves and their replies within it.
        self.budget = _LOOKUPS // len(network.places)
        self.may_give_up = False
        self._most_cells = self.budget // 16

    def options(self, cells: list[int]) -> "list[Option]":
        options = []
        for direction in DIRECTIONS:
            after = cells[:]
            slides: list[tuple[int, int]] = []
            points = slide(after, self._lines[direction], slides, [])
            if slides:
                # Staying alive always beats a lost game, which is worth 0.
                value = points + max(1, self._network.value(after))
                options.append((value, direction, points, after))
        self.budget -= len(options)
        return options

    def expected(
        self, after: list[int], crowded: int, deeper: bool = False
    ) -> "Generator[None, None, int]":
        """The mean over new tiles of the best reply. Only that reply is followed any deeper."""
        empty = [cell for cell in range(len(after)) if not after[cell]]
        odds = ((1, 9), (2, 1)) if len(empty) <= crowded else ((1, 10),)
        count = min(len(empty), self._most_cells)
        total = 0
        for sample in range(count):
            cell = empty[sample * len(empty) // count]
            for rank, tenths in odds:
                if self.budget < 0 and self.may_give_up:
                    return 0
                after[cell] = rank
                replies = self.options(after)
                after[cell] = 0
                yield None
                if replies:
                    value, _, points, board = max(replies)
                    if deeper:
                        value = points + max(1, (yield from self.expected(board, _CROWDED_LATER)))
                    total += tenths * value
        return total // (10 * count)


def _within_training(cells: list[int], ranks: int) -> list[int]:
    """Shrinks tiles that the network has no weights for, keeping their order and so the moves."""
    shrunk = {0: 0}
    ceiling = ranks
    for rank in sorted(set(cells) - {0}, reverse=True):
        shrunk[rank] = ceiling = min(rank, ceiling - 1)
    return [shrunk[rank] for rank in cells] if ceiling > 0 else cells
