"""Score, points just gained and best, beside the board, with a corner for signs."""

from __future__ import annotations

import displayio

from engine.slot import Slot
from handheld.view import PALETTE
from handheld.view.art import CAPITALS, NARROW, SLIM, WIDE, Font, first_fit
from handheld.view.layout import PANEL_WIDTH, Layout
from handheld.view.signs import NEW_BEST, badge

_FONTS = (WIDE, NARROW, SLIM)
_FOOTNOTE = ("*AIDED:", "UNDO OR", "HINT")


class Panel:
    def __init__(self, layout: Layout) -> None:
        self.group = displayio.Group(x=layout.width - PANEL_WIDTH)
        self._corner = PANEL_WIDTH // 2 + 1, layout.height - 11
        # Each number lies within one 8-row page of the OLED, so changing it sends one page.
        self._field(5, 1).show("SCORE")
        self._score, self._gain = self._field(7, 8), self._field(5, 17)
        self._best_label, self._best = self._field(5, 26), self._field(7, 33)
        self._footnote = [self._field(5, 46 + 6 * row) for row in range(len(_FOOTNOTE))]
        self._sign: str | None = None
        self.group.append(displayio.Group())

    def show(self, slot: Slot, sign: str | None) -> None:
        starred = slot.aided and slot.aided_best > slot.best
        self._score.show(str(slot.game.score), _FONTS)
        self._gain.show(f"+{slot.gain}" if slot.gain else "")
        self._best_label.show("NEW BEST" if slot.beats_best else "*BEST" if starred else "BEST")
        self._best.show(str(slot.aided_best if starred else slot.best), _FONTS)
        corner = sign or (NEW_BEST if slot.beats_best else None)
        for field, text in zip(self._footnote, _FOOTNOTE):
            field.show(text if starred and not corner else "")
        if corner != self._sign:
            self._sign = corner
            self.group[-1] = badge(corner, *self._corner) if corner else displayio.Group()

    def _field(self, height: int, y: int) -> _Field:
        bitmap = displayio.Bitmap(PANEL_WIDTH, height, 2)
        grid = displayio.TileGrid(bitmap, pixel_shader=PALETTE, y=y)
        self.group.append(grid)
        return _Field(grid)


class _Field:
    """Right-aligned by pushing the blank end of its bitmap off the screen, where it is free."""

    def __init__(self, grid: displayio.TileGrid) -> None:
        self._grid = grid
        self._text: str | None = None

    def show(self, text: str, fonts: tuple[Font, ...] = ()) -> None:
        if text == self._text:
            return
        self._text = text
        if len(text) > 8:
            text, fonts = text[:-3][:7] + "k", ()
        font = first_fit(fonts, text, PANEL_WIDTH, 7) if fonts else CAPITALS
        bitmap: displayio.Bitmap = self._grid.bitmap  # type: ignore[assignment]
        bitmap.fill(0)
        font.draw(bitmap, text, 0, 0)
        self._grid.x = PANEL_WIDTH - font.width(text)
