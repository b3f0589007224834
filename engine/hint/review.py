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
# What a search makes of one move: the value of the best move, how much less the one that was
# played is worth, and which the best is.
_Finding = namedtuple("_Finding", ("best_value", "loss", "better"))


def review(history: History, network: Network) -> "Iterator[Progress]":
    """Yields, every few milliseconds, the percentage done and the turning points so far.

    Until the end that is at most one, the worst of the latest moves. The last are worst first.
    """
    reviewer = _Reviewer(history, network)
    for _ in reviewer.work():
        yield reviewer.percent, reviewer.points
    yield 100, reviewer.points


class _Reviewer:
    """One review in progress. Its methods yield after each few milliseconds of work."""

    def __init__(self, history: History, network: Network) -> None:
        self.percent = 0
        self.points: list[TurningPoint] = []
        self._history = history
        self._network = network
        self._peak = 1
        # What the quick search says that each move lost, and how many moves ago it was.
        self._suspects: list[tuple[int, int]] = []
        # By how many moves ago, what each full search has found.
        self._findings: dict[int, _Finding] = {}

    def work(self) -> "Iterator[None]":
        """Searches every move quickly, and then judges those that look worst."""
        count = len(self._history)
        for done in range(count):
            # The oldest position comes first, since it is usually the peak. Then the latest do.
            moves_ago = count if done == 0 else done
            finding = yield from self._search(moves_ago, quick=True)
            self._peak = max(self._peak, finding.best_value)
            self._suspects.append((finding.loss, moves_ago))
            self.percent = (done + 1) * _QUICK_PERCENT // count
            if done >= _LATEST and not self.points:
                yield from self._judge(1)
        yield from self._judge(_SUSPECTS)

    def _judge(self, count: int) -> "Iterator[None]":
        """Sets `points` to the turning points among this many of the moves that look worst."""
        points = []
        for loss, moves_ago in sorted(self._suspects, reverse=True)[:count]:
            if loss * 100 < _SLIP * self._peak:
                break
            if moves_ago not in self._findings:
                self._findings[moves_ago] = yield from self._search(moves_ago, quick=False)
            if point := self._turning_point(moves_ago):
                points.append(point)
        points.sort(key=lambda point: (-point.points, -point.moves_ago))
        self.points = points[:_SHOWN]

    def _turning_point(self, moves_ago: int) -> TurningPoint | None:
        """None if the full search found too small a loss to be a slip."""
        finding = self._findings[moves_ago]
        played = self._history[-moves_ago].direction
        cost = min(100, finding.loss * 100 // self._peak)
        for least, verdict in _VERDICTS:
            if cost >= least:
                return TurningPoint(moves_ago, played, finding.better, finding.loss, cost, verdict)
        return None

    def _search(self, moves_ago: int, quick: bool) -> "Generator[None, None, _Finding]":
        before, played = self._history[-moves_ago]
        for values in think(before.cells, self._network, quick):
            if values and (better := best_of(values)):
                return _Finding(values[better], values[better] - values[played], better)
            yield None
        raise ValueError("a move was played where none was possible")
