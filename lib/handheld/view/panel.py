"""What is shown with the board: the score, the best score, and signs such as GAME OVER.

The panel has a top, a middle and a bottom, and each shows a few short lines. A low screen shows
two parts at once. A small one has no panel, and shows a sign as a caption along its edge.
"""

from displayio import Group, TileGrid
from micropython import const

from engine.slot import Slot
from handheld.common import ms_since, ticks_ms
from handheld.view import (
    BUTTON,
    CAPITALS,
    DIGITS,
    ICONS,
    Box,
    Text,
    capitals,
    digits,
    icon,
    rounded_box,
    show_only,
    wordings,
)
from handheld.view.layout import Layout

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    Lines = Sequence[Text]

_FLASH_MS = const(1800)
# The parts. Each is also how many halves of its room's spare height lie above it.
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


_LOW_BATTERY = Sign("LOW BATTERY|LOW", [icon("!"), capitals("LOW")])


class Panel:
    """Draws the score, the best score and one sign, redrawing only the parts that change."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._parts = [_Part(layout, position) for position in (_TOP, _MIDDLE, _BOTTOM)]
        side = layout.label // 2
        dot = rounded_box(side, side, 0)
        self._unsaved_mark = TileGrid(dot, pixel_shader=layout.theme.accent, x=layout.width - side)
        self._unsaved_mark.hidden = True
        self.group = Group()
        for part in self._parts:
            self.group.append(part.group)
        self.group.append(self._unsaved_mark)
        self._battery_is_low = False
        self.put_up(None)

    def put_up(self, sign: Sign | None, duration: int = 0) -> None:
        """Changes the sign. With a `duration` in milliseconds, it then comes down by itself."""
        self.sign = sign
        self._sign_duration = duration
        self._sign_put_up_at = ticks_ms()

    def flash(self, sign: Sign) -> None:
        """Shows this sign for a moment, while play goes on."""
        self.put_up(sign, _FLASH_MS)

    def update(self) -> None:
        """Takes down a sign whose time is up."""
        if self._sign_duration and ms_since(self._sign_put_up_at) > self._sign_duration:
            self.put_up(None)

    def clear(self) -> None:
        """Takes down any sign, and frees the sprites."""
        self.put_up(None)
        for part in self._parts:
            part.clear()

    def mark_battery(self, is_low: bool) -> None:
        """Shows or hides the low battery. It is flashed too, for a screen with no room for it."""
        if is_low and not self._battery_is_low and not self.sign:
            self.flash(_LOW_BATTERY)
        self._battery_is_low = is_low

    def mark_unsaved(self, has_unsaved: bool) -> None:
        """Shows or hides the dot which warns that switching off would lose something."""
        if self._unsaved_mark.hidden == has_unsaved:
            self._unsaved_mark.hidden = not has_unsaved

    def show(self, slot: Slot) -> None:
        """Draws this game's figures, and the sign."""
        layout = self._layout
        sign = self.sign
        top, middle, bottom = self._parts
        if not layout.panel:
            middle.show_caption(sign.caption if sign else "")
            return
        top_lines, middle_lines, bottom_lines = self._lines_for(slot)
        top.show(top_lines, layout.panel[_TOP])
        bottom.show(bottom_lines, layout.panel[_BOTTOM])
        x, y, width, height = layout.panel[_MIDDLE]
        if layout.panel_is_beside:
            y += top.height
            height -= top.height + bottom.height
        middle.show(middle_lines, Box(x, y, width, height), bool(sign and sign.bright))

    def _lines_for(self, slot: Slot) -> "tuple[Lines, Lines, Lines]":
        """What the top, the middle and the bottom should say. A star marks an aided game."""
        score = [capitals("SCORE*" if slot.aided else "SCORE"), digits(slot.game.score)]
        best = [capitals("BEST"), digits(slot.best)]
        aided_best = max(slot.past_records.aided_best, slot.game.score)
        if slot.aided and not slot.deal and aided_best > slot.best:
            best = [capitals("BEST*"), digits(aided_best)]
        sign = self.sign
        if not self._layout.is_full_size:
            if not sign:
                return score, (), best
            is_plain = not sign.bright and all(line.kind == CAPITALS for line in sign.middle)
            if not sign.bottom and (is_plain or len(sign.middle) == 1):
                # There is room for it under the score.
                return score, sign.middle, ()
            return (), sign.middle, sign.bottom
        if sign:
            return sign.top or score, sign.middle, sign.bottom or best
        if self._battery_is_low:
            return score, _LOW_BATTERY.middle, best
        if slot.deal:
            return score, [capitals("DEAL"), digits(slot.deal)], best
        if self._layout.panel_is_beside and (gain := slot.gain):
            return score, [digits("|".join(["+" + each for each in wordings(gain)]))], best
        return score, (), best


