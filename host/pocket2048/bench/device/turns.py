"""Times the engine's turns over the game in game.json."""

import json

from report import report

from engine import Game


def main() -> None:
    with open("game.json") as file:
        seed, moves = json.load(file)
    game = Game(4, seed)
    for direction in moves:
        report("T")
        game.move(direction)
        over = game.over
        report("t", over)


main()
