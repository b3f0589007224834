"""The shipped weights, loaded with nothing but the engine."""

import io
from pathlib import Path

from engine.hint.network import Network, weights_path


def network_for(size):
    return Network(io.BytesIO(Path(weights_path(size)).read_bytes()), size=size)
