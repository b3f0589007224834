import io
import itertools
import random
import struct
from binascii import crc32
from pathlib import Path

import pytest

import engine
from engine import Game
from engine.hint.network import HEADER, Network, weights_path
from engine.hint.places import places_for
from engine.hint.review import review
from engine.hint.search import best_move, think, values_of
from engine.rules import DIRECTIONS, SIZES
from engine.slot import Slot
from support.hint import network_for

WEIGHTS = Path(engine.__file__).with_name("weights.bin").read_bytes()


@pytest.fixture(scope="module")
def network():
    return Network(io.BytesIO(WEIGHTS))


def test_all_the_weights_fit_in_260_kb():
    assert sum(Path(path).stat().st_size for path in set(map(weights_path, SIZES))) <= 260_000


@pytest.mark.parametrize(
    ("file_for", "asked", "served"),
    [(5, 0, 5), (5, 5, 5), (5, 6, 6), (5, 4, 5), (4, 6, 4), (3, 4, 3)],
)
def test_only_the_5x5_weights_serve_another_board(file_for, asked, served):
    with open(weights_path(file_for), "rb") as file:
        assert Network(file, asked).size == served


@pytest.mark.parametrize("size", [5, 6])
def test_large_boards_weigh_every_line_of_three_once(size):
    cells = range(size * size)
    across = [[cell, cell + 1, cell + 2] for cell in cells if cell % size < size - 2]
    down = [[cell, cell + size, cell + 2 * size] for cell in cells[: -2 * size]]
    assert sorted(sorted(place) for _, place in places_for(size)) == sorted(across + down)


def test_the_weights_of_release_1_0_still_load():
    body = struct.pack("<h", -3) + struct.pack("<h", 700) * (5 * 13**4 - 1)
    checksum = crc32(b"P2048NT1" + struct.pack("<I", 2) + body)
    old = Network(io.BytesIO(struct.pack(HEADER, b"P2048NT1", 2, checksum) + body))
    # They are rounded to one byte each.
    assert (old.size, old.value([0] * 16)) == (4, pytest.approx(2 * (4 * -3 + 13 * 700), rel=0.05))


@pytest.mark.parametrize("size", SIZES)
def test_there_is_a_value_for_each_legal_move_on_any_board(size):
    chance, stuck, network = random.Random(1), 0, network_for(size)
    for _ in range(300):
        ranks = range(chance.randint(0, 1), chance.choice((4, 12, 22, 40)))
        slot = Slot(Game(size))
        slot.game.cells = cells = chance.choices(ranks, k=size * size)
        untouched = cells[:]
        values = values_of(cells, network)
        assert cells == untouched
        assert values.keys() == set(filter(slot.preview, DIRECTIONS))
        stuck += not values
    assert stuck


@pytest.mark.parametrize("size", [3, *(pytest.param(n, marks=pytest.mark.slow) for n in (4, 5, 6))])
def test_following_the_hint_wins_within_a_fixed_amount_of_work(size):
    game, network = Game(size, seed=2), network_for(size)
    while not game.won:
        assert game.move(best_move(game.cells, network))
        assert len(list(think(game.cells, network))) < 130


def reviewed(slot, network):
    return list(review(slot.history, network))[-1][1]


def test_the_review_finds_a_planted_blunder_and_nothing_else(network):
    slot = Slot(Game(seed=3))
    for count in itertools.count():
        values = values_of(slot.game.cells, network)
        better, worse = max(values, key=values.get), min(values, key=values.get)
        if count > 300 and values[better] * 0.6 < values[worse] < values[better] * 0.8:
            break
        slot.move(better)
    assert reviewed(slot, network) == []
    slot.move(worse)
    for _ in range(5):
        assert slot.move(best_move(slot.game.cells, network))
    [point] = reviewed(slot, network)
    assert point.moves_ago == 6
    assert point.played == worse
    assert point.better == better
    assert 15 <= point.cost <= 40
    assert point.verdict == "mistake"


@pytest.mark.parametrize("size", [4, 6])
def test_the_review_of_random_play_has_three_points_worst_first(size):
    slot, chance, network = Slot(Game(size, seed=1)), random.Random(1), network_for(size)
    while not slot.game.over:
        slot.move(chance.choice(DIRECTIONS))
    costs = [point.cost for point in reviewed(slot, network)]
    assert (len(costs), costs) == (3, sorted(costs, reverse=True))


@pytest.mark.parametrize("size", SIZES)
def test_the_review_names_a_mistake_early_and_keeps_to_it(size):
    slot = Slot(Game(size, seed=1))
    while any(slot.move(direction) for direction in ("left", "down", "right", "up")):
        pass
    *progress, (_, points) = review(slot.history, network_for(size))
    early = [(percent, found[0].moves_ago) for percent, found in progress if found]
    assert early[0][0] <= 15
    assert {moves_ago for _, moves_ago in early} <= {point.moves_ago for point in points}
    assert len({moves_ago for _, moves_ago in early}) == 1


def test_it_plays_well_beside_tiles_it_never_trained_on(network):
    game = Game.from_rows([[65536, 32768, 16384, 8192], [0, 0, 2, 2], [0] * 4, [0] * 4], seed=1)
    for _ in range(150):
        assert game.move(best_move(game.cells, network))


@pytest.mark.parametrize("size", SIZES)
def test_mirror_images_are_worth_the_same(size):
    chance, network = random.Random(1), network_for(size)
    rows = [chance.choices(range(6), k=size) for _ in range(size)]
    values = set()
    for _ in range(4):
        rows = list(zip(*rows[::-1], strict=True))
        values |= {network.value(list(itertools.chain(*image))) for image in (rows, rows[::-1])}
    assert len(values) == 1
    assert values.pop() > 0


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-1],
        lambda data: data + b"\0",
        lambda data: data[:9] + b"\7" + data[10:],
        lambda data: data[:99_999] + bytes([data[99_999] ^ 1]) + data[100_000:],
    ],
)
def test_damaged_weights_are_refused(damage):
    with pytest.raises(ValueError, match="damaged"):
        Network(io.BytesIO(damage(WEIGHTS)))


class Indifferent:
    size, ranks, places = 4, 13, range(17)

    def value(self, cells):
        return 1000


def test_it_looks_ahead_to_avoid_a_certain_loss():
    """Both moves score nothing, but one lines up two 32s and the other leaves no merge."""
    rows = [[8, 16, 8, 64], [16, 8, 16, 128], [32, 64, 32, 256], [512, 32, 128, 0]]
    for _ in range(4):
        rows = [list(row) for row in zip(*rows[::-1], strict=True)]
        for image in (rows, rows[::-1]):
            game = Game.from_rows(image, 1)
            assert game.move(best_move(game.cells, Indifferent()))
            assert not game.over
