import itertools
import json
import random
from collections import Counter
from pathlib import Path

import pytest

from engine import Game
from engine.rules import DIRECTIONS, SIZES, Generator

ORIGINAL = Path(__file__).with_name("data") / "moves.jsonl"


def flat(rows):
    return [value for row in rows for value in row]


def before_spawn(game, turn):
    values = flat(game.rows())
    if turn:
        cell, value = turn.spawn
        assert values[cell] == value
        values[cell] = 0
    return values


def test_agrees_with_the_original_game():
    cases = [json.loads(line) for line in ORIGINAL.read_text().splitlines()]
    assert len(cases) == 997
    for case in cases:
        game = Game.from_rows(case["rows"], seed=1)
        assert game.over == case["stuck"], case
        turn = game.move(case["move"])
        after = before_spawn(game, turn)
        assert after == flat(case["after"]), case
        assert bool(turn) == case["changed"], case
        assert turn.points == game.score == case["gained"], case
        assert sorted(map(list, turn.paths)) == sorted(case["paths"]), case
        assert any(after[cell] == 2048 for cell in turn.merges) == case["makes_2048"], case


def oracle(line):
    """Works on runs of equal tiles, unlike the engine."""
    slid, points = [], 0
    for value, run in itertools.groupby(value for value in line if value):
        pairs, odd = divmod(len(list(run)), 2)
        slid += [2 * value] * pairs + [value] * odd
        points += 2 * value * pairs
    return slid + [0] * (len(line) - len(slid)), points


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("direction", DIRECTIONS)
def test_every_line_pattern(size, direction):
    def place(line):
        rows = [list(line[::-1] if direction in ("right", "down") else line)]
        rows += [[0] * size] * (size - 1)
        return list(zip(*rows, strict=True)) if direction in ("up", "down") else rows

    # Six kinds of tile in six cells would take too long, and three give every run of equal ones.
    kinds = size if size < 6 else 3
    for line in itertools.product([0] + [2 << n for n in range(kinds)], repeat=size):
        game = Game.from_rows(place(line), seed=0)
        turn = game.move(direction)
        expected, points = oracle(line)
        assert (before_spawn(game, turn), turn.points) == (flat(place(expected)), points), line


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("seed", [0, 1, 7, -1, -(2**70), 2**32, 2**64 - 1, 2**128])
def test_a_turn_accounts_for_every_tile(size, seed):
    game, moves = Game(size, seed), random.Random(seed).choices(DIRECTIONS, k=300)
    assert sum(map(bool, flat(game.rows()))) == 2
    for direction in moves:
        before, snapshot, score = flat(game.rows()), game.snapshot(), game.score
        turn = game.move(direction)
        if not turn:
            assert game.snapshot() == snapshot
            continue
        rebuilt = [0] * size**2
        for source, target in turn.paths:
            rebuilt[target] += before[source]
        assert rebuilt == before_spawn(game, turn)
        assert game.score - score == sum(rebuilt[cell] for cell in turn.merges)


def test_over_means_that_no_move_is_possible():
    chance, verdicts = random.Random(1), set()
    for _ in range(500):
        rows = [chance.choices([0, 2, 4, 8, 16, 32, 64, 128], k=3) for _ in range(3)]
        movable = any(Game.from_rows(rows, 0).move(direction) for direction in DIRECTIONS)
        assert Game.from_rows(rows, 0).over == (not movable), rows
        verdicts.add(movable)
    assert verdicts == {True, False}
    assert not Game.from_rows([[0] * 3] * 3, 0).over


