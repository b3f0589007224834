"""Loads the hint's weights when they are first wanted, or says why there can be no hint."""

from __future__ import annotations

import gc

from engine.game import Game
from engine.hint.network import WEIGHTS, Network
from engine.hint.search import SIZE, think

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# The network's cache, and room for the game to go on.
_HEAP_NEEDED = 14_000


class NoHint(Exception):
    """The reason, short enough for the smallest screen."""


class Adviser:
    def __init__(self) -> None:
        self._network: Network | None = None

    def think(self, game: Game) -> Iterator[str | None]:
        if game.size != SIZE:
            raise NoHint("Hints are for 4x4 only")
        try:
            self._network = self._network or _load()
        except OSError:
            raise NoHint("No hint: weights missing") from None
        except ValueError:
            raise NoHint("No hint: weights damaged") from None
        except MemoryError:
            raise NoHint("No hint: low memory") from None
        return think(game.cells, self._network)


def _load() -> Network:
    gc.collect()
    if gc.mem_free() < _HEAP_NEEDED:  # type: ignore[attr-defined]
        raise MemoryError
    return Network(open(WEIGHTS, "rb"))
