"""The scene of a win."""

from __future__ import annotations

from micropython import const

from engine.rules import winning_rank
from handheld.common import Action, ms_since
from handheld.scenes import HOME
from handheld.scenes.endings import LOOK_MS, Ending
from handheld.view.trophy import Cheer, show_trophy

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from handheld.scenes import Outcome


class Win(Ending):
    """The tile is cheered, and then it is shown large until a press."""

    _cheered = False
    _announced = False

    def answer(self, action: Action) -> Outcome:
        if action.name == "a" or action.held:
            # An undo or a hint is not what a press at this moment means.
            return HOME
        return action

    def update(self) -> Outcome:
        stage = self.stage
        if stage.moving or self._announced:
            return None
        game = stage.slot.game
        rank = winning_rank(game.size)
        if not self._cheered:
            self._cheered = True
            self.busy = True
            if stage.slide_ms():
                stage.motion = Cheer(stage.board, stage.layout, game.cells.index(rank), rank)
        elif ms_since(self.ended_at) >= LOOK_MS:
            self._announced = True
            self.busy = False
            show_trophy(stage, rank)
        return None
