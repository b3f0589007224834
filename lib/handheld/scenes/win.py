"""The scene of a win."""

from engine.rules import winning_rank
from handheld.common import Action, ms_since, ticks_ms
from handheld.scenes import HOME, Context, Outcome
from handheld.scenes.endings import LOOK_MS, Ending
from handheld.view.trophy import Cheer, show_trophy


class Win(Ending):
    """The winning tile is cheered, and then it is shown large until a press."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.settle_for(LOOK_MS)
        self._won_at = ticks_ms()
        self._shows_trophy = False

    def handle(self, action: Action) -> Outcome:
        if action.name == "a" or action.held:
            # An undo or a hint is not what a press at this moment means.
            return HOME
        return action

    def update(self) -> Outcome:
        stage = self.stage
        if stage.moving or self._shows_trophy:
            return None
        game = stage.slot.game
        rank = winning_rank(game.size)
        if not self.busy:
            self.busy = True
            if self.session.preferences["slide_ms"]:
                stage.motion = Cheer(stage.board, stage.layout, game.cells.index(rank), rank)
        elif ms_since(self._won_at) >= LOOK_MS:
            self._shows_trophy = True
            self.busy = False
            show_trophy(stage, rank)
        return None
