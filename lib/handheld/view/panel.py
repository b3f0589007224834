"""What is shown with the board: the score, the best score, and signs such as GAME OVER.

The panel has a top, a middle and a bottom, and each shows a few short lines. A line is a pair: a
kind of lettering, and its text. A low screen shows two parts at once, and a small one has no panel.
"""

from displayio import Group, TileGrid
from micropython import const

from engine.slot import Slot
from handheld.common import ms_since, ticks_ms
from handheld.view import BUTTON, CAPITALS, DIGITS, ICONS, Box, box, fill, wordings
from handheld.view.layout import Layout

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    Lines = Sequence[tuple[int, int | str]]

_FLASH_MS = const(1800)
_TOP = const(0)
_MIDDLE = const(1)
_BOTTOM = const(2)


class Sign:
    """Lines for the middle of the panel, and perhaps some in place of the score and the best.

    A screen with no panel shows the `caption` along its edge. Down a side there is room for six
    characters, and the caption's last wording is used. A `bright` sign is on a box.
    """

    def __init__(
        self,
        caption: str,
        middle: "Lines",
        bright: bool = False,
        top: "Lines" = (),
        bottom: "Lines" = (),
    ) -> None:
        self.caption = caption
        self.middle = middle
        self.bright = bright
        self.top = top
        self.bottom = bottom


_LOW_BATTERY = Sign("LOW BATTERY|LOW", [(ICONS, "!"), (CAPITALS, "LOW")])


