import io
import itertools
import random
from pathlib import Path

import pytest

import engine
from engine import Game, hint
from engine.hint.network import Network

WEIGHTS = Path(engine.__file__).with_name("weights.bin").read_bytes()


@pytest.fixture(scope="module")
def network():
    return Network(io.BytesIO(WEIGHTS))


def test_the_weights_fit_in_300_kb():
    assert len(WEIGHTS) <= 300_000


def test_the_hint_is_legal_on_any_board(network):
    chance, stuck = random.Random(1), 0
    for _ in range(400):
        ranks = range(chance.randint(0, 1), chance.choice((4, 12, 18)))
        game = Game()
        game.cells = cells = chance.choices(ranks, k=16)
        untouched = cells[:]
        direction = hint.best_move(cells, network)
        assert cells == untouched
        stuck += game.over
        assert direction is None if game.over else game.move(direction)
    assert stuck


def test_following_the_hint_wins(network):
    game = Game(seed=2)
    while not game.won:
        assert game.move(hint.best_move(game.cells, network))


def test_it_plays_well_beside_tiles_it_never_trained_on(network):
    game = Game.from_rows([[65536, 32768, 16384, 8192], [0, 0, 2, 2], [0] * 4, [0] * 4], seed=1)
    for _ in range(150):
        assert game.move(hint.best_move(game.cells, network))


def test_mirror_images_are_worth_the_same(network):
    rows = [[11, 9, 8, 3], [2, 5, 6, 1], [1, 2, 0, 0], [0, 1, 0, 0]]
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
    def value(self, cells):
        return 1000


def test_it_looks_ahead_to_avoid_a_certain_loss():
    """Both moves score nothing, but one lines up two 32s and the other leaves no merge."""
    rows = [[8, 16, 8, 16], [16, 8, 16, 8], [32, 64, 32, 256], [512, 32, 128, 0]]
    for _ in range(4):
        rows = [list(row) for row in zip(*rows[::-1], strict=True)]
        for image in (rows, rows[::-1]):
            game = Game.from_rows(image, 1)
            assert game.move(hint.best_move(game.cells, Indifferent()))
            assert not game.over
