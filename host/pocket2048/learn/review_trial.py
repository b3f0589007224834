"""`pocket2048 trial`: whether the review blames the right moves. docs/hint.md has the method."""

import random
import statistics
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from typing import NamedTuple, TypeVar

from tqdm import tqdm

from engine import Game
from engine.hint.network import Network
from engine.hint.review import TurningPoint, review
from engine.hint.search import best_move
from engine.slot import UNDO_DEPTH, Slot
from pocket2048.learn.autoplay import load_network, margin_of, wilson_interval
from pocket2048.learn.players import Player, careless_player, corner_player, quick_values

Row = tuple[str, str]
Outcome = TypeVar("Outcome")

# A planted move looks at least this much worse than the best, before any search.
_CLEARLY_WORSE = 0.1
# A move is judged by playing on from it this many times, for at most this many moves.
_REPLAYS, _REPLAY_MOVES = 30, 100


class Gains(NamedTuple):
    """The points that a player gains by making the hint's move instead of the one it played."""

    turning_points: list[float]
    random_move: float
    # A random move among those where the hint disagrees, which is the harder one to beat.
    disputed_move: float


def turning_points(slot: Slot, network: Network) -> list[TurningPoint]:
    *_, (_, points) = review(slot.history, network)
    assert isinstance(points, list)
    return points


def planted(seed: int, network: Network) -> tuple[bool, bool]:
    """Lets the hint play, slips one bad move into its game, and lets it play on.

    Returns whether the review found no fault before the bad move, and then ranked that move first.
    """
    chance, slot = random.Random(seed), Slot(Game(network.size, seed))
    _follow_hint(slot, network, chance.randint(100, 900))
    faultless = not turning_points(slot, network)
    while not (worse := _clearly_worse(slot.game, network)):
        if slot.game.over:
            slot = Slot(Game(network.size, chance.getrandbits(32)))
        _follow_hint(slot, network, 1)
    slot.move(worse)
    moves_ago = 1 + _follow_hint(slot, network, chance.randrange(UNDO_DEPTH))
    points = turning_points(slot, network)
    return faultless, bool(points) and points[0].moves_ago == moves_ago


def replayed_points(
    cells: Sequence[int], first: str, player: Player, network: Network, seeds: Sequence[int]
) -> float:
    """The points from making the move `first` and letting `player` go on, averaged over seeds."""
    scores = []
    for seed in seeds:
        game, chance = Game(network.size, seed), random.Random(seed)
        game.cells = list(cells)
        game.move(first)
        for _ in range(_REPLAY_MOVES):
            if not any(game.move(direction) for direction in player(game, network, chance)):
                break
        scores.append(game.score)
    return statistics.fmean(scores)


def gains(seed: int, player: Player, network: Network) -> Gains:
    """Lets `player` lose a game, and replays its turning points and two moves chosen by chance."""
    chance, slot = random.Random(seed), Slot(Game(network.size, seed))
    while any(slot.move(direction) for direction in player(slot.game, network, chance)):
        pass
    seeds = [chance.getrandbits(32) for _ in range(_REPLAYS)]
    moves = len(slot.history)
    hinted = [best_move(list(slot.history[at].before.cells), network) for at in range(moves)]

    @cache
    def gain(index: int) -> float:
        (before, played), better = slot.history[index], hinted[index]
        if better is None or better == played:
            return 0.0
        points = partial(replayed_points, before.cells, player=player, network=network, seeds=seeds)
        return points(better) - points(played)

    disputed = [index for index in range(moves) if hinted[index] != slot.history[index].direction]
    return Gains(
        [gain(moves - point.moves_ago) for point in turning_points(slot, network)],
        gain(chance.randrange(moves)),
        gain(chance.choice(disputed)) if disputed else 0.0,
    )


def gain_rows(name: str, games: Sequence[Gains]) -> list[Row]:
    """Each difference is taken within one game, so that the luck of the game cancels out."""
    found = [game for game in games if game.turning_points]
    columns = {
        f"At the {place} turning point": [
            game.turning_points[index] for game in found if index < len(game.turning_points)
        ]
        for index, place in enumerate(("top", "second", "third"))
    } | {
        "At a random move": [game.random_move for game in found],
        "At a random disputed move": [game.disputed_move for game in found],
        "Top minus random": [game.turning_points[0] - game.random_move for game in found],
        "Top minus disputed": [game.turning_points[0] - game.disputed_move for game in found],
    }
    return [
        (f"A {name} player's lost game has a turning point", _share(len(found), len(games))),
        ("  The better move is worth", f"points in the next {_REPLAY_MOVES} moves"),
        *((f"    {label}", _mean(points)) for label, points in columns.items()),
    ]


def run(games: int, seed: int, size: int = 4) -> list[Row]:
    """Only the corner player is tried on 5x5 and 6x6, where the others' games are too long."""
    network = load_network(size)
    seeds, rows = range(seed, seed + games), []
    players = {"corner": corner_player}
    if size <= 4:
        players["careless"] = careless_player
        faultless, first = map(sum, zip(*_each(planted, seeds, network), strict=True))
        rows += [
            ("The hint's own play: no mistakes found", _share(faultless, games)),
            ("A planted move is ranked first", _share(first, games)),
        ]
    for name, player in players.items():
        rows += gain_rows(name, _each(partial(gains, player=player), seeds, network))
    return rows


def _each(test: Callable[..., Outcome], seeds: range, network: Network) -> list[Outcome]:
    with ProcessPoolExecutor() as pool:
        outcomes = pool.map(partial(test, network=network), seeds)
        return list(tqdm(outcomes, total=len(seeds), unit="game"))


def _share(hits: int, games: int) -> str:
    low, high = wilson_interval(hits, games)
    return f"{hits} of {games}, {hits / games:.1%} ({low:.1%} to {high:.1%})"


def _mean(points: Sequence[float]) -> str:
    if len(points) < 2:
        return "too few games"
    mean, margin = statistics.fmean(points), margin_of(points)
    return f"{mean:+.0f} ({mean - margin:+.0f} to {mean + margin:+.0f}), {len(points)} games"


def _follow_hint(slot: Slot, network: Network, moves: int) -> int:
    for played in range(moves):
        direction = best_move(slot.game.cells, network)
        if direction is None:
            return played
        slot.move(direction)
    return moves


def _clearly_worse(game: Game, network: Network) -> str | None:
    looks = quick_values(game, network)
    limit = max(looks.values(), default=0) * (1 - _CLEARLY_WORSE)
    # The least bad of them, which is the hardest to notice.
    return max((key for key in looks if looks[key] < limit), key=looks.__getitem__, default=None)
