"""The hint, and what it shares with the other scenes that think: Watch and the review."""

from __future__ import annotations

from engine.hint.network import Network, weights_path
from engine.hint.search import best_of, think
from handheld.base import Action
from handheld.scenes import Context, Scene
from handheld.view.art import ARROWS
from handheld.view.panel import sign

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from handheld.scenes import Outcome

# The last one used, by board size. Loading checks its whole file, which takes a moment.
_networks: dict[int, Network] = {}


class NoHint(Exception):
    """The reason, short enough for the smallest screen."""


def network_for(size: int) -> Network:
    if size not in _networks:
        _networks.clear()
        try:
            network = Network(open(weights_path(size), "rb"), size)  # noqa: SIM115
            if network.size != size:
                raise ValueError
        except OSError:
            raise NoHint("No hint: weights missing") from None
        except ValueError:
            raise NoHint("No hint: weights damaged") from None
        _networks[size] = network
    return _networks[size]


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
        stage.follow(slot, sign(". . .|...", caption="HINT"))
        yield
        for values in think(slot.game.cells, network_for(slot.game.size)):
            if values:
                session.note_hint()
                way = best_of(values) or ""
                arrow = ARROWS[way]
                stage.follow(slot, sign(arrow, caption=f"TRY {arrow} {way.upper()}|TRY {arrow}"))
                # One more frame, in which the loop saves that the game is aided.
                yield
            elif self.context.buttons.waiting():
                yield
