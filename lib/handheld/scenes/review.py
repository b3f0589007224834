"""Goes over the moves that undo can reach, and shows the turning points one at a time."""

from __future__ import annotations

from micropython import const

from engine.game import Game
from engine.hint.review import TurningPoint, review
from engine.slot import Slot
from handheld.base import LONG_AGO, Action, ms_between, ticks_ms
from handheld.scenes import BACK, HOME, Context
from handheld.scenes.coach import Thinking, network_for
from handheld.view.art import ARROWS
from handheld.view.panel import Sign, card

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from handheld.scenes import Outcome

# Drawing the progress takes time from the search.
_MOVES_PER_FRAME = const(2)
# A press this soon after the answer was meant to stop the search, and must not rewind the game.
_LOOK_MS = const(500)


class Review(Thinking):
    """Retrying takes A or a long hold, which no run of taps on the D-pad can give."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._session = context.session
        self._stage = context.stage
        self._may_retry = context.session.preferences["aids"]
        self._retry = card("TAP A" if context.may_have("a") else "HOLD >", "RETRY", lift=4)
        self._points: list[TurningPoint] = []
        self._index = 0
        self._found_at = 0

    def handle(self, action: Action) -> Outcome:
        name, points = action.name, self._points
        if not points:
            # The press that chose Review may still be down.
            return None if action.held and name != "b" else BACK
        if name in ("b", "left"):
            return BACK
        if name == "a" or (name == "right" and action.held):
            if self._may_retry and _LOOK_MS <= ms_between(self._found_at, action.at) < LONG_AGO:
                self._session.retry(points[self._index].moves_ago)
                return HOME
        elif not action.held and name != "right":
            self._show((self._index + (-1 if name == "up" else 1)) % len(points))
        return None

    def update(self) -> Outcome:
        if not self._session.slot.history:
            return self.notice("No moves to review")
        outcome = super().update()
        if outcome or self.busy or self._points:
            return outcome
        return self.notice("No mistakes found")

    def work(self) -> Iterator[None]:
        slot, shown = self._session.slot, 0
        self._show_progress(0)
        yield
        for step in review(slot.history, network_for(slot.game.size)):
            if not isinstance(step, int):
                self._points, self._found_at = step, ticks_ms()
            elif step >= shown + _MOVES_PER_FRAME:
                shown = step
                self._show_progress(step)
                yield
            elif self.context.buttons.waiting():
                yield
        if self._points:
            self._show(0)

    def _show_progress(self, done: int) -> None:
        slot = self._session.slot
        self._stage.follow(slot, Sign(card("REVIEW", f"{done}/{len(slot.history)}")))

    def _show(self, index: int) -> None:
        self._index, point, slot = index, self._points[index], self._session.slot
        game = Game(slot.game.size, 0)
        game.restore(slot.history[-point.moves_ago].before)
        moves, cost = "MOVES" if point.moves_ago > 1 else "MOVE", f"-{point.cost}%"
        ago = card(point.moves_ago, moves, "AGO", lift=3)
        sign = Sign(
            card("YOU", ARROWS[point.played], lift=4),
            ago,
            self._retry if self._may_retry else ago,
            top=(card(f"{index + 1} / {len(self._points)}", plated=True),),
            bottom=(
                card("TRY", ARROWS[point.better], lift=4),
                card(cost, "FUTURE", "POINTS", caption=f"{cost} FUTURE PTS|{cost} POINTS"),
                card("TAP <", "LEAVE", lift=6),
            ),
        )
        self._stage.follow(Slot(game), sign)
