"""A display that CircuitPython itself has started."""

from __future__ import annotations

from busdisplay import BusDisplay
from micropython import const

from board_config.wiring import Wiring
from handheld.hardware.buses import Bus

# A 72x40 panel is dim without it, and CircuitPython leaves it off on the Thumby.
_INTERNAL_REFERENCE = const(b"\xad\x30")


def start(wiring: Wiring, bus: Bus) -> tuple[BusDisplay, bytes | None]:
    display = getattr(wiring.board, "DISPLAY", None)
    if not display:
        raise wiring.fault("no built-in", ("DISPLAY",))
    if not isinstance(display, BusDisplay):
        raise wiring.fault("odd built-in", ())
    is_colour = _is_colour(display)
    # An earlier program may have turned it. The game lies along the longer side.
    if display.height > display.width:
        # The Sprig's screen is upright at 270.
        quarter_turn = 270 if is_colour else 90
        display.rotation = 0 if display.rotation % 180 else quarter_turn
    elif display.rotation == 180 and not is_colour:
        display.rotation = 0
    if is_colour:
        return display, None
    if (display.width, display.height) == (72, 40):
        return display, _INTERNAL_REFERENCE
    return display, b""


def _is_colour(display: BusDisplay) -> bool:
    """A display does not tell its depth, but only a 16-bit one will hand over a row of pixels."""
    try:
        display.fill_row(0, bytearray(2 * display.width + 2))
    except ValueError:
        return False
    return True
