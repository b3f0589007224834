"""Simple players, good and bad, to measure the hint and the review with."""

import random
from collections.abc import Callable, Sequence

from engine import Game
from engine.hint.network import Network
from engine.hint.search import best_move
from engine.rules import DIRECTIONS, slide

# A player lists the moves that it would like, and the first legal one is made.
Player = Callable[[Game, Network, random.Random], Sequence[str]]

CORNER_ORDER = ("left", "down", "right", "up")
_CARELESS_SHARE = 0.1


def hint_player(game: Game, network: Network, chance: random.Random) -> Sequence[str]:
    direction = best_move(game.cells, network)
    return [direction] if direction else []


def corner_player(game: Game, network: Network, chance: random.Random) -> Sequence[str]:
    return CORNER_ORDER


def random_player(game: Game, network: Network, chance: random.Random) -> Sequence[str]:
    return chance.sample(DIRECTIONS, len(DIRECTIONS))


def careless_player(game: Game, network: Network, chance: random.Random) -> Sequence[str]:
    """Follows the network with no search, but makes one move in ten at random."""
    if chance.random() < _CARELESS_SHARE:
        return random_player(game, network, chance)
    values = quick_values(game, network)
    return sorted(values, key=values.__getitem__, reverse=True)


PLAYERS: dict[str, Player] = {
    "hint": hint_player,
    "corner": corner_player,
    "random": random_player,
}


def quick_values(game: Game, network: Network) -> dict[str, int]:
    """What the network makes of each legal move, with no search."""
    values = {}
    for direction in DIRECTIONS:
        after = game.cells[:]
        points = slide(after, game.lines[direction], [], [])
        if after != game.cells:
            values[direction] = points + network.value(after)
    return values
