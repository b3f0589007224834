"""The position before one of the review's moves."""

from micropython import const

from engine.game import Game, Turn
from engine.slot import Slot
from handheld.common import LONG_AGO, Action, ms_between, ms_since, ticks_ms
from handheld.scenes import BACK, Context, Outcome, Scene
from handheld.view import ARROWS, capitals, icon
from handheld.view.panel import Sign

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from engine.hint.review import TurningPoint

# The position stands for this long before the better move plays, and the outcome for this long.
_BEFORE_MS = const(700)
_AFTER_MS = const(1100)


class Position(Scene):
    """The better move plays itself, and again on A. Pressing its direction retries with it."""

    def __init__(self, context: Context, point: "TurningPoint") -> None:
        super().__init__(context)
        self.point = point
        self.opened_at = ticks_ms()
        slot = context.session.slot
        self.before = slot.history[-point.moves_ago].before
        self.slot = Slot(Game(slot.game.size, 0), slot.past_records, slot.deal)
        # The better move, while it is on the board.
        self.turn: Turn | None = None
        # With no B, only its release tells a direction's tap from the hold that goes back.
        self.pressed: Action | None = None

    def enter(self) -> None:
        self.show()
        self.duration = _BEFORE_MS

    def handle(self, action: Action) -> Outcome:
        if action.name == "b":
            return BACK
        if action.name == "a":
            self.show()
            self.duration = _BEFORE_MS // 4
        elif action.name != self.point.better or not self.session.preferences["aids"]:
            return BACK if action.name == "left" else None
        elif self.context.has("b"):
            return self.retry(action)
        else:
            self.pressed = action
        return None

    def hold(self, action: Action) -> Outcome:
        # The press that chose this position may still be down.
        return BACK if ms_between(self.opened_at, action.at) < LONG_AGO else None

    def update(self) -> Outcome:
        pressed = self.pressed
        if pressed and pressed.name not in self.context.buttons.held:
            self.pressed = None
            return self.retry(pressed)
        if self.busy and ms_since(self.started) >= self.duration:
            self.advance()
        return None

    def show(self) -> None:
        self.slot.game.restore(self.before)
        self.turn = None
        self.stage.follow(self.slot, self.sign())
        self.started = ticks_ms()
        self.busy = True

    def advance(self) -> None:
        stage = self.stage
        if self.turn:
            self.slot.game.restore(self.before)
            stage.rewind(self.turn)
            self.turn = None
            self.busy = False
        else:
            self.turn = self.slot.game.move(self.point.better)
            # Its new tile is no part of the lesson.
            stage.play(self.turn, withhold=True)
            self.started = ticks_ms()
            self.duration = _AFTER_MS

    def retry(self, action: Action) -> Outcome:
        def agree() -> Action:
            self.session.retry(self.point.moves_ago)
            return action

        if not self.session.slot.beats_best:
            return agree()
        from handheld.scenes.question import Question

        return Question(self.context, "Retry? Best stops|Retry?", agree)

    def sign(self) -> Sign:
        better = ARROWS[self.point.better]
        if self.context.has("b"):
            back = self.context.label("b")
            bottom = [capitals(f"{back} BACK|BACK")]
        else:
            back = "HOLD"
            bottom = [capitals("HOLD #")]
            if self.context.layout.is_full_size:
                bottom.append(capitals("BACK"))
        caption = f"TRY {better}  {back}:BACK|TRY {better} {back}:BACK|TRY {better}"
        top = [capitals("YOU"), icon(ARROWS[self.point.played])]
        return Sign(caption, [capitals("TRY"), icon(better)], bright=True, top=top, bottom=bottom)
