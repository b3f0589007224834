"""Starts a colour panel that is wired by SPI, through Adafruit's driver for its chip."""

from micropython import const
from pwmio import PWMOut

from board_config.panels import LCDS, LcdPanel
from board_config.wiring import Wiring
from handheld.hardware.lcd import Lcd

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_BACKLIGHT_HERTZ = const(50_000)
_MADCTL = const(0x36)
_INVERSION_OFF = const(0x20)
_INVERSION_ON = const(0x21)
# Bits of MADCTL. The chip's rows run along the longer side, so reversing them mirrors the picture.
_REVERSE_ROWS = const(0x80)
_BLUE_FIRST = const(0x08)


def _find_panel(wiring: Wiring) -> LcdPanel:
    """The first in the table that the settings allow. A size may be given either way round."""
    chip = wiring["DISPLAY"]
    panels = [panel for panel in LCDS if panel.chip == chip]
    given = [side for side in (wiring["WIDTH"], wiring["HEIGHT"]) if side]
    for panel in panels:
        fits = sorted(given) in ([], [panel.width], [panel.height], [panel.height, panel.width])
        # TAB is read only for a chip that has tabs, so that for any other it counts as unused.
        if fits and (not panel.tab or panel.tab == wiring["TAB"]):
            return panel
    sizes = " or ".join(sorted({f"{panel.width}x{panel.height}" for panel in panels}))
    size = "x".join(map(str, given))
    raise wiring.fault("unknown panel", ("WIDTH", "HEIGHT", "DISPLAY"), chip, size, sizes)


def start(wiring: Wiring, connect: "Callable[[Wiring, int], Any]") -> Lcd:
    """Starts the panel on the bus that `connect` opens."""
    panel = _find_panel(wiring)
    scan_order = panel.madctl
    row = panel.row
    if wiring["MIRROR"]:
        scan_order ^= _REVERSE_ROWS
        row = panel.rows - panel.width - row
    if wiring["SWAP_RED_BLUE"]:
        scan_order ^= _BLUE_FIRST
    column = panel.column if wiring["COLUMN_OFFSET"] is None else wiring["COLUMN_OFFSET"]
    if wiring["ROW_OFFSET"] is not None:
        row = wiring["ROW_OFFSET"]
    is_inverted = panel.inverted != bool(wiring["INVERT"])
    backlight = _darken(wiring["BACKLIGHT"])
    driver = getattr(__import__("adafruit_" + panel.chip), panel.chip.upper())
    bus, spi = connect(wiring, panel.mhz * 1_000_000)
    display = driver(
        bus,
        width=panel.width,
        height=panel.height,
        colstart=column,
        rowstart=row,
        rotation=panel.rotation,
        backlight_pin=None if backlight else wiring["BACKLIGHT"],
        brightness=0,
        auto_refresh=False,
    )
    bus.send(_MADCTL, bytes((scan_order,)))
    bus.send(_INVERSION_ON if is_inverted else _INVERSION_OFF, b"")
    screen = Lcd(display)
    screen.backlight = backlight
    screen.wires = spi
    return screen


def _darken(pin: "Any") -> "PWMOut | None":
    """Takes the backlight's pin, to keep it dark until a frame has replaced the random memory.

    displayio would take it only after the panel is on. It is left a pin that cannot do PWM.
    """
    if not pin:
        return None
    try:
        return PWMOut(pin, frequency=_BACKLIGHT_HERTZ, duty_cycle=0)
    except (RuntimeError, ValueError):
        return None
