"""Lists the costliest of the moves that undo can reach, as they are found."""

from micropython import const

from handheld.common import LONG_AGO, Action, ms_between, ms_since, ticks_ms
from handheld.scenes import Context, Outcome, Scene
from handheld.scenes.listing import Listing
from handheld.view.rows import Row, item

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.hint.review import TurningPoint

# Drawing the bar takes time from the search.
_FRAME_MS = const(700)
# A press this soon after the first mistake appears was not meant for it.
_LOOK_MS = const(500)


class Review(Listing):
    """A row never moves: later ones go under it. The last shows the search, while that goes on."""

    busy = True

    def __init__(self, context: Context) -> None:
        super().__init__(context, "Costliest moves|Mistakes")
        self.points: list[TurningPoint] = []
        self.percent = 0
        self.work: Iterator[None] | None = None

    def leave(self) -> None:
        """The search is dropped, and starts again when the list comes back."""
        super().leave()
        self.work = None

    def place(self) -> None:
        """It stays open under a mistake, because its list took seconds to find."""

    def rows(self) -> list[Row]:
        rows = [self.row(point) for point in self.points]
        if self.busy:
            rows.append(item("Thinking|Think", "", percent=self.percent))
        return rows or [item("No mistakes found|None found|None", "")]

    def handle(self, action: Action) -> Outcome:
        if action.name in ("up", "down") and self.busy:
            # There is at most one row to choose.
            return None
        is_choosing = self.points and action.name in ("a", "right")
        if is_choosing and not _LOOK_MS <= ms_between(self.started, action.at) < LONG_AGO:
            return None
        return super().handle(action)

    def update(self) -> Outcome:
        if self.busy:
            from handheld.scenes.coach import advance

            self.work = self.work or self.think()
            if outcome := advance(self, self.work):
                return outcome
            if not self.busy:
                self.work = None
            self.enter()
        return super().update()

    def think(self) -> "Iterator[None]":
        yield
        from engine.hint.review import review
        from handheld.scenes.coach import open_network

        slot = self.session.slot
        drawn_at = ticks_ms()
        for percent, points in review(slot.history, open_network(slot.game.size)):
            is_first = points and not self.points
            if is_first:
                self.started = ticks_ms()
            if is_first or percent == 100:
                listed = [point.moves_ago for point in self.points]
                self.points += [point for point in points if point.moves_ago not in listed]
            if is_first or ms_since(drawn_at) >= _FRAME_MS or self.context.buttons.waiting():
                self.percent = percent
                yield
                drawn_at = ticks_ms()

    def row(self, point: "TurningPoint") -> Row:
        ago = f"{point.moves_ago} ago"
        if self.page.layout.width < 100:
            # There is no room for the verdict too.
            return item(ago, ">", lambda: self.open(point))
        verdict = point.verdict[0].upper() + point.verdict[1:]
        return item(verdict, f"{ago} >|{ago}", lambda: self.open(point))

    def open(self, point: "TurningPoint") -> Scene:
        from handheld.scenes.position import Position

        return Position(self.context, point)
