"""Every stored puzzle, against a search that shares only the rules with the generator."""

from itertools import pairwise
from pathlib import Path

import pytest

from engine.puzzles import Puzzle, lines_of
from engine.rules import lines_for, slide

LINES = (Path(__file__).parents[2] / "puzzles.txt").read_bytes().splitlines()
PUZZLES = [Puzzle(line) for line in LINES]


def boards_after(board):
    for lines in lines_for(4).values():
        cells = list(board)
        slide(cells, lines)
        if tuple(cells) != board:
            yield tuple(cells)


def is_solved_within(puzzle, moves, choose=list):
    layer = {tuple(puzzle.cells)}
    seen = set(layer)
    for _ in range(moves):
        layer = {after for board in layer for after in choose(boards_after(board))} - seen
        seen |= layer
    return any(board.count(0) == 15 for board in seen)


def most_merges(boards):
    boards = list(boards)
    return [each for each in boards if each.count(0) == max(b.count(0) for b in boards)]


def test_each_solution_works_and_none_shorter_does():
    for number, puzzle in enumerate(PUZZLES, 1):
        game, moves = Puzzle(LINES[number - 1]), len(puzzle.solution)
        assert all(game.move(direction) for direction in puzzle.solution), number
        assert sum(map(bool, game.cells)) == 1, number
        assert not is_solved_within(puzzle, moves - 1), number


def test_they_get_harder_slowly():
    lengths = [len(puzzle.solution) for puzzle in PUZZLES]
    assert len(lengths) == 200
    assert lengths[0] == 2
    assert lengths[-1] == 12
    assert {later - earlier for earlier, later in pairwise(lengths)} == {0, 1}
    assert {16 - puzzle.cells.count(0) for puzzle in PUZZLES[:5]} == {3, 4}
    assert len({puzzle.goal_rank for puzzle in PUZZLES}) >= 8


def test_the_most_merges_solve_the_first_and_none_of_five_moves_or_more():
    solved = [p for p in PUZZLES if is_solved_within(p, len(p.solution), most_merges)]
    assert (solved[0], max(len(puzzle.solution) for puzzle in solved)) == (PUZZLES[0], 4)


def test_none_is_a_mirror_image_of_another():
    seen = set()
    for puzzle in PUZZLES:
        rows = [tuple(puzzle.cells[at : at + 4]) for at in range(0, 16, 4)]
        assert tuple(rows) not in seen
        for _ in range(4):
            rows = list(zip(*reversed(rows), strict=True))
            seen |= {tuple(rows), tuple(reversed(rows))}


@pytest.mark.parametrize(
    "line",
    [
        b"1100000000000000",
        b"110000000000000 l",
        b"11000000000000000 l",
        b"11000000000000g0 l",
        b"1100000000000000 x",
        b"1100000000000000 d",
        b"1100000000000000 ul",
        b"1100000000000000 l r",
        b"\xff\xfe1\x001\x00 l",
    ],
)
def test_a_bad_line_is_refused(line):
    with pytest.raises(ValueError):
        Puzzle(line)


def test_a_file_as_an_editor_saves_it():
    text = b"\xef\xbb\xbf# Mine\r\n\r\n  AA00000000000000\tL  # easy\r\n"
    [(place, line)] = lines_of(text.splitlines(keepends=True))
    assert (place, Puzzle(line).goal_rank) == (3, 11)
