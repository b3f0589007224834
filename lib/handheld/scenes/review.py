"""Lists the costliest of the moves that undo can reach, and shows the position before each."""

from __future__ import annotations

from micropython import const

from engine.game import Game, Turn
from engine.hint.review import TurningPoint, review
from engine.slot import Slot
from handheld.base import LONG_AGO, Action, ms_between, ms_since, ticks_ms
from handheld.scenes import BACK, Context, Scene
from handheld.scenes.coach import NoHint, network_for
from handheld.scenes.listing import Listing
from handheld.view.art import ARROWS
from handheld.view.panel import Sign, sign
from handheld.view.rows import Row, item

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from handheld.scenes import Outcome

# Drawing the progress takes time from the search.
_FRAME_MS = const(150)
# The quick look at every move fills this much of the bar. A closer look at a few follows.
_QUICK_PERCENT = const(80)
# A press this soon after the list appears was meant for the search, and chooses nothing.
_LOOK_MS = const(500)
# The position stands for this long before the better move plays, and the outcome for this long.
_BEFORE_MS = const(700)
_AFTER_MS = const(1100)


class Review(Listing):
    busy = True

    def __init__(self, context: Context) -> None:
        super().__init__(context, "Costliest moves|Review")
        self._search = self._find_the_points()
        self._points: list[TurningPoint] = []
        self._percent_done = 0
        self._found_at = 0

    def rows(self) -> list[Row]:
        if self.busy:
            return [item("Thinking|Think", self._percent_done)]
        if not self._points:
            return [item("No mistakes found|None found|None", "")]
        return [self._row(point) for point in self._points]

    def handle(self, action: Action) -> Outcome:
        is_choosing = action.name in ("a", "right") and not self.busy
        if is_choosing and not _LOOK_MS <= ms_between(self._found_at, action.at) < LONG_AGO:
            return None
        return super().handle(action)

    def update(self) -> Outcome:
        if self.busy:
            try:
                next(self._search)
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
        for step in review(slot.history, network_for(slot.game.size)):
            if not isinstance(step, int):
                self._points = step
            elif ms_since(drawn_at) >= _FRAME_MS or self.context.buttons.waiting():
                self._percent_done = step * _QUICK_PERCENT // len(slot.history)
                yield
                drawn_at = ticks_ms()

    def _row(self, point: TurningPoint) -> Row:
        verdict = point.verdict[0].upper() + point.verdict[1:]
        ago = point.moves_ago
        return item(verdict, f"{ago} ago >|{ago} ago|{ago}|", lambda: Position(self.context, point))


class Position(Scene):
    """The better move plays itself, and again on A. A direction retries from here."""

    def __init__(self, context: Context, point: TurningPoint) -> None:
        super().__init__(context)
        self._point = point
        slot = context.session.slot
        self._before = slot.history[-point.moves_ago].before
        self._slot = Slot(Game(slot.game.size, 0), slot.earlier, slot.deal)
        # The better move, while it is on the board.
        self._turn: Turn | None = None
        # With no B, only its release tells a direction's tap from the hold that goes back.
        self._pressed: Action | None = None

    def enter(self) -> None:
        self._show_the_position()
        self._due_ms = _BEFORE_MS

    def handle(self, action: Action) -> Outcome:
        if action.name == "b":
            return BACK
        if action.name == "a":
            self._show_the_position()
            self._due_ms = _BEFORE_MS // 4
        elif action.held:
            # The press that chose this position may still be down.
            return BACK if self._pressed else None
        elif not self.context.session.preferences["aids"]:
            return BACK
        elif self.context.has("b"):
            return self._retry(action)
        else:
            self._pressed = action
        return None

    def update(self) -> Outcome:
        pressed = self._pressed
        if pressed and pressed.name not in self.context.buttons.down():
            self._pressed = None
            return self._retry(pressed)
        if self.busy and ms_since(self._shown_at) >= self._due_ms:
            self._play_or_rewind()
        return None

    def _show_the_position(self) -> None:
        self._slot.game.restore(self._before)
        self._turn = None
        self.context.stage.follow(self._slot, self._sign())
        self._shown_at = ticks_ms()
        self.busy = True

    def _play_or_rewind(self) -> None:
        stage = self.context.stage
        if self._turn:
            self._slot.game.restore(self._before)
            stage.rewind(self._turn)
            self._turn = None
            self.busy = False
        else:
            self._turn = self._slot.game.move(self._point.better)
            # Its new tile is no part of the lesson.
            stage.play(self._turn, withhold=True)
            self._shown_at = ticks_ms()
            self._due_ms = _AFTER_MS

    def _retry(self, action: Action) -> Outcome:
        self._show_the_position()
        self.busy = False
        turn = self._slot.preview(action.name)
        if not turn:
            # A blocked move only bumps the wall, as it would in the game.
            self.context.stage.play(turn)
            return None
        self.context.session.retry(self._point.moves_ago)
        return action

    def _sign(self) -> Sign:
        better = ARROWS[self._point.better]
        if self.context.has("b"):
            back = self.context.label("b")
            bottom: tuple[str, ...] = (f"{back} BACK|BACK",)
        else:
            back = "HOLD"
            bottom = ("HOLD #", "BACK") if self.context.layout.has_three_places else ("HOLD #",)
        caption = f"TRY {better}  {back}:BACK|TRY {better} {back}:BACK|TRY {better}"
        top = ("YOU", ARROWS[self._point.played])
        return sign("TRY", better, plated=True, top=top, bottom=bottom, caption=caption)
