"""Finds the moves that cost a game most, by asking the hint about each position."""

from collections import namedtuple

from engine.hint.network import Network
from engine.hint.search import best_of, think
from engine.rules import const
from engine.slot import History

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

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
_LATEST = const(4)
# The quick search of every move counts as this much of the work.
_QUICK_PERCENT = const(80)


# A move that gave up `points` of expected future score, against the `better` move. `cost` is those
# points as a percentage of the peak, which is the most that the hint expected to score from any of
# the reviewed positions. It is not a chance of winning.
TurningPoint = namedtuple(
    "TurningPoint", ("moves_ago", "played", "better", "points", "cost", "verdict")
)


def review(history: History, network: Network) -> "Iterator[Progress]":
    """Yields, every few milliseconds, the percentage done and the turning points so far.

    Until the end that is at most one, the worst of the latest moves. The last are worst first.
    """
    # By how many moves ago, what each full search found.
    known: dict[int, tuple[int, int, str]] = {}
    peak = 1
    losses: list[tuple[int, int]] = []
    points: list[TurningPoint] = []

    def search(moves_ago: int, quick: bool) -> "Generator[Progress, None, tuple[int, int, str]]":
        """The best value, what the move that was played lost against it, and the better move."""
        before, played = history[-moves_ago]
        progress = len(losses) * _QUICK_PERCENT // len(history), points
        for values in think(before.cells, network, quick):
            if values and (better := best_of(values)):
                found = values[better], values[better] - values[played], better
            yield progress
        return found

    def judge(count: int) -> "Generator[Progress, None, list[TurningPoint]]":
        """The turning points among this many of the moves that looked worst."""
        found = []
        for loss, moves_ago in sorted(losses, reverse=True)[:count]:
            if loss * 100 >= _SLIP * peak:
                if moves_ago not in known:
                    known[moves_ago] = yield from search(moves_ago, False)
                _, loss, better = known[moves_ago]
                cost = min(100, loss * 100 // peak)
                if verdicts := [word for least, word in _VERDICTS if cost >= least]:
                    played = history[-moves_ago].direction
                    found.append(TurningPoint(moves_ago, played, better, loss, cost, verdicts[0]))
        return sorted(found, key=lambda point: (-point.points, -point.moves_ago))[:_SHOWN]

    for done in range(len(history)):
        # The oldest position comes first, since it is usually the peak. Then the latest do.
        moves_ago = done or len(history)
        best, loss, _ = yield from search(moves_ago, True)
        peak = max(peak, best)
        losses.append((loss, moves_ago))
        if done >= _LATEST and not points:
            points = yield from judge(1)
    points = yield from judge(_SUSPECTS)
    yield 100, points
