"""The button test, for checking the wiring and the display's settings."""

from displayio import Group
from micropython import const

from engine.rules import DIRECTIONS
from handheld.common import ms_since, ticks_ms
from handheld.scenes import HOME, Context, Outcome, Scene
from handheld.view import (
    ARROWS,
    CAPITALS,
    SENTENCES,
    SOLID,
    THIN,
    Box,
    Text,
    capitals,
    icon,
    palette,
)
from handheld.view.page import Page
from handheld.view.splash import Splash

# Leaving takes no button, because any of them may be the faulty one.
_LEAVE_MS = const(5000)
_COLOURS = const((("RED", 0xFF0000), ("GREEN", 0x00FF00), ("BLUE", 0x0000FF)))


class ButtonTest(Scene):
    """Lights a tile for each button that is down."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._names = list(DIRECTIONS) + [name for name in "ab" if context.label(name)]
        self._splash = Splash(context.layout, "BUTTON TEST", len(self._names))
        if context.layout.is_colour and context.layout.height < 100:
            # The named colours take the footer's room.
            self._splash.show_title("TEST: ENDS IN 5 S")
        else:
            self._splash.show_footer([capitals("WAIT 5 S TO LEAVE|ENDS IN 5 S")])
        self.group = self._splash.group
        self.group.append(_test_pattern(self._splash))
        self._shown_down: list[str] | None = None
        self._changed_at = ticks_ms()

    def update(self) -> Outcome:
        down = sorted(filter(self.context.buttons.is_down, self._names))
        if down != self._shown_down:
            self._shown_down = down
            self._changed_at = ticks_ms()
            print("Buttons down:", " ".join(down) or "none")
            for index, name in enumerate(self._names):
                rank = SOLID if name in down else THIN
                face = (
                    icon(ARROWS[name])
                    if name in ARROWS
                    else Text(SENTENCES, self.context.label(name))
                )
                self._splash.show_tile(index, face, rank)
        return HOME if ms_since(self._changed_at) > _LEAVE_MS else None


def _test_pattern(splash: Splash) -> Group:
    """A frame on the outermost pixels shows a wrong offset, and named colours a wrong order."""
    layout = splash.layout
    page = Page(layout)
    width = layout.width
    height = layout.height
    if layout.is_full_size:
        sides = (
            (0, 0, width, 1),
            (0, height - 1, width, 1),
            (0, 0, 1, height),
            (width - 1, 0, 1, height),
        )
        for side in sides:
            page.box(Box(*side), page.theme.text)
    if layout.is_colour:
        pitch = (width - 2 * layout.margin) // len(_COLOURS)
        y = splash.tile_room.y + splash.tile_room.height + layout.label // 2 + 1
        for index, (name, colour) in enumerate(_COLOURS):
            x = layout.margin + index * pitch
            page.box(Box(x + 2, y, pitch - 4, layout.label // 2 + 1), palette(0, colour))
            page.write(CAPITALS, name, Box(x, y + layout.label // 2 + 3, pitch, layout.label))
    return page.group
