"""The scene of a lost game, and what it shares with that of a win."""

from micropython import const

from engine.rules import DIRECTIONS
from handheld.common import Action, ms_between, ticks_ms
from handheld.scenes import Context, Outcome, Scene
from handheld.view import button, capitals, icon
from handheld.view.panel import Sign

# After a win or a loss, a direction counts once the player has had time to look, and has paused.
LOOK_MS = 800
_PAUSE_MS = const(350)
_PAUSE_BEFORE_AB_MS = const(200)


class Ending(Scene):
    """Presses that were already under way when the game ended do not count."""

    def __init__(self, context: Context, at: int | None = None) -> None:
        """`at` is the time of the press that ended the game, if one just did."""
        super().__init__(context)
        self.ended_at = ticks_ms() - LOOK_MS if at is None else at
        self.pressed_at = self.ended_at

    def hold(self, action: Action) -> Outcome:
        # With no B, this is the way to the menu.
        return None if self.context.has("b") else action

    def handle(self, action: Action) -> Outcome:
        is_direction = action.name in DIRECTIONS
        pause = ms_between(self.pressed_at, action.at)
        self.pressed_at = action.at
        if pause < (_PAUSE_MS if is_direction else _PAUSE_BEFORE_AB_MS):
            return None
        if is_direction and ms_between(self.ended_at, action.at) < LOOK_MS:
            return None
        return self.answer(action)

    def answer(self, action: Action) -> Outcome:
        raise NotImplementedError


class Loss(Ending):
    """The board stands still. B or a direction opens the result."""

    def enter(self) -> None:
        self.announced = False

    def place(self) -> tuple[()]:
        return ()

    def answer(self, action: Action) -> Outcome:
        if action.name == "a" or action.held:
            # An undo, or the review.
            return action
        self.make_way()
        from handheld.scenes.result import GameResult

        return GameResult(self.context, action.at)

    def update(self) -> Outcome:
        if self.stage.moving or self.announced:
            return None
        self.announced = True
        if self.context.has("b"):
            press = self.context.label("b")
            symbol = button(press)
        else:
            press = ">"
            symbol = icon("#")
        caption = f"GAME OVER: {press}|OVER {press}"
        words = [capitals("GAME"), capitals("OVER")]
        over = Sign(caption, words, bright=True, bottom=[symbol, capitals("NEXT")])
        self.stage.follow(self.session.slot, over)
        return None
