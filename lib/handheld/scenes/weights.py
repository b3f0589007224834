"""Opens the hint's weights, for the scenes that think: the hint, Watch and the review."""

from __future__ import annotations

from engine.hint.network import Network, weights_path
from handheld.scenes import Context

# The last one used, by board size. Loading checks its whole file, which takes a moment.
_networks: dict[int, Network] = {}


class NoHint(Exception):
    """The reason, short enough for the smallest screen."""


def network_for(context: Context) -> Network:
    size = context.session.slot.game.size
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