@pytest.mark.parametrize(("size", "half"), [(3, 128), (4, 1024), (5, 1024), (6, 1024)])
def test_a_game_is_won_once_and_goes_on(size, half):
    empty = [0] * size
    game = Game.from_rows(
        [[half, half, *empty[2:]], [half // 2] * 3 + empty[3:], *[empty] * (size - 2)]
    )
    assert not game.won
    assert game.move("left").wins
    game.cells = Game.from_rows([[half, half, *empty[2:]], *[empty] * (size - 1)]).cells
    turn = game.move("left")
    assert turn
    assert not turn.wins
    assert game.won


def test_tiles_and_scores_have_no_cap():
    game = Game.from_rows([[2**300, 2**300, 0], [0] * 3, [0] * 3])
    game.move("left")
    assert game.rows()[0][0] == game.score == 2**301


def test_spawns_are_uniform_with_a_tenth_fours():
    game = Game.from_rows([[0, 8, 0, 16], [0] * 4, [32, 0, 0, 0], [0] * 4], seed=5)
    start, spawns = game.cells, Counter()
    for _ in range(26_000):
        game.cells = start
        spawns[game.move("left").spawn] += 1
    assert {cell for cell, _ in spawns} == set(range(16)) - {0, 1, 8}
    expected = {2: 1800, 4: 200}
    chi_square = sum(
        (n - expected[value]) ** 2 / expected[value] for (_, value), n in spawns.items()
    )
    assert chi_square < 52.6  # 25 degrees of freedom, p = 0.001


def test_neighbouring_seeds_are_unrelated():
    draws = [Generator(seed).below(8) for seed in range(6401)]
    pairs = Counter(itertools.pairwise(draws))
    assert len(pairs) == 64
    assert sum((n - 100) ** 2 / 100 for n in pairs.values()) < 103.4  # 63 degrees, p = 0.001


def test_a_snapshot_holds_the_generator():
    moves = random.Random(1).choices(DIRECTIONS, k=60)
    game, other = Game(seed=7), Game(seed=8)
    other.restore(game.snapshot())
    assert [game.move(d).spawn for d in moves] == [other.move(d).spawn for d in moves]


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda: Game(size=7), "size must be 3, 4, 5 or 6"),
        (lambda: Game.from_rows([[0] * 7] * 7), "square of 3, 4, 5 or 6"),
        (lambda: Game(size=4.0), "size must be"),
        (lambda: Game(seed="7"), "seed must be"),
        (lambda: Game().move("sideways"), "direction must be"),
        (lambda: Game.from_rows([[2, 2], [0, 0]]), "square"),
        (lambda: Game.from_rows([[2, 0, 0], [0, 0], [0, 0, 0]]), "square"),
        (lambda: Game.from_rows([2, 4, 8]), "square"),
        (lambda: Game.from_rows(None), "square"),
        (lambda: Game.from_rows([{2, 4, 8}] * 3), "square"),
        (lambda: Game.from_rows([[3, 0, 0]] * 3), "power of two"),
        (lambda: Game.from_rows([[1, 0, 0]] * 3), "power of two"),
        (lambda: Game.from_rows([[-2, 0, 0]] * 3), "power of two"),
        (lambda: Game.from_rows([["2", 0, 0]] * 3), "power of two"),
    ],
)
def test_impossible_arguments_say_why(call, reason):
    with pytest.raises(ValueError, match=reason):
        call()


CELLS, SCORE, WON, STATE = Game(4, 1).snapshot()


@pytest.mark.parametrize(
    "snapshot",
    [
        None,
        "four",
        (CELLS, SCORE, WON),
        Game(5, 1).snapshot(),
        Game(3, 1).snapshot(),
        (None, SCORE, WON, STATE),
        ([-1, *CELLS[1:]], SCORE, WON, STATE),
        (["1", *CELLS[1:]], SCORE, WON, STATE),
        (CELLS, -4, WON, STATE),
        (CELLS, 1.5, WON, STATE),
        (CELLS, SCORE, "no", STATE),
        (CELLS, SCORE, WON, (0, 0, 0)),
        (CELLS, SCORE, WON, (1, 1, 40_000)),
        (CELLS, SCORE, WON, STATE[:2]),
    ],
)
def test_an_impossible_snapshot_is_refused_and_changes_nothing(snapshot):
    game = Game(4, 2)
    with pytest.raises(ValueError, match="snapshot"):
        game.restore(snapshot)
    assert game.snapshot() == Game(4, 2).snapshot()


def test_a_snapshot_survives_json():
    game = Game(4, 2)
    game.restore(json.loads(json.dumps(Game(4, 1).snapshot())))
    assert game.snapshot() == Game(4, 1).snapshot()


def test_nothing_handed_in_or_out_is_the_live_board():
    rows = [[2, 2, 0], [0] * 3, [0] * 3]
    game = Game.from_rows(rows, 1)
    given = game.snapshot()
    game.restore(given)
    blocked = game.move("up")
    for cells in (rows[0], given[0], game.snapshot()[0], game.rows()[0], blocked.paths):
        cells.clear()
    assert game.rows() == [[2, 2, 0], [0] * 3, [0] * 3]
