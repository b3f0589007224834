"""Finds the moves that cost a game most, by asking the hint about each position."""

from engine.hint.network import Network
from engine.hint.search import best_of, think
from engine.rules import const
from engine.slot import History

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from engine.hint.search import Values

    Progress = tuple[int, list["TurningPoint"]]

_SHOWN = const(3)
# A quick search picks this many suspect moves, and the hint's full search then judges them.
# So a player who followed the hint is never blamed for it.
_SUSPECTS = const(5)
# The least cost, in percent, that earns each verdict. Less than a slip is within the network's
# own error, and is not shown.
_SLIP = const(4)
_VERDICTS = const(((40, "blunder"), (15, "mistake"), (_SLIP, "slip")))
# The worst move is usually one of this many latest ones, so a first answer waits for no more.
_LATEST = const(3)
# The quick search of every move counts as this much of the work.
_QUICK_PERCENT = const(80)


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


def review(history: History, network: Network) -> "Iterator[Progress]":
    """Yields, every few milliseconds, the percentage done and the turning points so far.

    Until the end that is at most one, the worst of the latest moves. The last are worst first.
    """
    length = len(history)
    peak = 1
    losses = []
    points: list[TurningPoint] = []
    # The full search's values, by how many moves ago.
    known: dict[int, Values] = {}
    for done in range(length):
        # The oldest position comes first, since it is usually the peak. Then the latest do.
        moves_ago = done or length
        progress = done * _QUICK_PERCENT // length, points
        before, played = history[-moves_ago]
        values = yield from _values(before.cells, network, True, progress)
        peak = max(peak, max(values.values()))
        losses.append((max(values.values()) - values[played], moves_ago))
        loss, moves_ago = max(losses)
        if done >= _LATEST and not points and moves_ago not in known and loss * 100 >= _SLIP * peak:
            before, played = history[-moves_ago]
            known[moves_ago] = yield from _values(before.cells, network, False, progress)
            point = TurningPoint(moves_ago, played, known[moves_ago], peak)
            points = [point] if point.verdict else []
    progress = _QUICK_PERCENT, points
    points = []
    for loss, moves_ago in sorted(losses, reverse=True)[:_SUSPECTS]:
        if loss * 100 >= _SLIP * peak:
            before, played = history[-moves_ago]
            if moves_ago not in known:
                known[moves_ago] = yield from _values(before.cells, network, False, progress)
            points.append(TurningPoint(moves_ago, played, known[moves_ago], peak))
    points.sort(key=lambda point: (-point.points, -point.moves_ago))
    yield 100, [point for point in points if point.verdict][:_SHOWN]


def _values(
    cells: list[int], network: Network, quick: bool, progress: "Progress"
) -> "Generator[Progress, None, Values]":
    for values in think(cells, network, quick):  # noqa: B007
        yield progress
    return values or {}
