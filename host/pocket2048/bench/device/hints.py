"""Times the hint on each position in positions.json."""

import json

from report import report

from engine.hint.network import Network, weights_path
from engine.hint.search import best_move


def main() -> None:
    with open("positions.json") as file:
        size, positions = json.load(file)
    with open(weights_path(size), "rb") as weights:
        network = Network(weights, size=size)
        for cells in positions:
            report("H")
            best_move(cells, network)
            report("h")


main()
