"""The hint, and the thinking that it shares with Watch and the review."""

from micropython import const

from engine.hint.network import Network, weights_path
from engine.hint.search import best_of, think
from handheld.common import Action
from handheld.scenes import Context, Notice, Outcome, Scene
from handheld.view import ARROWS, capitals, icon
from handheld.view.panel import Sign

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator


class NoHint(Exception):
    """Raised when the weights cannot be used. Its text is short enough for the smallest screen."""


def open_network(size: int) -> Network:
    """The hint's network for this size of board. Raises NoHint if there is none."""
    try:
        network = Network(open(weights_path(size), "rb"), size)  # noqa: SIM115
        if network.size == size:
            return network
    except OSError:
        raise NoHint("No hint: weights missing") from None
    except ValueError:
        pass
    raise NoHint("No hint: weights damaged")


def advance(scene: Scene, work: "Iterator[None]") -> Outcome:
    """Does the next piece of a busy scene's work, which yields when the main loop should turn."""
    try:
        next(work)
    except StopIteration:
        scene.busy = False
    except NoHint as reason:
        return Notice(scene.context, str(reason))
    return None


def best_way(context: Context, cells: list[int], network: Network) -> "Generator[None, None, str]":
    """Searches for the best move, and returns it. It yields whenever a press is waiting."""
    for values in think(cells, network):
        if values:
            way = best_of(values) or ""
        elif context.buttons.waiting():
            yield
    return way


class Hint(Scene):
    """Thinks, and then shows an arrow. Any press takes it away, and is then played."""

    busy = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._work = self._think()

    def handle(self, action: Action) -> Outcome:
        return action

    def update(self) -> Outcome:
        return advance(self, self._work)

    def _think(self) -> "Iterator[None]":
        slot = self.session.slot
        self.stage.follow(slot, Sign("HINT", [capitals(". . .|...")]))
        yield
        way = yield from best_way(self.context, slot.game.cells, open_network(slot.game.size))
        self.session.mark_aided()
        arrow = ARROWS[way]
        self.stage.follow(slot, Sign(f"TRY {arrow} {way.upper()}|TRY {arrow}", [icon(arrow)]))
        # One more frame, in which the loop saves that the game is aided.
        yield
