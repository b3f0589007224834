"""Writes puzzles.txt. Run `make puzzles`. The same seed always gives the same file."""

import random
from collections.abc import Iterator

from tqdm import tqdm

from engine.rules import lines_for
from pocket2048 import FIRMWARE
from pocket2048.learn.solver import Board, moves_from

SEED = 2048
# These teach the idea. Each is a number of tiles and of moves.
_LESSONS = ((3, 2), (3, 2), (4, 2), (3, 3), (4, 3))
# How many of the others take each number of moves.
_COUNTS = {3: 10, 4: 17, 5: 22, 6: 24, 7: 24, 8: 24, 9: 22, 10: 20, 11: 17, 12: 15}
# From this length on, a puzzle has few solutions, and the greedy player finds none.
_HARD = 5
# Hardly any has fewer, because some moves can go either way.
_FEW = 4
_LARGEST_RANK = 11


def solutions(board: Board, longest: int) -> list[str]:
    """All of the shortest, by breadth-first search."""
    seen, layer = {board}, {board: [""]}
    for _ in range(longest):
        reached: dict[Board, list[str]] = {}
        for before, paths in layer.items():
            for letter, after in moves_from(before):
                if after not in seen:
                    reached.setdefault(after, []).extend(path + letter for path in paths)
        seen.update(reached)
        layer = reached
        if found := [path for after in layer if after.count(0) == 15 for path in layer[after]]:
            return found
    return []


def is_greedy(board: Board, path: str) -> bool:
    """Whether each move makes as many merges as any could."""
    for letter in path:
        choices = dict(moves_from(board))
        board = choices[letter]
        if board.count(0) < max(each.count(0) for each in choices.values()):
            return False
    return True


def shape_of(board: Board) -> Board:
    """The same for a board that is turned or mirrored, or has every tile doubled."""
    least = min(filter(None, board))
    ranks = [rank and rank - least + 1 for rank in board]
    orders = [order for lines in lines_for(4).values() for order in (lines, lines[::-1])]
    return min(tuple(ranks[cell] for line in order for cell in line) for order in orders)


def scattered(count: int, chance: random.Random) -> Board:
    """One tile, split in two again and again, and strewn over the board."""
    depths = [0]
    while len(depths) < count:
        depths += [depths.pop(chance.randrange(len(depths))) + 1] * 2
    if max(depths) >= _LARGEST_RANK:
        return scattered(count, chance)
    goal = chance.randint(
        max(depths) + 1, min(max(depths) + 1 + (count - 3) * 2 // 3, _LARGEST_RANK)
    )
    cells = [goal - depth for depth in depths] + [0] * (16 - count)
    chance.shuffle(cells)
    return tuple(cells)


def find(moves: int, tiles: int, shapes: set[Board], chance: random.Random) -> str:
    while True:
        board = scattered(tiles, chance)
        paths = solutions(board, moves)
        if not paths or len(paths[0]) < moves or shape_of(board) in shapes:
            continue
        if moves < _HARD or (len(paths) <= _FEW and not any(is_greedy(board, p) for p in paths)):
            shapes.add(shape_of(board))
            return "".join(f"{rank:x}" for rank in board) + f" {chance.choice(paths)}\n"


def puzzles() -> Iterator[str]:
    chance = random.Random(SEED)
    shapes: set[Board] = set()
    for tiles, moves in _LESSONS:
        yield find(moves, tiles, shapes, chance)
    for moves, count in _COUNTS.items():
        for index in range(count):
            # Among those of one length, the later have more tiles.
            yield find(moves, min(moves, 10) + 1 + 2 * index // count, shapes, chance)


if __name__ == "__main__":
    lines = tqdm(puzzles(), total=len(_LESSONS) + sum(_COUNTS.values()), disable=None)
    (FIRMWARE / "puzzles.txt").write_bytes("".join(lines).encode())
