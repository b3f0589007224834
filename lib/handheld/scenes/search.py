"""The review's search, with a bar that shows how far it has got."""

from micropython import const

from engine.hint.review import review
from handheld.common import ms_since, ticks_ms
from handheld.scenes import BACK, Context, Notice, Outcome
from handheld.scenes.coach import NoHint, open_network
from handheld.scenes.listing import Listing
from handheld.view.rows import Row, item

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    Report = Callable[[list[tuple[str, int, str, str]]], None]

# Drawing the bar takes time from the search.
_FRAME_MS = const(400)
# The quick look at every move fills this much of the bar. A closer look at a few follows.
_QUICK_PERCENT = const(80)


class Search(Listing):
    """It hands over the moves that it finds, and closes. A press stops it."""

    busy = True

    def __init__(self, context: Context, title: str, found: "Report") -> None:
        super().__init__(context, title)
        self._work = self.work(found)
        self.percent = 0

    def rows(self) -> list[Row]:
        return [item("Thinking|Think", "", percent=self.percent)]

    def update(self) -> Outcome:
        try:
            next(self._work)
        except StopIteration:
            return BACK
        except NoHint as reason:
            return Notice(self.context, str(reason))
        self.enter()
        return super().update()

    def work(self, found: "Report") -> "Iterator[None]":
        """Yields whenever the main loop should have a turn."""
        history = self.session.slot.history
        yield
        drawn_at = ticks_ms()
        for step in review(history, open_network(self.session.slot.game.size)):
            if not isinstance(step, int):
                found([(each.verdict, each.moves_ago, each.played, each.better) for each in step])
            elif ms_since(drawn_at) >= _FRAME_MS or self.context.buttons.waiting():
                self.percent = step * _QUICK_PERCENT // len(history)
                yield
                drawn_at = ticks_ms()
