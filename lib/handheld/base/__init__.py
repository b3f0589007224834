"""What every layer of the firmware shares: actions, and time in milliseconds.

The clock wraps round, first after 65 s, so compare times only with `ms_between` and `ms_since`.
"""

from supervisor import ticks_ms

__all__ = ["Action", "ms_between", "ms_since", "ticks_ms"]

# How long a direction is down before it counts as held.
HOLD_MS = 1000
# From the last press until the screen dims, and until it goes off.
DIM_MS = 30_000
SLEEP_MS = 120_000
# `ms_between` gives more than this when its times are the wrong way round.
LONG_AGO = 1 << 28


class Action:
    """A tap of "up", "down", "left", "right", "a" or "b", or a long hold of one.

    `at` is when the button went down. A direction acts at once, so its hold follows its tap.
    """

    # Whether it only repeats the tap before it, because the button is still down.
    repeated = False

    def __init__(self, name: str, at: int = 0, held: bool = False) -> None:
        self.name = name
        self.at = at
        self.held = held


def ms_between(earlier: int, later: int) -> int:
    return (later - earlier) & 0x1FFFFFFF


def ms_since(earlier: int) -> int:
    return ms_between(earlier, ticks_ms())
