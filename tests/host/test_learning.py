import io
import json
import random

import pytest

from engine.hint.network import Network
from engine.rules import DIRECTIONS, lines_for, slide
from pocket2048.learn import autoplay


@pytest.fixture(scope="module")
def trainer():
    pytest.importorskip("numba", reason="training needs the `train` extra")
    from pocket2048.learn import train

    return train


@pytest.fixture(scope="module")
def weights(trainer):
    return trainer.train(games=600, seed=3)


def test_trainer_and_device_slide_and_evaluate_alike(trainer, weights):
    td, np, chance = trainer.td, trainer.np, random.Random(1)
    network, shared = Network(io.BytesIO(trainer.encode(weights))), td.shared_indexes()
    values = []
    for _ in range(500):
        cells = chance.choices(range(chance.choice((4, 7, 15))), k=16)
        values.append(td.value(np.array(cells), weights, shared))
        assert network.value(cells) == pytest.approx(values[-1], abs=17 * 0.5)
        for index, direction in enumerate(DIRECTIONS):
            theirs, ours, moved = np.zeros(16, np.int64), cells[:], []
            points = slide(ours, lines_for(4)[direction], moved, [])
            assert td.slide(np.array(cells), index, theirs) == (points if moved else -1)
            assert list(theirs) == ours
    assert max(values) > 1000


def test_a_seed_reproduces_the_weights_and_the_curve_rises(trainer, weights, cli, tmp_path):
    out = tmp_path / "weights.bin"
    status, output = cli("train", "--games", 600, "--seed", 3, "--out", out)
    assert (status, out.read_bytes()) == (0, trainer.encode(weights))
    scores = [int(line.split()[1]) for line in output.splitlines()[1:11]]
    assert scores[-1] > 1.3 * scores[0]


def test_autoplay_prints_json(cli):
    status, output = cli("autoplay", "--games", 1, "--seed", 1, "--json")
    summary = json.loads(output.splitlines()[0])
    assert (status, summary["games"], summary["reached"]["2048"]) == (0, 1, 1)
    assert summary["mean_score"] > 20_000


def test_the_table_has_wilson_intervals():
    table = autoplay.table([(30_000, 2048)] * 8 + [(10_000, 1024)] * 2)
    assert "2048      8   80.0%   49.0% to 94.3%" in table
