"""Loads the hint when it is first wanted, or says why there can be none."""

from __future__ import annotations

import gc

import engine
from engine import Game, hint
from engine.network import Network

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from handheld.app import App

_WEIGHTS = engine.__file__.replace("__init__.py", "weights.bin")
# 40 KB to stay free, and the network's cache.
_HEAP_NEEDED = 56 * 1024


class NoHint(Exception):
    """The reason, short enough for the smallest screen."""


def think(app: App, game: Game) -> Iterator[str | None]:
    if game.size != hint.SIZE:
        raise NoHint("Hints are for 4x4 only")
    try:
        app.network = app.network or _load()
    except OSError:
        raise NoHint("No hint: weights missing") from None
    except ValueError:
        raise NoHint("No hint: weights damaged") from None
    except MemoryError:
        raise NoHint("No hint: low memory") from None
    return hint.think(game.cells, app.network)


def _load() -> Network:
    gc.collect()
    if gc.mem_free() < _HEAP_NEEDED:  # type: ignore[attr-defined]
        raise MemoryError
    return Network(open(_WEIGHTS, "rb"))
