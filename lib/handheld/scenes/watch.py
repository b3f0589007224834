"""The scene in which the hint plays a game of its own."""

from __future__ import annotations

from micropython import const

from engine.game import Game
from engine.hint.search import best_of, think
from engine.slot import Slot
from handheld.common import Action, ms_since, ticks_ms
from handheld.scenes import BACK, HOME, Context
from handheld.scenes.coach import Thinking
from handheld.scenes.weights import network_for
from handheld.view import CAPITALS
from handheld.view.panel import Sign

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from handheld.scenes import Outcome

_LIMIT_MS = const(10 * 60 * 1000)
_MOVE_MS = const(250)
_GAME_OVER_MS = const(3000)


class Watch(Thinking):
    """Nothing here is saved. A press ends it."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._started = ticks_ms()

    def handle(self, action: Action) -> Outcome:
        # The press that chose Watch may still be down.
        return None if action.held and action.name != "b" else BACK

    def update(self) -> Outcome:
        return HOME if ms_since(self._started) >= _LIMIT_MS else super().update()

    def work(self) -> Iterator[None]:
        stage = self.context.stage
        network = network_for(self.context)
        while True:
            slot = Slot(Game(network.size))
            stage.follow(slot, Sign("DEMO", [(CAPITALS, "DEMO")], bright=True))
            while not slot.game.over:
                moved_at = ticks_ms()
                yield
                while stage.moving:
                    yield
                for values in think(slot.game.cells, network):
                    if values:
                        choice = best_of(values) or ""
                    elif self.context.buttons.waiting():
                        yield
                while ms_since(moved_at) < _MOVE_MS:
                    yield
                # Past the slot, because a demonstration needs no undo history.
                stage.play(slot.game.move(choice))
            while ms_since(moved_at) < _GAME_OVER_MS:
                yield
