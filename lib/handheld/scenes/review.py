"""Lists the costliest of the moves that undo can reach, as they are found."""

from micropython import const

from handheld.common import Action, ms_since, ticks_ms
from handheld.scenes import Context, Outcome, link
from handheld.scenes.listing import Listing
from handheld.view.rows import Row, item

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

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

    def place(self) -> "Any":
        """The list took seconds to find, so it is kept. An unfinished search starts again."""
        return super().place(), self._points, self.busy

    def go_to(self, place: "Any") -> None:
        place_in_rows, self._points, self.busy = place
        super().go_to(place_in_rows)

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
            # The larger file comes first, while there is most room to compile it.
            from engine.hint.review import review
            from handheld.scenes.coach import advance

            self._work = self._work or self._think(review)
            if outcome := advance(self, self._work):
                return outcome
            if not self.busy:
                self._work = None
            self.enter()
        return super().update()

    def _think(self, review: "Any") -> "Iterator[None]":
        """Searches, and yields whenever the list should be drawn or a press is waiting."""
        yield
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
        position = link("position", "Position", point)
        if self.page.layout.width < 100:
            # There is no room for the verdict too.
            return item(ago, ">", lambda: position)
        verdict = point.verdict[0].upper() + point.verdict[1:]
        return item(verdict, f"{ago} >|{ago}", lambda: position)
