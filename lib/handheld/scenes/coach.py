"""The hint, and the thinking that it shares with Watch."""

from __future__ import annotations

from micropython import const

from engine.hint.search import best_of, think
from handheld.common import Action
from handheld.scenes import Context, Scene
from handheld.scenes.weights import NoHint, network_for
from handheld.view import ARROWS, CAPITALS, ICONS
from handheld.view.panel import Sign

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from handheld.scenes import Outcome


class Thinking(Scene):
    """Does its `work` a piece at a time, between the turns of the main loop."""

    busy = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._work = self.work()

    def work(self) -> Iterator[None]:
        """Yields whenever the main loop should have a turn."""
        raise NotImplementedError

    def update(self) -> Outcome:
        try:
            next(self._work)
        except StopIteration:
            self.busy = False
        except NoHint as reason:
            from handheld.scenes.notice import Notice

            return Notice(self.context, str(reason))
        return None


class Hint(Thinking):
    """Shows an arrow. Any action takes it away, and is then played."""

    def handle(self, action: Action) -> Outcome:
        return action

    def work(self) -> Iterator[None]:
        session = self.context.session
        stage = self.context.stage
        slot = session.slot
        stage.follow(slot, Sign("HINT", [(CAPITALS, ". . .|...")]))
        yield
        for values in think(slot.game.cells, network_for(self.context)):
            if values:
                session.note_hint()
                way = best_of(values) or ""
                arrow = ARROWS[way]
                stage.follow(slot, Sign(f"TRY {arrow} {way.upper()}|TRY {arrow}", [(ICONS, arrow)]))
                # One more frame, in which the loop saves that the game is aided.
                yield
            elif self.context.buttons.waiting():
                yield
