"""Plays whole games by following the hint, with the code that the device runs."""

import io
import math
import statistics
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import TypedDict

from tqdm import tqdm

from engine import Game, hint
from engine.hint.network import WEIGHTS, Network
from pocket2048 import UserError

MILESTONES = (512, 1024, 2048, 4096, 8192, 16384)
Z_95 = 1.96

Result = tuple[int, int]  # score, highest tile


class Summary(TypedDict):
    games: int
    mean_score: float
    reached: dict[str, int]


def load_network(path: Path = Path(WEIGHTS)) -> Network:
    try:
        return Network(io.BytesIO(path.read_bytes()))
    except ValueError as error:
        raise UserError(f"{path}: {error}. Make new ones with `pocket2048 train`.") from None


def hinted_moves(game: Game, network: Network) -> Iterator[str]:
    """Plays `game` to its end, yielding each move once it is made."""
    while direction := hint.best_move(game.cells, network):
        game.move(direction)
        yield direction


def play_game(seed: int, weights: Path) -> Result:
    game = Game(4, seed)
    for _ in hinted_moves(game, load_network(weights)):
        pass
    return game.score, 1 << max(game.cells)


def play_games(games: int, seed: int, weights: Path) -> list[Result]:
    with ProcessPoolExecutor() as pool:
        results = pool.map(partial(play_game, weights=weights), range(seed, seed + games))
        return list(tqdm(results, total=games, unit="game"))


def summarise(results: list[Result]) -> Summary:
    return {
        "games": len(results),
        "mean_score": round(statistics.fmean(score for score, _ in results), 1),
        "reached": {str(tile): sum(top >= tile for _, top in results) for tile in MILESTONES},
    }


def wilson_interval(hits: int, trials: int) -> tuple[float, float]:
    centre = hits + Z_95**2 / 2
    spread = Z_95 * math.sqrt(hits * (trials - hits) / trials + Z_95**2 / 4)
    return max(0, centre - spread) / (trials + Z_95**2), (centre + spread) / (trials + Z_95**2)


def table(results: list[Result]) -> str:
    summary = summarise(results)
    games = summary["games"]
    heading = f"{games} games, mean score {summary['mean_score']:,.0f}"
    if games > 1:
        margin = Z_95 * statistics.stdev(score for score, _ in results) / math.sqrt(games)
        heading += f" +/- {margin:,.0f}"
    lines = [heading, f"{'tile':>6} {'games':>6} {'share':>7}   95% confidence interval"]
    for tile, hits in summary["reached"].items():
        low, high = wilson_interval(hits, games)
        lines.append(f"{tile:>6} {hits:6} {hits / games:7.1%}   {low:.1%} to {high:.1%}")
    return "\n".join(lines)
