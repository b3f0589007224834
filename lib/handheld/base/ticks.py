"""Millisecond time. The counter wraps, first at 65 s, so compare times only with `between`."""

from supervisor import ticks_ms as now

__all__ = ["DIM_MS", "LONG_AGO", "SLEEP_MS", "between", "now", "since"]

# From the last press until the screen dims, and until it goes off.
DIM_MS = 30_000
SLEEP_MS = 120_000
# `between` gives more than this when its times are the wrong way round.
LONG_AGO = 1 << 28


def between(earlier: int, later: int) -> int:
    return (later - earlier) & 0x1FFFFFFF


def since(earlier: int) -> int:
    return between(earlier, now())
