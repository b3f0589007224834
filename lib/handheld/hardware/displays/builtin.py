"""A display that CircuitPython itself has started."""

from __future__ import annotations

from busdisplay import BusDisplay

from board_config.wiring import Wiring, WiringError
from handheld.hardware.buses import Bus

# A 72x40 panel is dim without it, and CircuitPython leaves it off on the Thumby.
_INTERNAL_REFERENCE = b"\xad\x30"


def start(wiring: Wiring, bus: Bus) -> tuple[BusDisplay, bytes]:
    display: BusDisplay | None = getattr(wiring.board, "DISPLAY", None)
    if not display:
        raise WiringError("No built-in display found: fix POCKET2048_DISPLAY and reset.")
    # An earlier program may have turned it. The game lies along the longer side.
    if display.height > display.width:
        display.rotation = 0 if display.rotation % 180 else 90
    elif display.rotation == 180:
        display.rotation = 0
    return display, _INTERNAL_REFERENCE * ((display.width, display.height) == (72, 40))
