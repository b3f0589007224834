"""One step of the hint's search: the tiles that could be dealt, and the best reply to each."""

from engine.hint.network import Network
from engine.rules import DIRECTIONS, const, lines_for, slide

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    # Value, direction, points, and the board after.
    Option = tuple[int, str, int, bytearray]
    # The chance of a new 2 in thousandths; and the best reply's value, points and board.
    Replies = list[tuple[int, int, int, bytearray]]


class Expectimax:
    """Values boards by what the next tile and move could bring, and counts its work."""

    def __init__(self, network: Network, most_cells: int) -> None:
        self._network = network
        self.lines = lines_for(network.size)
        self.most_cells = most_cells
        self.positions_valued = 0

    def _options(self, cells: bytearray) -> "Iterator[Option]":
        """Yields each legal move on this board, with its value."""
        for direction in DIRECTIONS:
            after = cells[:]
            points = slide(after, self.lines[direction])
            if after != cells:
                # Staying alive always beats a lost game, which is worth 0.
                value = points + max(1, self._network.value(after))
                self.positions_valued += 1
                yield value, direction, points, after

    def expected(
        self, after: bytearray, crowded: int, replies: "Replies | None" = None
    ) -> "Generator[None, None, int]":
        """The value of the best reply, averaged over the tiles that could be dealt on `after`.

        The best reply to each new 2 is also added to `replies`, if that is given.
        """
        empty = [cell for cell in range(len(after)) if not after[cell]]
        odds = ((1, 9), (2, 1)) if len(empty) <= crowded else ((1, 10),)
        count = min(len(empty), self.most_cells)
        total = 0
        for sample in range(count):
            cell = empty[sample * len(empty) // count]
            for rank, tenths in odds:
                after[cell] = rank
                if best := max(self._options(after), default=None):
                    value, _, points, board = best
                    total += tenths * value
                    if rank == 1 and replies is not None:
                        replies.append((100 * tenths // count, value, points, board))
                yield None
            after[cell] = 0
        return total // (10 * count)
