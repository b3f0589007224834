"""The scene of a lost game, and what it shares with that of a win."""

from engine.rules import DIRECTIONS
from handheld.common import Action
from handheld.scenes import Context, Outcome, Scene, link
from handheld.view import button, capitals, icon
from handheld.view.panel import Sign

# How long the player has to look at a win or a loss, before a direction counts.
LOOK_MS = 800


class Ending(Scene):
    """A win or a loss, over the board. With no B, holding a direction still opens the menu."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        if not context.has("b"):
            self.acts_on_release = DIRECTIONS

    def hold(self, action: Action) -> Outcome:
        return None if self.context.has("b") else action


class Loss(Ending):
    """GAME OVER, beside the board as it ended. B or a direction opens the result."""

    def enter(self) -> None:
        self._is_announced = False

    def place(self) -> tuple[()]:
        return ()

    def handle(self, action: Action) -> Outcome:
        if action.name == "a" or action.held:
            # An undo, or the review.
            return action
        return link("result", "GameResult")

    def update(self) -> Outcome:
        if self.stage.moving or self._is_announced:
            return None
        self._is_announced = True
        if self.context.has("b"):
            press = self.context.label("b")
            symbol = button(press)
        else:
            press = ">"
            symbol = icon("#")
        caption = f"GAME OVER: {press}|OVER {press}"
        words = [capitals("GAME"), capitals("OVER")]
        sign = Sign(caption, words, bright=True, bottom=[symbol, capitals("NEXT")])
        self.stage.follow(self.session.slot, sign)
        return None
