"""The display, whichever it is: starting it, showing a picture, and switching it off."""

from __future__ import annotations

import displayio
from micropython import const

from board_config.wiring import Wiring, require_playable
from handheld.base import ms_since, ticks_ms
from handheld.hardware.buses import Bus

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from busdisplay import BusDisplay

    from handheld.hardware.lcd import Lcd

# Contrast 0 is black on some panels.
DIM_PERCENT = 1
# A loose wire resets the panel, and neither bus reports that. So every press schedules a restart,
# which takes as long as drawing the whole screen. It is done in the next pause in play, at most
# this often:
_RESTART_GAP_MS = const(1300)
# If there is no pause, it is done this long after the press, between two slides:
_DUE_MS = const(1000)
# And if the tiles never rest, it is done in any frame:
_OVERDUE_MS = const(1700)


class Screen:
    display: BusDisplay
    _registers: bytes
    _lcd: Lcd

    def __init__(self, wiring: Wiring) -> None:
        self.connected = False
        self.is_colour = False
        self.wiring = wiring
        self.bus = Bus(wiring)
        self._scheduled_at: int | None = None
        self._restarted_at = ticks_ms()

    def connect(self) -> None:
        wiring = self.wiring
        # Whatever state the panel is in, the first refresh starts it.
        self._running = False
        if not self.connected:
            driver = __import__(
                "handheld.hardware.displays." + wiring["DISPLAY"], None, None, ("start",)
            )
            self.display, self._registers = driver.start(wiring, self.bus)
            display = self.display
            display.auto_refresh = False
            self.width = display.width
            self.height = display.height
            self._upright = display.rotation
            self.brightness = 100
            self.is_colour = self._registers is None
            # Restarting a colour screen at every press would hold up the game.
            self._can_come_loose = bool(wiring.display_pins()) and not self.is_colour
            if self.is_colour:
                from handheld.hardware.lcd import Lcd

                self._lcd = Lcd(display, wiring["DIMMABLE"])
            self.connected = True
        if angle := wiring.rotation(self.width, self.height):
            self.display.rotation = (self._upright + angle) % 360
        require_playable(self.width, self.height)

    def leave(self) -> None:
        """A built-in display outlives the program, and would be turned twice or left dark."""
        if self.connected and not self._can_come_loose:
            self.display.rotation = self._upright
            if self.is_colour:
                self._lcd.light(100)

    def check_connection(self) -> None:
        self.connected = False
        self.bus.require_answer()
        self.connected = True

    def show(self, group: displayio.Group) -> None:
        self.display.root_group = group

    def repaint(self) -> None:
        """Makes the next refresh send the whole screen, as one area."""
        group = self.display.root_group
        self.display.root_group = None  # type: ignore[assignment]
        self.display.root_group = group

    def refresh(self, landed: bool = False) -> None:
        patience = _DUE_MS if landed else _OVERDUE_MS
        is_due = self._scheduled_at is not None and ms_since(self._scheduled_at) >= patience
        if is_due or not self._running:
            self.restart()
        else:
            self.display.refresh()

    def schedule_restart(self) -> None:
        """Call at each press: the player may be pressing because the screen has gone dark."""
        if self._scheduled_at is None and self._can_come_loose:
            self._scheduled_at = ticks_ms()

    def restart_if_scheduled(self) -> None:
        """For a pause in play."""
        if self._scheduled_at is not None and ms_since(self._restarted_at) >= _RESTART_GAP_MS:
            self.restart()

    def restart(self) -> None:
        """Sends the registers and the whole picture, then switches on. It causes no flicker."""
        display = self.display
        self.repaint()
        if self.is_colour:
            display.refresh()
            self._lcd.light(self.brightness)
        else:
            self.bus.send(display.bus, self._registers)  # type: ignore[arg-type]
            display.brightness = self.brightness / 100
            display.refresh()
            display.bus.send(0xAF, b"")
        self._running = True
        self._scheduled_at = None
        self._restarted_at = ticks_ms()

    def set_brightness(self, percent: int) -> None:
        if percent != self.brightness:
            self.brightness = percent
            if not self.is_colour:
                self.display.brightness = percent / 100
            elif self._running:
                self._lcd.light(percent)

    def switch_off(self) -> None:
        """Until the next refresh."""
        self._running = False
        if self.is_colour:
            self._lcd.sleep()
        else:
            self.display.bus.send(0xAE, b"")
