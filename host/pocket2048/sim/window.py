"""The simulator in a window that looks like the handheld."""

import os
import sys

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame

from pocket2048.sim.simulator import Simulator

KEYS = {
    "up": (pygame.K_UP, pygame.K_w),
    "down": (pygame.K_DOWN, pygame.K_s),
    "left": (pygame.K_LEFT, pygame.K_a),
    "right": (pygame.K_RIGHT, pygame.K_d),
    "a": (pygame.K_z,),
    "b": (pygame.K_x,),
}
SIZE = (720, 680)
GLASS = pygame.Rect(40, 36, 640, 320)
# Each button's place, and the letter on its cap.
BUTTONS = {
    "up": (pygame.Rect(152, 420, 64, 64), "W"),
    "down": (pygame.Rect(152, 548, 64, 64), "S"),
    "left": (pygame.Rect(88, 484, 64, 64), "A"),
    "right": (pygame.Rect(216, 484, 64, 64), "D"),
    "a": (pygame.Rect(566, 440, 84, 84), "A"),
    "b": (pygame.Rect(446, 490, 84, 84), "B"),
}
_CAPTIONS = (
    ("Arrows or W A S D", (184, 640)),
    ("Z: undo", (608, 546)),
    ("X: menu", (488, 596)),
    ("hold X: hint", (488, 620)),
    ("POCKET 2048", (360, 392)),
)
_CASE, _INK, _BEZEL, _PAD, _RED, _PRESSED = (
    "#e9e1d3", "#6b6257", "#17181c", "#34363d", "#d2553c", "#edc22e",
)  # fmt: skip
_LONGEST_STEP_MS = 50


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
        pygame.display.init()
        pygame.font.init()
        pygame.display.set_caption("Pocket 2048 (simulated)")
        self.surface = pygame.display.set_mode(SIZE)
        self._device = device
        self._font = pygame.font.Font(None, 28)
        self._down: set[str] = set()

    def run(self) -> None:
        clock = pygame.time.Clock()
        while self.step(min(clock.tick(100), _LONGEST_STEP_MS)):
            pass
        pygame.quit()

    def step(self, milliseconds: float) -> bool:
        """Returns whether to go on."""
        for event in pygame.event.get():
            if event.type == pygame.QUIT or getattr(event, "key", None) == pygame.K_ESCAPE:
                return False
            self._handle(event)
        self._device.run(milliseconds)
        self._draw()
        return not self._device.finished

    def _handle(self, event: pygame.event.Event) -> None:
        down = event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN)
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            names = [name for name, keys in KEYS.items() if event.key in keys]
        elif event.type == pygame.MOUSEBUTTONDOWN:
            names = [name for name, (place, _) in BUTTONS.items() if place.collidepoint(event.pos)]
        else:
            names = list(self._down) if event.type == pygame.MOUSEBUTTONUP else []
        for name in names:
            if name in self._device.rig.buttons and down != (name in self._down):
                self._down ^= {name}
                self._device.set_button(name, down, self._device.now)
                # A key can go down and up between two frames; a real button cannot be so quick.
                self._device.run(25)

    def _draw(self) -> None:
        surface = self.surface
        surface.fill(_CASE)
        pygame.draw.rect(surface, _BEZEL, GLASS.inflate(40, 32), border_radius=16)
        self._draw_panel()
        pygame.draw.rect(surface, _PAD, (152, 484, 64, 64))
        for name, (place, letter) in BUTTONS.items():
            colour, radius = (_RED, 42) if name in ("a", "b") else (_PAD, 4)
            pygame.draw.rect(surface, _PRESSED if name in self._down else colour, place, 0, radius)
            self._write(letter, place.center, "white")
        for text, centre in _CAPTIONS:
            self._write(text, centre, _INK)
        if any(glow := self._device.circuit.glow):
            pygame.draw.circle(surface, [part * 255 // max(glow) for part in glow], (668, 392), 8)
        pygame.display.flip()

    def _draw_panel(self) -> None:
        panel = self._device.panel
        image = self._device.upright_image()
        picture = pygame.image.frombytes(image.convert("RGB").tobytes(), image.size, "RGB")
        level = 120 + panel.contrast * 135 // 255
        picture.fill((level * 7 // 8, level, level), special_flags=pygame.BLEND_MULT)
        picture = pygame.transform.scale_by(picture, GLASS.height // image.height)
        self.surface.blit(picture, picture.get_rect(center=GLASS.center))

    def _write(self, text: str, centre: tuple[int, int], colour: str) -> None:
        words = self._font.render(text, True, colour)
        self.surface.blit(words, words.get_rect(center=centre))