class _Part:
    """The top, the middle or the bottom of the panel: a few lines, perhaps on a bright box."""

    def __init__(self, layout: Layout, position: int) -> None:
        self._layout = layout
        self._position = position
        self.group = Group()
        self.height = 0
        self._shown: object = None

    def clear(self) -> None:
        self._shown = None
        show_only(self.group, None)

    def show_caption(self, caption: str) -> None:
        if caption != self._shown:
            self._shown = caption
            show_only(self.group, _draw_caption(self._layout, caption) if caption else None)

    def show(self, lines: "Lines", room: Box, bright: bool = False) -> None:
        if self._shown == (lines, room, bright):
            return
        self._shown = lines, room, bright
        layout = self._layout
        padding = layout.gap + 1 if bright else 0
        in_a_row = self._goes_in_a_row(lines)
        icon_height = self._icon_height(lines, room, padding, in_a_row)
        width = room.width - 1 - 2 * padding
        sprites = [_draw_line(layout, line, width, icon_height) for line in lines]
        if in_a_row:
            self.height = _side_by_side(layout, sprites, room.width, padding)
        else:
            self.height = _one_under_another(layout, sprites, lines, room.width, padding)
        # Above the board, every part is centred in a room of its own.
        halves = self._position if layout.panel_is_beside else _MIDDLE
        block = Group(x=room.x, y=room.y + (room.height - self.height) * halves // 2)
        if bright:
            behind = rounded_box(room.width - 2, self.height, layout.gap)
            block.append(TileGrid(behind, pixel_shader=layout.theme.accent, x=1))
        for sprite in sprites:
            if bright:
                sprite.pixel_shader = layout.theme.on_accent
            block.append(sprite)
        show_only(self.group, block)

    def _goes_in_a_row(self, lines: "Lines") -> bool:
        """Whether these are a picture and its word, in a room too shallow to stack them."""
        if self._layout.panel_is_beside and self._layout.is_full_size:
            return False
        return len(lines) == 2 and any(line.kind in (ICONS, BUTTON) for line in lines)

    def _icon_height(self, lines: "Lines", room: Box, padding: int, in_a_row: bool) -> int:
        """How high an icon among these lines may be."""
        layout = self._layout
        is_sign = self._position == _MIDDLE
        height: int = room.height - 2 * padding
        if in_a_row:
            height = min(height, (room.width - 1 - 2 * padding) // (2 if is_sign else 4))
        else:
            height -= (len(lines) - 1) * (layout.label + layout.gap + 2) + padding
        if is_sign and lines and lines[-1].kind == ICONS:
            # An icon that ends a sign is the point of it.
            return height
        return min(height, layout.icon)


def _draw_line(layout: Layout, line: Text, width: int, icon_height: int) -> TileGrid:
    theme = layout.theme
    if line.kind == DIGITS:
        # They keep a pixel further from the board.
        return theme.lettering(line.kind, line.value, width - 1, layout.figure, theme.text)
    if line.kind == ICONS:
        return theme.lettering(line.kind, line.value, width, icon_height, theme.accent)
    return theme.lettering(line.kind, line.value, width, layout.label, theme.label)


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
    for line, sprite in zip(lines, sprites):
        sprite.x = (width - sprite.tile_width) // 2
        sprite.y = y
        y += sprite.tile_height
        height = y + padding
        if line.kind == CAPITALS and not padding:
            # Small capitals need more air under them than bold digits do.
            height += 1
        y += layout.gap
        if padding or line.kind in (ICONS, BUTTON):
            y += 1
    return height


def _draw_caption(layout: Layout, caption: str) -> Group:
    """A bright strip along the bottom, or one down the side with a letter to a line."""
    theme = layout.theme
    x, y, width, height = layout.caption
    group = Group(x=x, y=y)
    group.append(TileGrid(rounded_box(width, height, 1), pixel_shader=theme.accent))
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
