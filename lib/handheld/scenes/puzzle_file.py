"""Reads puzzles.txt."""

from micropython import const

from engine.preferences import MOST_PUZZLES
from engine.puzzles import Puzzle, lines_of
from handheld import memory
from handheld.scenes import Link, link

_PATH = const("/puzzles.txt")


def count_puzzles() -> int:
    """How many there are, counting bad lines, so that mending one changes no other's number."""
    try:
        with open(_PATH, "rb") as file:
            return min(sum(1 for _ in lines_of(file)), MOST_PUZZLES)
    except OSError:
        return 0


def read_puzzle(number: int) -> Puzzle | Link:
    """The puzzle of this number, counted from 1, or else a link to what is wrong with it."""
    with open(_PATH, "rb") as file:
        lines = lines_of(file)
        for _ in range(number):
            line_number, line = next(lines)
    # The puzzle must not be made among the garbage of the other lines.
    memory.collect()
    try:
        return Puzzle(line)
    except ValueError:
        return link("bad_puzzle", "BadPuzzle", number, line_number)
