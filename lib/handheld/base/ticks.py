"""Millisecond time. The counter wraps, first at 65 s, so compare times only with `between`."""

from supervisor import ticks_ms as now

__all__ = ["between", "now", "since"]


def between(earlier: int, later: int) -> int:
    return (later - earlier) & 0x1FFFFFFF


def since(earlier: int) -> int:
    return between(earlier, now())
