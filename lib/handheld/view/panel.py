"""Score, points just gained and best, beside the board."""

from __future__ import annotations

import displayio

from engine.slot import Slot
from handheld.view import PALETTE
from handheld.view.art import NARROW, SLIM, TINY, WIDE, Font, first_fit, picture
from handheld.view.layout import PANEL_WIDTH

_SCORE = """
.## .## .#. ##. ###
#.. #.. #.# #.# #..
.#. #.. #.# ##. ##.
..# #.. #.# #.# #..
##. .## .#. #.# ###
"""
_BEST = """
##. ### .## ###
#.# #.. #.. .#.
##. ##. .#. .#.
#.# #.. ..# .#.
##. ### ##. .#.
"""
_STAR = """
..#..
#####
.###.
.#.#.
"""


class Panel:
    def __init__(self, screen_width: int) -> None:
        self.group = displayio.Group(x=screen_width - PANEL_WIDTH)
        # Each number lies within one 8-row page of the OLED, so changing it sends one page.
        self._add(picture(_SCORE), 1)
        self._score = _Number(self._add(displayio.Bitmap(PANEL_WIDTH, 7, 2), 8))
        self._gain = _Number(self._add(displayio.Bitmap(PANEL_WIDTH, 5, 2), 17))
        self._add(picture(_BEST), 26)
        self._best = _Number(self._add(displayio.Bitmap(PANEL_WIDTH, 7, 2), 33))
        self._star = self._add(picture(_STAR), 26)
        self._star.x = 9

    def show(self, slot: Slot) -> None:
        starred = slot.aided and slot.aided_best > slot.best
        if self._star.hidden == starred:
            self._star.hidden = not starred
        fonts = (WIDE, NARROW, SLIM)
        self._score.show(str(slot.game.score), fonts)
        self._best.show(str(slot.aided_best if starred else slot.best), fonts)
        self._gain.show(f"+{slot.gain}" if slot.gain else "", (TINY,))

    def _add(self, bitmap: displayio.Bitmap, y: int) -> displayio.TileGrid:
        grid = displayio.TileGrid(bitmap, pixel_shader=PALETTE, x=PANEL_WIDTH - bitmap.width, y=y)
        self.group.append(grid)
        return grid


class _Number:
    """Right-aligned by pushing the blank end of its bitmap off the screen, where it is free."""

    def __init__(self, grid: displayio.TileGrid) -> None:
        self._grid = grid
        self._text: str | None = None

    def show(self, text: str, fonts: tuple[Font, ...]) -> None:
        if text == self._text:
            return
        self._text = text
        if len(text) > 8:
            text, fonts = text[:-3][:7] + "k", ()
        font = first_fit(fonts, text, PANEL_WIDTH, 7)
        bitmap: displayio.Bitmap = self._grid.bitmap  # type: ignore[assignment]
        bitmap.fill(0)
        font.draw(bitmap, text, 0, 0)
        self._grid.x = PANEL_WIDTH - font.width(text)
