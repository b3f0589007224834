"""Times the engine's turns, and the hint, over the game in game.json."""

import json

from report import report

from engine import Game, hint
from engine.hint.network import Network

HINT_EVERY = 8


def main() -> None:
    with open("game.json") as file:
        seed, moves = json.load(file)
    game = Game(4, seed)
    positions = []
    for index, direction in enumerate(moves):
        if index % HINT_EVERY == 0:
            positions.append(game.cells)
        report("T")
        game.move(direction)
        over = game.over
        report("t", over)
    with open("engine/weights.bin", "rb") as weights:
        network = Network(weights)
        for cells in positions:
            report("H")
            hint.best_move(cells, network)
            report("h")


main()
