"""One step of the search: the tiles that could be dealt on a board, and the best reply to each.

Its boards are bytearrays, which make less garbage than lists.
"""

from engine.rules import DIRECTIONS, const, lines_for, slide

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from engine.hint.network import Network

    # Value, direction, points, and the board after.
    Option = tuple[int, str, int, bytearray]
    # The chance of a new 2 in thousandths; and the best reply's value, points and board.
    Replies = list[tuple[int, int, int, bytearray]]


class Search:
    def __init__(self, network: "Network", most_cells: int) -> None:
        self.network = network
        self.lines = lines_for(network.size)
        self.most_cells = most_cells
        self.valued = 0

    def options(self, cells: bytearray) -> "Iterator[Option]":
        for direction in DIRECTIONS:
            after = cells[:]
            slides: list[tuple[int, int]] = []
            points = slide(after, self.lines[direction], slides, [])
            if slides:
                # Staying alive always beats a lost game, which is worth 0.
                value = points + max(1, self.network.value(after))
                self.valued += 1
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
                if best := max(self.options(after), default=None):
                    value, _, points, board = best
                    total += tenths * value
                    if rank == 1 and replies is not None:
                        replies.append((100 * tenths // count, value, points, board))
                yield None
            after[cell] = 0
        return total // (10 * count)
