import io
import json
import random

import pytest

from engine import Game
from engine.hint.network import Network
from engine.rules import DIRECTIONS, lines_for, slide
from pocket2048.learn import autoplay, players, review_trial


@pytest.fixture(scope="module")
def trainer():
    pytest.importorskip("numba", reason="training needs the `train` extra")
    from pocket2048.learn import train

    return train


@pytest.mark.slow
@pytest.mark.parametrize("size", [3, 4, 5])
def test_trainer_and_device_slide_and_evaluate_alike(trainer, size):
    learner, np, chance = trainer.train(size, games=100, seed=3), trainer.np, random.Random(1)
    network = Network(io.BytesIO(trainer.encode(learner.weights())))
    # Half a step of the coarsest byte, for each weight.
    error = len(network._places) * np.abs(learner.weights()).max() / 127
    values = []
    for _ in range(500):
        cells = chance.choices(range(chance.choice((4, 7, 17))), k=size * size)
        values.append(learner.value(cells))
        assert network.value(cells) == pytest.approx(values[-1], abs=error)
        for index, direction in enumerate(DIRECTIONS):
            theirs, ours, moved = np.zeros(size * size, np.uint8), cells[:], []
            points = slide(ours, lines_for(size)[direction], moved, [])
            assert learner.slide(np.array(cells, np.uint8), index, theirs) == (
                points if moved else -1
            )
            assert list(theirs) == ours
    assert max(values) > 4 * error


@pytest.mark.slow
def test_a_seed_reproduces_the_weights_and_the_curve_rises(trainer, cli, tmp_path):
    out = tmp_path / "weights.bin"
    status, output = cli("train", "--size", 3, "--games", 3000, "--seed", 3, "--out", out)
    assert (status, out.read_bytes()) == (0, trainer.encode(trainer.train(3, 3000, 3).weights()))
    scores = [int(line.split()[1]) for line in output.splitlines()[1:11]]
    assert scores[-1] > 1.3 * scores[0]
    assert "add --size 3" in cli("autoplay", "--weights", out)[1]


@pytest.mark.slow
def test_train_keeps_a_file_that_it_was_not_given(trainer, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "weights3.bin").write_bytes(b"mine")
    for kept in ("weights3.1.bin", "weights3.2.bin"):
        status, output = cli("train", "--size", 3, "--games", 10)
        assert status == 0
        assert f"as {kept}" in output
    first, second, latest = (path.read_bytes() for path in sorted(tmp_path.glob("*.bin")))
    assert (first, second) == (b"mine", latest)


def test_train_says_that_6x6_has_no_weights_of_its_own(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    status, output = cli("train", "--size", 6)
    assert status == 1
    assert "--size 5" in output
    assert list(tmp_path.glob("*.bin")) == []


@pytest.mark.slow
def test_the_trial_of_the_review(cli):
    status, output = cli("trial", "--games", 2)
    assert status == 0
    assert output.count(" 2 of 2, ") >= 3
    assert output.count("Top minus random") == 2


def test_a_trial_of_one_6x6_game_gives_no_interval_for_a_mean(cli):
    status, output = cli("trial", "--size", 6, "--games", 1)
    assert status == 0
    assert "6x6" in output
    assert "too few games" in output


@pytest.mark.slow
def test_the_top_turning_point_costs_more_than_a_random_move():
    network = autoplay.load_network()
    games = [review_trial.gains(seed, players.corner_player, network) for seed in range(20)]
    leads = [game.turning_points[0] - game.random_move for game in games if game.turning_points]
    assert sum(leads) / len(leads) > autoplay.margin_of(leads)


def test_a_replay_scores_nothing_after_a_move_that_must_lose():
    rows = [[8, 16, 8, 64], [16, 8, 16, 128], [32, 64, 32, 256], [512, 32, 128, 0]]
    cells, network = Game.from_rows(rows).cells, autoplay.load_network()
    down, right = (
        review_trial.replayed_points(cells, first, players.corner_player, network, range(5))
        for first in ("down", "right")
    )
    assert down == 0
    assert right >= 64


def test_the_trial_takes_differences_within_each_game():
    games = [review_trial.Gains([luck + 100], luck, luck + 40) for luck in (0, 500, 1000)]
    games.append(review_trial.Gains([], 9999, 9999))
    rows = {name.strip(): value for name, value in review_trial.gain_rows("corner", games)}
    assert rows["At a random move"] == "+500 (-66 to +1066), 3 games"
    assert rows["Top minus random"] == "+100 (+100 to +100), 3 games"
    assert rows["Top minus disputed"] == "+60 (+60 to +60), 3 games"


def test_autoplay_says_where_it_stops_6x6_games(cli, monkeypatch):
    monkeypatch.setitem(autoplay.MOVE_LIMITS, 6, 40)
    status, output = cli("autoplay", "--size", 6, "--games", 2)
    assert status == 0
    assert "Stopped 2 of 2 games, still in play, after 40 moves" in output


@pytest.mark.slow
def test_on_6x6_the_hint_outlasts_the_corner_player(cli):
    def summary(player):
        flags = "--size", 6, "--games", 1, "--seed", 2, "--moves", 1100, "--player", player
        return json.loads(cli("autoplay", *flags, "--json")[1].splitlines()[0])

    hinted, corner = summary("hint"), summary("corner")
    assert hinted["move_limit"] == 1100
    assert hinted["stopped"] == 1
    assert hinted["reached"]["2048"] == 1
    assert (corner["stopped"], corner["reached"]["2048"]) == (0, 0)


def test_autoplay_prints_json(cli):
    status, output = cli("autoplay", "--size", 3, "--games", 1, "--seed", 1, "--json")
    summary = json.loads(output.splitlines()[0])
    assert status == 0
    assert summary["games"] == 1
    assert summary["reached"]["256"] == 1
    assert summary["mean_score"] > 1500
    assert list(summary) == ["games", "mean_score", "reached"]


def test_the_table_has_wilson_intervals():
    table = autoplay.table([(30_000, 2048)] * 8 + [(10_000, 1024)] * 2)
    assert "2048      8   80.0%   49.0% to 94.3%" in table
