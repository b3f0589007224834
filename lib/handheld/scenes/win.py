"""The scene of a win."""

from __future__ import annotations

from micropython import const

from engine.rules import winning_rank
from handheld.common import Action, ms_since
from handheld.scenes import HOME
from handheld.scenes.endings import LOOK_MS, Ending
from handheld.view.panel import sign
from handheld.view.trophy import Cheer, colour_trophy, trophy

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
            stage.animate(lambda board: Cheer(board, stage.layout, game.cells.index(rank), rank))
        elif ms_since(self.ended_at) >= LOOK_MS:
            self._announced = True
            self.busy = False
            self._announce(rank)
        return None

    def _announce(self, rank: int) -> None:
        stage = self.stage
        layout = stage.layout
        if layout.theme.is_colour:
            stage.follow(stage.slot)
            stage.fade(layout.theme.faded_palette)  # type: ignore[attr-defined]
            stage.cover(colour_trophy(layout, stage.grid, rank))
        else:
            stage.follow(stage.slot, sign("*", "YOU", "WIN", caption="WIN"))
            stage.cover(trophy(layout, stage.grid, rank))
