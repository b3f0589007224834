"""The handheld's parts, which know nothing of the game. This file says what there can be.

connect.py makes them from the wiring, which is gone once the game has started.
"""

import time

import supervisor
from busdisplay import BusDisplay
from displayio import Group
from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from handheld.hardware.battery import Battery
    from handheld.hardware.buttons import Buttons
    from handheld.hardware.light import Light
    from handheld.hardware.speaker import Speaker

# Contrast 0 is black on some panels.
DIM_PERCENT = 1
_HEALTHY_SECONDS = const(60)


class Hardware:
    """The parts that have been connected so far. After a fault, that may be none."""

    screen: "Screen | None" = None
    buttons: "Buttons | None" = None
    speaker: "Speaker | None" = None
    light: "Light | None" = None
    battery: "Battery | None" = None
    # Whether the screen is the board's own, and whether A and B are known to be soldered.
    is_ready_made = False
    has_known_buttons = False
    # A key in settings.toml that does not apply to this display, until the owner has been told.
    unused_setting = ""

    def __init__(self) -> None:
        self._started_at = time.monotonic()

    def may_reload(self) -> bool:
        """Whether a reload can be tried as a cure. It cannot within a minute of the last such.

        So no fault, however stubborn, makes a loop of reloads.
        """
        was_reloaded = supervisor.runtime.run_reason == supervisor.RunReason.SUPERVISOR_RELOAD
        return not was_reloaded or time.monotonic() - self._started_at >= _HEALTHY_SECONDS

    def switch_off(self) -> None:
        """Silences the speaker, and puts out the light."""
        if self.speaker:
            self.speaker.stop()
        if self.light:
            self.light.show(0)

    def free_picture(self) -> None:
        """Lets go of what is on the screen, which goes on showing it until the next refresh."""
        if self.screen:
            self.screen.show(Group())

    def leave(self) -> None:
        """Leaves the parts as the next program should find them."""
        self.switch_off()
        if self.screen:
            self.screen.leave()


class Screen:
    """A display that is refreshed by hand. oled.py and lcd.py are the two kinds."""

    is_colour = False
    # An SPI bus or a reset pin, which would stop working if it were collected.
    wires: object = None

    def __init__(self, display: BusDisplay) -> None:
        display.auto_refresh = False
        self.display = display
        self.rotation = display.rotation
        self._percent = 100
        # Whatever state the panel is in, the first refresh starts it.
        self._is_running = False

    def show(self, group: Group) -> None:
        """Chooses what the next refresh will show."""
        self.display.root_group = group

    def refresh(self, landed: bool = False) -> None:
        """Sends what has changed. With `landed`, a slide has just ended, so it may take longer."""
        if self._is_running:
            self.display.refresh()
        else:
            self.restart()

    def restart(self) -> None:
        """Sends the whole picture, as one area. A subclass then switches the panel on."""
        display = self.display
        group = display.root_group
        display.root_group = None  # type: ignore[assignment]
        display.root_group = group
        display.refresh()
        self._is_running = True

    def set_brightness(self, percent: int) -> None:
        raise NotImplementedError

    def switch_off(self) -> None:
        """Darkens the screen until the next refresh."""
        raise NotImplementedError

    def on_press(self) -> None:
        """Told of each press, since the player may be pressing because the screen has gone dark."""

    def rest(self) -> None:
        """Does any upkeep. It is called again and again during a pause in play."""

    def answers(self) -> bool:
        """Whether the display is still there, as far as can be known."""
        return True

    def leave(self) -> None:
        """Turns the display back. It outlives the program, and would otherwise be turned twice."""
        self.display.rotation = self.rotation
