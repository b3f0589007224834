"""What the simulator and the emulator have in common: buttons in, pixels and console out."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Self

from PIL import Image

from pocket2048 import UserError
from pocket2048.virtual.colour_panel import ColourPanel, WiredPanel
from pocket2048.virtual.nvm import Nvm
from pocket2048.virtual.panel import Panel
from pocket2048.virtual.rig import Rig

BOUNCE_MS = 10
TAP_MS = 60
# Longer than the firmware ever works without drawing.
_SETTLED_MS = 1000
GIVE_UP_MS = 10_000
_SUPPLY_VOLTS, _CHARGED_VOLTS = 3.3, 4.2


class Device(ABC):
    """Time is virtual, in milliseconds from power-on, and passes only in `run_until`."""

    panel: Panel | ColourPanel

    def __init__(self, rig: Rig, nvm: Nvm | None, seed: int) -> None:
        self.rig = rig
        self.nvm = nvm
        colour = ColourPanel if rig.display.chip == "mipi" else WiredPanel
        self.panel = colour(rig.display) if rig.display.is_colour else Panel(rig.display)
        self.now = 0.0
        self.console = ""
        self.on_console: Callable[[str], object] = lambda text: None
        self.finished = False
        self._bounce = random.Random(seed)
        # One byte for each read of the ring oscillator's random bit.
        noise = random.Random(f"oscillator {seed}")
        self.oscillator = bytes(noise.getrandbits(1) for _ in range(8 * 32 * 9))
        self._last_edge = 0.0

    @abstractmethod
    def run_until(self, time: float) -> None: ...

    @abstractmethod
    def power_off(self) -> None: ...

    @abstractmethod
    def schedule_contact(self, at: float, gpio: int, closed: bool) -> None: ...

    @abstractmethod
    def schedule_voltage(self, at: float, gpio: int, share: float) -> None:
        """`share` runs from 0 to 1, which is 3.3 V. An analog pin starts at a half."""

    @abstractmethod
    def plug_display(self, plugged: bool) -> None: ...

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.power_off()

    @property
    def crashed(self) -> bool:
        return "Traceback (most recent call last)" in self.console

    def upright_image(self) -> Image.Image:
        """The panel as a player sees it, who has mounted it the way the settings say."""
        return self.panel.image().rotate(self.rig.rotation)

    def write_console(self, text: str) -> None:
        self.console += text
        self.on_console(text)

    def run(self, duration: float) -> None:
        self.run_until(self.now + duration)

    def set_button(self, button: str, down: bool, at: float, bounce: float = BOUNCE_MS) -> None:
        if button not in self.rig.controls:
            raise UserError(f"This handheld has no {button.upper()} button wired.")
        self._last_edge = max(self._last_edge, at + bounce)
        if button not in self.rig.buttons:
            lean = down * (1 if button in ("right", "down") else -1)
            self.tilt(at, button in ("up", "down"), lean)
            return
        chatter = sorted(self._bounce.uniform(0, bounce) for _ in range(6 if bounce else 0))
        for flip, delay in enumerate([0.0, *chatter]):
            self.schedule_contact(at + delay, self.rig.buttons[button], down ^ bool(flip % 2))

    def tilt(self, at: float, axis: int, lean: float) -> None:
        """Leans the thumbstick, from -1 to 1 along axis 0 (rightward) or 1 (downward)."""
        gpio, sign = self.rig.stick[axis]
        self.schedule_voltage(at, gpio, (1 + sign * lean) / 2)

    def set_battery(self, volts: float) -> None:
        if self.rig.battery is None:
            raise UserError("This handheld does not measure its battery.")
        gpio, divider = self.rig.battery
        self.schedule_voltage(self.now, gpio, min(1, volts / divider / _SUPPLY_VOLTS))

    def charge_battery(self) -> None:
        """For a subclass, once it can take voltages."""
        if self.rig.battery:
            self.set_battery(_CHARGED_VOLTS)

    def press(
        self, button: str, hold: float = TAP_MS, delay: float = 0, bounce: float = BOUNCE_MS
    ) -> None:
        """Schedules a press and its release. No time passes."""
        self.set_button(button, True, self.now + delay, bounce)
        self.set_button(button, False, self.now + delay + hold, bounce)

    def boot(self) -> None:
        """Runs until there is a picture, or none is coming."""
        while self.now < GIVE_UP_MS and not self.finished and not self.panel.image().getbbox():
            self.run(50)

    def settle(self, run: Callable[[float], None] | None = None) -> None:
        """Runs until the screen has stood still for a second, or for ten if it never does."""
        start = max(self.now, self._last_edge)
        while self.now < min(
            max([start, *self.panel.changes[-1:]]) + _SETTLED_MS, start + GIVE_UP_MS
        ):
            (run or self.run)(100)
