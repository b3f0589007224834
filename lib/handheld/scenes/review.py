"""Lists the costliest of the moves that undo can reach."""

from __future__ import annotations

from micropython import const

from engine.hint.review import TurningPoint, review
from handheld.base import LONG_AGO, Action, ms_between, ms_since, ticks_ms
from handheld.scenes import Context, Scene
from handheld.scenes.listing import Listing
from handheld.scenes.weights import NoHint, network_for
from handheld.view.rows import Row, item

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from handheld.scenes import Outcome

# Drawing the progress takes time from the search.
_FRAME_MS = const(150)
# The quick look at every move fills this much of the bar. A closer look at a few follows.
_QUICK_PERCENT = const(80)
# A press this soon after the list appears was meant for the search, and chooses nothing.
_LOOK_MS = const(500)


class Review(Listing):
    busy = True

    def __init__(self, context: Context) -> None:
        super().__init__(context, "Costliest moves|Review")
        self.search = self._find_the_points()
        self.points: list[TurningPoint] = []
        self._percent_done = 0
        self._found_at = 0

    def rows(self) -> list[Row]:
        if self.busy:
            return [item("Thinking|Think", self._percent_done)]
        if not self.points:
            return [item("No mistakes found|None found|None", "")]
        return [self._row(point) for point in self.points]

    def handle(self, action: Action) -> Outcome:
        is_choosing = action.name in ("a", "right") and not self.busy
        if is_choosing and not _LOOK_MS <= ms_between(self._found_at, action.at) < LONG_AGO:
            return None
        return super().handle(action)

    def update(self) -> Outcome:
        if self.busy:
            try:
                next(self.search)
            except StopIteration:
                self.busy = False
                self._found_at = ticks_ms()
            except NoHint as reason:
                from handheld.scenes.notice import Notice

                return Notice(self.context, str(reason))
            self.enter()
        return super().update()

    def _find_the_points(self) -> Iterator[None]:
        """Yields whenever the main loop should have a turn."""
        slot = self.context.session.slot
        yield
        drawn_at = ticks_ms()
        for step in review(slot.history, network_for(self.context)):
            if not isinstance(step, int):
                self.points = step
            elif ms_since(drawn_at) >= _FRAME_MS or self.context.buttons.waiting():
                self._percent_done = step * _QUICK_PERCENT // len(slot.history)
                yield
                drawn_at = ticks_ms()

    def _row(self, point: TurningPoint) -> Row:
        verdict = point.verdict[0].upper() + point.verdict[1:]
        ago = point.moves_ago
        return item(verdict, f"{ago} ago >|{ago} ago|{ago}|", lambda: self._position(point))

    def _position(self, point: TurningPoint) -> Scene:
        from handheld.scenes.position import Position

        return Position(self.context, point)
