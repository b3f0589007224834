"""Plays whole games by following the hint, with the code that the device runs."""

import io
import math
import random
import statistics
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from tqdm import tqdm

from engine import Game
from engine.hint.network import Network, weights_path
from engine.hint.search import best_move
from pocket2048 import UserError
from pocket2048.learn.players import PLAYERS
from pocket2048.paths import read_limited

MILESTONES = {
    3: (64, 128, 256, 512, 1024),
    4: (512, 1024, 2048, 4096, 8192, 16384),
    5: (2048, 4096, 8192, 16384, 32768, 65536),
    6: (1024, 2048, 4096, 8192, 16384, 32768, 65536, 131072),
}
# The hint hardly ever loses on 6x6, so games there are stopped. This is enough to make 16384.
MOVE_LIMITS = {6: 10_000}
Z_95 = 1.96

Result = tuple[int, int]  # score, highest tile


def load_network(size: int = 4, path: Path | None = None) -> Network:
    path = path or Path(weights_path(size))
    try:
        network = Network(io.BytesIO(read_limited(path, "a file of weights")), size=size)
    except ValueError as error:
        raise UserError(f"{path}: {error}. Make new ones with `pocket2048 train`.") from None
    if network.size != size:
        raise UserError(f"{path} is for another board: add --size {network.size}.")
    return network


def hinted_moves(game: Game, network: Network) -> Iterator[str]:
    """Plays `game` to its end, yielding each move once it is made."""
    while direction := best_move(game.cells, network):
        game.move(direction)
        yield direction


def play_game(
    seed: int, size: int, weights: Path | None, player: str = "hint", limit: int | None = None
) -> tuple[Result, bool]:
    """The result, and whether the game was stopped after `limit` moves instead of being lost."""
    game, network, chance = Game(size, seed), load_network(size, weights), random.Random(seed)
    for _ in range(limit) if limit else count():
        if not any(game.move(direction) for direction in PLAYERS[player](game, network, chance)):
            break
    return (game.score, 1 << max(game.cells)), not game.over


def play_games(
    games: int,
    seed: int,
    size: int,
    weights: Path | None,
    player: str = "hint",
    limit: int | None = None,
) -> tuple[list[Result], int]:
    """The results, and how many of the games were stopped."""
    load_network(size, weights)  # so that a bad file is refused at once
    play = partial(play_game, size=size, weights=weights, player=player, limit=limit)
    with ProcessPoolExecutor() as pool:
        played = list(tqdm(pool.map(play, range(seed, seed + games)), total=games, unit="game"))
    return [result for result, _ in played], sum(stopped for _, stopped in played)


def summarise(results: list[Result], size: int = 4) -> dict[str, Any]:
    return {
        "games": len(results),
        "mean_score": round(statistics.fmean(score for score, _ in results), 1),
        "reached": {str(tile): sum(top >= tile for _, top in results) for tile in MILESTONES[size]},
    }


def wilson_interval(hits: int, trials: int) -> tuple[float, float]:
    centre = hits + Z_95**2 / 2
    spread = Z_95 * math.sqrt(hits * (trials - hits) / trials + Z_95**2 / 4)
    return max(0, centre - spread) / (trials + Z_95**2), (centre + spread) / (trials + Z_95**2)


def margin_of(values: Sequence[float]) -> float:
    """Half the width of the 95% confidence interval of their mean, by the normal approximation."""
    return Z_95 * statistics.stdev(values) / math.sqrt(len(values))


def table(results: list[Result], size: int = 4) -> str:
    summary = summarise(results, size)
    games = summary["games"]
    heading = f"{games} games, mean score {summary['mean_score']:,.0f}"
    if games > 1:
        heading += f" +/- {margin_of([score for score, _ in results]):,.0f}"
    lines = [heading, f"{'tile':>6} {'games':>6} {'share':>7}   95% confidence interval"]
    for tile, hits in summary["reached"].items():
        low, high = wilson_interval(hits, games)
        lines.append(f"{tile:>6} {hits:6} {hits / games:7.1%}   {low:.1%} to {high:.1%}")
    return "\n".join(lines)
