"""How tiles slide, merge and are dealt.

A board is a flat list of ranks in row order: 0 is empty and n is the tile 2**n.
"""


def const(value: "T") -> "T":
    """Marks a constant, which CircuitPython's compiler then writes in wherever it is used."""
    return value


TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import TypeVar

    T = TypeVar("T")

# The tile that wins, which is a power of two. A 3x3 board has room for only a smaller one.
WINNING_TILE = 2048
WINNING_TILE_3X3 = 256
# One new tile in this many is a 4, and the rest are 2s.
ODDS_OF_A_FOUR = 10

SIZES = (3, 4, 5, 6)
DIRECTIONS = ("up", "down", "left", "right")
_MODULI = const((32363, 31727, 31657))
_RANGE = const(32362)
_lines: dict[int, dict[str, list[tuple[int, ...]]]] = {}


def winning_rank(size: int) -> int:
    """The rank of the tile that wins on this size of board."""
    tile = WINNING_TILE_3X3 if size == 3 else WINNING_TILE
    # The noughts after "0b1".
    return len(bin(tile)) - 3


def lines_for(size: int) -> dict[str, list[tuple[int, ...]]]:
    """For each direction, the cells of every line, leading edge first. All callers share them."""
    if size in _lines:
        return _lines[size]
    # Only the latest size is kept, to spare the heap.
    _lines.clear()
    rows = [tuple(range(row * size, (row + 1) * size)) for row in range(size)]
    columns = [tuple(range(column, size * size, size)) for column in range(size)]
    _lines[size] = {
        "up": columns,
        "down": [tuple(reversed(line)) for line in columns],
        "left": rows,
        "right": [tuple(reversed(line)) for line in rows],
    }
    return _lines[size]


def slide(
    cells: "list[int] | bytearray",
    lines: list[tuple[int, ...]],
    slides: list[tuple[int, int]] | None = None,
    merges: list[int] | None = None,
) -> int:
    """Slide `cells` in place and return the points.

    Each tile that moves is added to `slides` as (from, to), each merged cell to `merges`. The
    hint's search gives neither.
    """
    points = 0
    for line in lines:
        filled = 0
        mergeable = 0
        for cell in line:
            rank = cells[cell]
            if not rank:
                continue
            if rank == mergeable:
                target = line[filled - 1]
                rank += 1
                points += 1 << rank
                if merges is not None:
                    merges.append(target)
                mergeable = 0
            else:
                target = line[filled]
                filled += 1
                mergeable = rank
            if target != cell:
                cells[cell] = 0
                cells[target] = rank
                if slides is not None:
                    slides.append((cell, target))
    return points


def is_stuck(cells: list[int], size: int) -> bool:
    """Whether no move is possible: the board is full, and no two neighbours are equal."""
    if 0 in cells:
        return False
    for cell in range(1, size * size):
        rank = cells[cell]
        if (cell % size and rank == cells[cell - 1]) or (
            cell >= size and rank == cells[cell - size]
        ):
            return False
    return True


def is_generator_state(state: tuple[int, ...]) -> bool:
    """Whether a `Generator` could have this state."""
    return len(state) == len(_MODULI) and all(
        isinstance(part, int) and 0 < part < modulus for part, modulus in zip(state, _MODULI)
    )


class Generator:
    """Random numbers that are the same on every machine, and whose state can be saved.

    It is L'Ecuyer's combined 16-bit generator (1988), whose period is about 8e12. Every product
    fits in 30 bits, so drawing needs no big integers on a microcontroller.
    """

    def __init__(self, seed: int) -> None:
        # SplitMix64's mixer, so that neighbouring seeds start far apart.
        mask = (1 << 64) - 1
        mixed = (seed + 0x9E3779B97F4A7C15) & mask
        mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 & mask
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB & mask
        mixed ^= mixed >> 31
        self.state = tuple(1 + (mixed >> 21 * i) % (_MODULI[i] - 1) for i in range(3))

    def below(self, limit: int) -> int:
        """A uniform integer from 0 to limit - 1."""
        while True:
            a, b, c = self.state
            a = a * 157 % 32363
            b = b * 146 % 31727
            c = c * 142 % 31657
            self.state = (a, b, c)
            draw = (a - b + c) % _RANGE
            # The uneven top of the range would favour small results.
            if draw < _RANGE - _RANGE % limit:
                return draw % limit
