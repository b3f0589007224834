"""Loads the hint's weights when they are first wanted, or says why there can be no hint."""

from __future__ import annotations

import gc

from engine.hint.network import Network, weights_path

# The network's cache, and room for the game to go on. The first that fits is used.
_CACHE_SLOTS_BY_HEAP = ((1021, 24_000), (127, 6000))


class NoHint(Exception):
    """The reason, short enough for the smallest screen."""


def excuse(error: Exception) -> str:
    return str(error) if isinstance(error, NoHint) else "No hint: low memory"


class Adviser:
    def __init__(self) -> None:
        self._network: Network | None = None

    def network(self, size: int) -> Network:
        """Only one size's is kept."""
        if not self._network or self._network.size != size:
            self._network = None
            try:
                self._network = _load(size)
            except OSError:
                raise NoHint("No hint: weights missing") from None
            except ValueError:
                raise NoHint("No hint: weights damaged") from None
        return self._network


def _load(size: int) -> Network:
    gc.collect()
    free = gc.mem_free()  # type: ignore[attr-defined]
    for slots, needed in _CACHE_SLOTS_BY_HEAP:
        if free >= needed:
            network = Network(open(weights_path(size), "rb"), slots)  # noqa: SIM115
            if network.size != size:
                raise ValueError
            return network
    raise MemoryError
