"""Finds the moves that cost a game most, by asking the hint about each position."""

from engine.hint.search import best_of, think
from engine.rules import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from engine.hint.network import Network
    from engine.hint.search import Values
    from engine.slot import History

_SHOWN = const(3)
# A quick search picks this many suspect moves, and the hint's full search then judges them.
# So a player who followed the hint is never blamed for it.
_SUSPECTS = const(5)
# The least cost, in percent, that earns each verdict. Less than a slip is within the network's
# own error, and is not shown.
_VERDICTS = ((40, "blunder"), (15, "mistake"), (4, "slip"))


class TurningPoint:
    """A move that gave up `points` of expected future score, against the `better` move.

    `cost` is those points as a percentage of `peak`, which is the most that the hint expected to
    score from any of the reviewed positions. It is not a chance of winning.
    """

    def __init__(self, moves_ago: int, played: str, values: "Values", peak: int) -> None:
        self.moves_ago = moves_ago
        self.played = played
        self.better = best_of(values) or played
        self.points = values[self.better] - values[played]
        self.cost = min(100, self.points * 100 // peak)
        self.verdict = ""
        for least, word in _VERDICTS:
            if self.cost >= least:
                self.verdict = word
                break


def review(history: "History", network: "Network") -> "Iterator[int | list[TurningPoint]]":
    """Yields a count of the moves reviewed every few milliseconds, and last the turning points."""
    length = len(history)
    peak = 1
    losses = []
    for done in range(length):
        before, played = history[done]
        values = yield from _values(before.cells, network, True, done)
        best = max(values.values())
        peak = max(peak, best)
        losses.append((best - values[played], length - done))
    points = []
    for loss, moves_ago in sorted(losses, reverse=True)[:_SUSPECTS]:
        if loss * 100 // peak >= _VERDICTS[-1][0]:
            before, played = history[-moves_ago]
            values = yield from _values(before.cells, network, False, length)
            points.append(TurningPoint(moves_ago, played, values, peak))
    points.sort(key=lambda point: (-point.points, -point.moves_ago))
    yield [point for point in points if point.verdict][:_SHOWN]


def _values(
    cells: list[int], network: "Network", quick: bool, done: int
) -> "Generator[int, None, Values]":
    for values in think(cells, network, quick):  # noqa: B007
        yield done
    return values or {}
