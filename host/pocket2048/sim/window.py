"""The simulator in a window: keys and clicks become presses, and time passes as it really does."""

import os
import sys

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame

from pocket2048.sim.case import BUTTONS, Case
from pocket2048.sim.keys import HOLDS, KEYS
from pocket2048.sim.simulator import Simulator

_FRAME_MS = 10
# With nothing happening the window sleeps this long at a time. A key ends the sleep at once.
_REST_MS = 200
_STILL_MS = 1000
_BY_PLACE = {
    getattr(pygame, "KSCAN_" + key.upper().replace("ENTER", "RETURN")): key for key in KEYS | HOLDS
}


def has_display() -> bool:
    if "SDL_VIDEODRIVER" not in os.environ and sys.platform == "linux":
        return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")) and _starts()
    return _starts()


def _starts() -> bool:
    try:
        pygame.display.init()
    except pygame.error:
        return False
    return pygame.display.get_driver() != "offscreen"


class Window:
    def __init__(self, device: Simulator) -> None:
        self.case = Case()
        self._device = device
        self._down: set[str] = set()
        self._drawn: object = None
        self._changed_at = device.now

    def run(self) -> None:
        clock = pygame.time.Clock()
        events: list[pygame.event.Event] = []
        while self.step(min(clock.tick(), 2 * _REST_MS), events):
            events = [pygame.event.wait(self.patience()), *pygame.event.get()]
        pygame.quit()

    def patience(self) -> int:
        """How long to wait for an event before the next step."""
        still = not self._down and self._device.now - self._changed_at > _STILL_MS
        return _REST_MS if still else _FRAME_MS

    def step(self, milliseconds: float, events: list[pygame.event.Event]) -> bool:
        """Lets the time that led up to these events pass. Returns whether to go on."""
        device = self._device
        device.run(milliseconds)
        for event in events:
            if event.type == pygame.QUIT:
                return False
            self._handle(event)
        view = device.upright_image(), device.panel.contrast, device.circuit.glow, set(self._down)
        if view != self._drawn:
            self._drawn, self._changed_at = view, device.now
            self.case.draw(*view)
        return not device.finished

    def _handle(self, event: pygame.event.Event) -> None:
        down = event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN)
        key = _BY_PLACE.get(getattr(event, "scancode", None), "")
        if down and key in HOLDS and HOLDS[key][0] in self._device.rig.controls:
            self._device.press(*HOLDS[key])
        if key in KEYS:
            names = [KEYS[key]]
        elif event.type == pygame.MOUSEBUTTONDOWN:
            names = [name for name, place in BUTTONS.items() if place.collidepoint(event.pos)]
        else:
            names = list(self._down) if event.type == pygame.MOUSEBUTTONUP else []
        if event.type == pygame.WINDOWEXPOSED:
            self._drawn = None
        for name in names:
            if name in self._device.rig.controls and down != (name in self._down):
                self._down ^= {name}
                self._device.set_button(name, down, self._device.now)
                # A key can go down and up between two frames; a real button cannot be so quick.
                self._device.run(25)
