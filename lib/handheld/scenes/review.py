"""Lists the costliest of the moves that undo can reach."""

from collections import namedtuple

from micropython import const

from handheld.common import LONG_AGO, Action, ms_between, ticks_ms
from handheld.scenes import BACK, Context, Outcome, Scene
from handheld.scenes.listing import Listing
from handheld.view.rows import Row, item

_TITLE = const("Costliest moves|Review")
# A press this soon after the list appears was meant for the search, and chooses nothing.
_LOOK_MS = const(500)

# What is shown of a `TurningPoint`, which would keep all the code of the search in memory.
Mistake = namedtuple("Mistake", ("verdict", "moves_ago", "played", "better"))


class Review(Listing):
    def __init__(self, context: Context) -> None:
        super().__init__(context, _TITLE)
        self._started = False
        self.points: list[Mistake] | None = None
        self._shown_at = 0

    def rows(self) -> list[Row]:
        if not self.points:
            return [item("No mistakes found|None found|None", "")]
        return [self._row(point) for point in self.points]

    def handle(self, action: Action) -> Outcome:
        is_choosing = action.name in ("a", "right")
        if is_choosing and not _LOOK_MS <= ms_between(self._shown_at, action.at) < LONG_AGO:
            return None
        return super().handle(action)

    def update(self) -> Outcome:
        if not self._started:
            self._started = True
            from handheld.scenes.search import Search

            return Search(self.context, _TITLE, self._note)
        # With no answer, the search was stopped.
        return BACK if self.points is None else super().update()

    def _note(self, points: list[tuple[str, int, str, str]]) -> None:
        self.points = [Mistake(*point) for point in points]
        self._shown_at = ticks_ms()

    def _row(self, point: Mistake) -> Row:
        verdict = point.verdict[0].upper() + point.verdict[1:]
        ago = point.moves_ago
        return item(verdict, f"{ago} ago >|{ago} ago|{ago}|", lambda: self._open(point))

    def _open(self, point: Mistake) -> Scene:
        from handheld.scenes.position import Position

        return Position(self.context, point)
