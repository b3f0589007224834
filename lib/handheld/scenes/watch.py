"""The scene in which the hint plays a game of its own."""

from micropython import const

from engine.game import Game
from engine.slot import Slot
from handheld import memory
from handheld.common import Action, ms_since, ticks_ms
from handheld.scenes import BACK, HOME, Context, Outcome, Scene
from handheld.scenes.coach import advance, best_way, open_network
from handheld.view import capitals
from handheld.view.panel import Sign

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator


_LIMIT_MS = const(10 * 60 * 1000)
_MOVE_MS = const(250)
_GAME_OVER_MS = const(3000)


class Watch(Scene):
    """The hint plays game after game, until a press. Nothing here is saved."""

    busy = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._opened_at = ticks_ms()
        self._work = self._play()

    def handle(self, action: Action) -> Outcome:
        return BACK

    def update(self) -> Outcome:
        return HOME if ms_since(self._opened_at) >= _LIMIT_MS else advance(self, self._work)

    def _play(self) -> "Iterator[None]":
        """Plays for ever, and yields whenever the main loop should turn."""
        stage = self.stage
        network = open_network(self.session.slot.game.size)
        while True:
            slot = Slot(Game(network.size))
            stage.follow(slot, Sign("DEMO", [capitals("DEMO")], bright=True))
            while not slot.game.over:
                moved_at = ticks_ms()
                yield
                while stage.moving:
                    yield
                choice = yield from best_way(self.context, slot.game.cells, network)
                # New tiles must not be made among the search's garbage.
                memory.collect()
                while ms_since(moved_at) < _MOVE_MS:
                    yield
                # Past the slot, because a demonstration needs no undo history.
                stage.play(slot.game.move(choice))
            while ms_since(moved_at) < _GAME_OVER_MS:
                yield
