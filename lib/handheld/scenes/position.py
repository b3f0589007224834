"""The position before one of the review's moves."""

from micropython import const

from engine.game import Game, Turn
from engine.slot import Slot
from handheld.common import Action, ms_since, ticks_ms
from handheld.scenes import BACK, Context, Outcome, Scene, link
from handheld.view import ARROWS, capitals, icon
from handheld.view.panel import Sign

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from engine.hint.review import TurningPoint

# The position stands for this long before the better move plays, and the outcome for this long.
_BEFORE_MS = const(700)
_AFTER_MS = const(1100)


class Position(Scene):
    """The better move plays itself, and again on up or down. A or right offers to retry with it."""

    def __init__(self, context: Context, point: "TurningPoint") -> None:
        super().__init__(context)
        self._point = point
        slot = context.session.slot
        self._before = slot.history[-point.moves_ago].before
        self._slot = Slot(Game(slot.game.size, 0), slot.past_records, slot.deal)
        # The better move, while it is on the board.
        self._turn: Turn | None = None

    def enter(self) -> None:
        self._show_position(_BEFORE_MS)

    def handle(self, action: Action) -> Outcome:
        if action.name in ("b", "left"):
            return BACK
        if action.name in ("a", "right") and self.session.preferences["aids"]:
            text = "Retry from here?|Retry here?|Retry?"
            return link("question", "Question", text, self._retry, False, BACK)
        self._show_position(_BEFORE_MS // 4)
        return None

    def update(self) -> Outcome:
        if not self.busy or ms_since(self._shown_at) < self._duration:
            return None
        if self._turn:
            self._slot.game.restore(self._before)
            self.stage.rewind(self._turn)
            self._turn = None
            self.busy = False
        else:
            self._turn = self._slot.game.move(self._point.better)
            # Its new tile is no part of the lesson.
            self.stage.play(self._turn, withhold=True)
            self._wait(_AFTER_MS)
        return None

    def _show_position(self, duration: int) -> None:
        self._slot.game.restore(self._before)
        self._turn = None
        self.stage.follow(self._slot, self._sign())
        self._wait(duration)

    def _wait(self, duration: int) -> None:
        self._shown_at = ticks_ms()
        self._duration = duration
        self.busy = True

    def _retry(self) -> Action:
        """Rewinds the game to this position, and has it play the better move."""
        self.session.retry(self._point.moves_ago)
        return Action(self._point.better, ticks_ms())

    def _sign(self) -> Sign:
        better = ARROWS[self._point.better]
        if self.session.preferences["aids"]:
            press = self.context.label("a") if self.context.has("a") else ">"
            advice = f"{press} RETRY|{press} TRY|{press}"
            caption = f"{press}: RETRY WITH {better}|{press}: TRY {better}|TRY {better}"
        else:
            advice = "BACK"
            caption = f"BETTER {better}|TRY {better}"
        middle = [capitals("TRY"), icon(better)]
        top = [capitals("YOU"), icon(ARROWS[self._point.played])]
        return Sign(caption, middle, bright=True, top=top, bottom=[capitals(advice)])
