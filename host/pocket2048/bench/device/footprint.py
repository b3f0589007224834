"""Measures the heap that the probes themselves take, which the shipped firmware has free."""

import gc
import sys


def used() -> int:
    gc.collect()
    return gc.mem_alloc()  # type: ignore[attr-defined,no-any-return]


def main() -> None:
    __import__("handheld.app")
    before = used()
    __import__("probe")
    size = used() - before
    sys.modules["report"].report("P", size)


main()
