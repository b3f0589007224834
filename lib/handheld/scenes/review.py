"""Lists the costliest of the moves that undo can reach, as they are found."""

from micropython import const

from handheld.common import Action, ms_since, ticks_ms
from handheld.scenes import Context, Outcome, Scene
from handheld.scenes.listing import Listing
from handheld.view.rows import Row, item

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from engine.hint.review import TurningPoint

# Drawing the bar takes time from the search.
_FRAME_MS = const(700)


class Review(Listing):
    """The list of mistakes. A row never moves, and the last shows the search while that goes on."""

    busy = True

    def __init__(self, context: Context) -> None:
        super().__init__(context, "Costliest moves|Mistakes")
        self._points: list[TurningPoint] = []
        self._percent = 0
        self._work: Iterator[None] | None = None

    def leave(self) -> None:
        """Drops the search, to free its memory. It starts again when the list comes back."""
        super().leave()
        self._work = None

    def place(self) -> None:
        """It stays open under a mistake, because its list took seconds to find."""

    def rows(self) -> list[Row]:
        rows = [self._row_for(point) for point in self._points]
        if self.busy:
            rows.append(item("Thinking|Think", "", percent=self._percent))
        return rows or [item("No mistakes found|None found|None", "")]

    def handle(self, action: Action) -> Outcome:
        # While the search goes on there is at most one row to choose, and at first none.
        if action.name in ("up", "down") and self.busy:
            return None
        if action.name in ("a", "right") and self.busy and not self._points:
            return None
        return super().handle(action)

    def update(self) -> Outcome:
        if self.busy:
            from handheld.scenes.coach import advance

            self._work = self._work or self._think()
            if outcome := advance(self, self._work):
                return outcome
            if not self.busy:
                self._work = None
            self.enter()
        return super().update()

    def _think(self) -> "Iterator[None]":
        """Searches, and yields whenever the list should be drawn or a press is waiting."""
        yield
        from engine.hint.review import review
        from handheld.scenes.coach import open_network

        slot = self.session.slot
        drawn_at = ticks_ms()
        for percent, points in review(slot.history, open_network(slot.game.size)):
            is_first = points and not self._points
            if is_first or percent == 100:
                listed = [point.moves_ago for point in self._points]
                self._points += [point for point in points if point.moves_ago not in listed]
            if is_first or ms_since(drawn_at) >= _FRAME_MS or self.context.buttons.waiting():
                self._percent = percent
                yield
                drawn_at = ticks_ms()

    def _row_for(self, point: "TurningPoint") -> Row:
        ago = f"{point.moves_ago} ago"
        if self.page.layout.width < 100:
            # There is no room for the verdict too.
            return item(ago, ">", lambda: self._open_position(point))
        verdict = point.verdict[0].upper() + point.verdict[1:]
        return item(verdict, f"{ago} >|{ago}", lambda: self._open_position(point))

    def _open_position(self, point: "TurningPoint") -> Scene:
        from handheld.scenes.position import Position

        return Position(self.context, point)