class Panel:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        # For each part: its sprites, what they show, and how high that is.
        self.parts = [Group(), Group(), Group()]
        self.shown: list[object] = [None, None, None]
        self.heights = [0, 0, 0]
        side = layout.label // 2
        accent = layout.theme.accent
        self.unsaved = TileGrid(box(side, side, 0), pixel_shader=accent, x=layout.width - side)
        self.unsaved.hidden = True
        self.group = Group()
        for layer in self.parts + [self.unsaved]:
            self.group.append(layer)
        self.is_low = False
        self.put_up(None)

    def put_up(self, sign: Sign | None, duration: int = 0) -> None:
        """With a `duration` in milliseconds, the sign then comes down by itself."""
        self.sign = sign
        self.duration = duration
        self.started = ticks_ms()

    def flash(self, sign: Sign) -> None:
        """Shows this sign for a moment, while play goes on."""
        self.put_up(sign, _FLASH_MS)

    def update(self) -> None:
        if self.duration and ms_since(self.started) > self.duration:
            self.put_up(None)

    def clear(self) -> None:
        self.put_up(None)
        self.shown = [None, None, None]
        for part in self.parts:
            fill(part, None)

    def mark_battery(self, is_low: bool) -> None:
        """The mark is flashed when it appears, for a screen that has no room to keep it."""
        if is_low and not self.is_low and not self.sign:
            self.flash(_LOW_BATTERY)
        self.is_low = is_low

    def mark_unsaved(self, unsaved: bool) -> None:
        if self.unsaved.hidden == unsaved:
            self.unsaved.hidden = not unsaved

    def show(self, slot: Slot) -> None:
        layout = self.layout
        sign = self.sign
        if not layout.panel:
            caption = sign.caption if sign else ""
            if caption != self.shown[_MIDDLE]:
                self.shown[_MIDDLE] = caption
                fill(self.parts[_MIDDLE], _caption(layout, caption) if caption else None)
            return
        top, middle, bottom = self.lines(slot)
        self.draw(_TOP, top, layout.panel[_TOP])
        self.draw(_BOTTOM, bottom, layout.panel[_BOTTOM])
        x, y, width, height = layout.panel[_MIDDLE]
        if layout.beside:
            y += self.heights[_TOP]
            height -= self.heights[_TOP] + self.heights[_BOTTOM]
        self.draw(_MIDDLE, middle, Box(x, y, width, height), bool(sign and sign.bright))

    def lines(self, slot: Slot) -> "tuple[Lines, Lines, Lines]":
        """For the top, the middle and the bottom. A star marks an undo or a hint."""
        score: Lines = [(CAPITALS, "SCORE*" if slot.aided else "SCORE"), (DIGITS, slot.game.score)]
        best: Lines = [(CAPITALS, "BEST"), (DIGITS, slot.best)]
        aided_best = max(slot.past_records.aided_best, slot.game.score)
        if slot.aided and not slot.deal and aided_best > slot.best:
            best = [(CAPITALS, "BEST*"), (DIGITS, aided_best)]
        sign = self.sign
        if not self.layout.is_full_size:
            if not sign:
                return score, (), best
            if len(sign.middle) == 1 and not sign.bottom:
                return score, sign.middle, ()
            return (), sign.middle, sign.bottom
        if sign:
            return sign.top or score, sign.middle, sign.bottom or best
        if self.is_low:
            return score, _LOW_BATTERY.middle, best
        if slot.deal:
            return score, [(CAPITALS, "DEAL"), (DIGITS, slot.deal)], best
        if self.layout.beside and (gain := slot.gain):
            return score, [(DIGITS, "+" + "|+".join(wordings(gain)))], best
        return score, (), best

    def draw(self, part: int, lines: "Lines", room: Box, bright: bool = False) -> None:
        if self.shown[part] == (lines, room, bright):
            return
        self.shown[part] = lines, room, bright
        layout = self.layout
        padding = layout.gap + 1 if bright else 0
        # A low room has a picture and its word side by side.
        is_low = not (layout.beside and layout.is_full_size)
        in_a_row = is_low and len(lines) == 2 and any(kind in (ICONS, BUTTON) for kind, _ in lines)
        # Only an icon that ends a sign is the point of it, and so as large as it can be.
        icon = room.height - 2 * padding
        if in_a_row:
            icon = min(icon, (room.width - 1 - 2 * padding) // (2 if part == _MIDDLE else 4))
        else:
            icon -= (len(lines) - 1) * (layout.label + layout.gap + 2) + padding
        if not (part == _MIDDLE and lines and lines[-1][0] == ICONS):
            icon = min(icon, layout.icon)
        sprites = [_sprite(layout, line, room.width - 1 - 2 * padding, icon) for line in lines]
        if in_a_row:
            height = _side_by_side(layout, sprites, room.width, padding)
        else:
            height = _one_under_another(layout, sprites, lines, room.width, padding)
        # Beside the board, the top part is at the top and the bottom one at the bottom.
        halves = part if layout.beside else 1
        group = Group(x=room.x, y=room.y + (room.height - height) * halves // 2)
        if bright:
            behind = box(room.width - 2, height, layout.gap)
            group.append(TileGrid(behind, pixel_shader=layout.theme.accent, x=1))
        for sprite in sprites:
            if bright:
                sprite.pixel_shader = layout.theme.on_accent
            group.append(sprite)
        fill(self.parts[part], group)
        self.heights[part] = height


def _sprite(layout: Layout, line: tuple[int, int | str], width: int, icon: int) -> TileGrid:
    theme = layout.theme
    kind, text = line
    if kind == DIGITS:
        # They keep a pixel further from the board.
        return theme.lettering(kind, text, width - 1, layout.figure, theme.text)
    if kind == ICONS:
        return theme.lettering(kind, text, width, icon, theme.accent)
    return theme.lettering(kind, text, width, layout.label, theme.label)


def _side_by_side(layout: Layout, sprites: list[TileGrid], width: int, padding: int) -> int:
    """Places the two sprites, and returns the height that they take."""
    left, right = sprites
    height = max(left.tile_height, right.tile_height) + 2 * padding
    gap = max(2, layout.gap)
    left.x = (width - left.tile_width - gap - right.tile_width) // 2
    right.x = left.x + left.tile_width + gap
    for sprite in sprites:
        sprite.y = (height - sprite.tile_height) // 2
    return height


def _one_under_another(
    layout: Layout, sprites: list[TileGrid], lines: "Lines", width: int, padding: int
) -> int:
    """Places the sprites, and returns the height that they take."""
    height = 0
    y = padding
    for (kind, _), sprite in zip(lines, sprites):
        sprite.x = (width - sprite.tile_width) // 2
        sprite.y = y
        y += sprite.tile_height
        height = y + padding
        if kind == CAPITALS and not padding:
            # Small capitals need more air under them than bold digits do.
            height += 1
        y += layout.gap
        if padding or kind in (ICONS, BUTTON):
            y += 1
    return height


def _caption(layout: Layout, caption: str) -> Group:
    theme = layout.theme
    x, y, width, height = layout.caption
    group = Group(x=x, y=y)
    group.append(TileGrid(box(width, height, 1), pixel_shader=theme.accent))
    lines = [caption] if width > height else list(wordings(caption)[-1])
    pitch = layout.label + 1
    y = (height + 1 - len(lines) * pitch) // 2
    for line in lines:
        sprite = theme.lettering(CAPITALS, line, width - 2, layout.label, theme.on_accent)
        sprite.x = (width - sprite.tile_width) // 2
        sprite.y = y
        group.append(sprite)
        y += pitch
    return group
