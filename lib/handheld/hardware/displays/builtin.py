"""A display that CircuitPython itself has started."""

from __future__ import annotations

from busdisplay import BusDisplay

from board_config.wiring import Wiring, WiringError
from handheld.hardware.buses import Bus


def start(wiring: Wiring, bus: Bus) -> BusDisplay:
    display: BusDisplay | None = getattr(wiring.board, "DISPLAY", None)
    if not display:
        raise WiringError("No built-in display found: fix POCKET2048_DISPLAY and reset.")
    return display
