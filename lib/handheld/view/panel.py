"""What is shown beside the board: the score, the best score, and signs such as GAME OVER.

Each of these is a card of a few short lines. A line is a number, a gain such as "+16", an icon,
a button such as "(B)", or capitals. A screen has three places for cards, or two, or only an edge.
"""

from __future__ import annotations

from collections import namedtuple

from displayio import Group, TileGrid
from micropython import const

from engine.slot import Slot
from handheld.common import ms_since, ticks_ms
from handheld.view.layout import Box, Layout
from handheld.view.theme import CAPITALS, DIGITS, ICONS, SYMBOLS, fill, wordings

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    Card = tuple[int | str, ...]

_FLASH_MS = const(1800)
_TOP = const(0)
_MIDDLE = const(1)
_BOTTOM = const(2)
_EDGE = const(3)
_PARTS = const(4)

Sign = namedtuple("Sign", ("middle", "plated", "top", "bottom", "caption"))


def sign(
    *middle: int | str, caption: str, plated: bool = False, top: Card = (), bottom: Card = ()
) -> Sign:
    """A card for the middle place, and perhaps cards to replace the score and the best.

    A screen with no places shows the `caption` along its edge. Down a side there is room for
    six characters, and the caption's last wording is used.
    """
    return Sign(middle, plated, top, bottom, caption)


_LOW_BATTERY = sign("!", "LOW", caption="LOW BATTERY|LOW")


class Panel:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.group = Group()
        # For each place and the edge: what it shows, and how high that is.
        self.shown: list[object] = [None] * _PARTS
        self._heights = [0, 0, 0]
        for _ in range(_PARTS):
            self.group.append(Group())
        side = layout.label // 2
        dot = layout.theme.plate(side, side, 0)
        self._unsaved_mark = TileGrid(dot, pixel_shader=layout.theme.accent, x=layout.width - side)
        self._unsaved_mark.hidden = True
        self.group.append(self._unsaved_mark)
        self._battery_is_low = False
        self.put_up(None)

    def put_up(self, shown: Sign | None) -> None:
        self.sign = shown
        self._flash_ms = 0

    def clear(self) -> None:
        self.put_up(None)
        for part in range(_PARTS):
            self.shown[part] = None
            fill(self.group[part], None)  # type: ignore[arg-type]

    def flash(self, shown: Sign, duration_ms: int = _FLASH_MS) -> None:
        """Shows this sign for a moment, while play goes on."""
        self.sign = shown
        self._flash_ms = duration_ms
        self._flashed_at = ticks_ms()

    def end_flash_if_due(self) -> None:
        if self._flash_ms and ms_since(self._flashed_at) > self._flash_ms:
            self.put_up(None)

    def mark_battery(self, is_low: bool) -> None:
        """The mark is flashed when it appears, for a screen that has no place to keep it."""
        if is_low != self._battery_is_low:
            self._battery_is_low = is_low
            if is_low and not self.sign:
                self.flash(_LOW_BATTERY)

    def mark_unsaved(self, unsaved: bool) -> None:
        if self._unsaved_mark.hidden == unsaved:
            self._unsaved_mark.hidden = not unsaved

    @property
    def needs_edge(self) -> bool:
        return bool(self.sign) and not self.layout.places

    def show(self, slot: Slot) -> None:
        layout = self.layout
        if not layout.places:
            self._show_caption(self.sign.caption if self.sign else "")
            return
        top, middle, bottom = self._cards(slot)
        self._show_card(_TOP, top, layout.places[_TOP])
        self._show_card(_BOTTOM, bottom, layout.places[_BOTTOM])
        room = layout.places[_MIDDLE]
        if layout.cards_beside:
            above = self._heights[_TOP]
            below = self._heights[_BOTTOM]
            room = Box(room.x, room.y + above, room.width, room.height - above - below)
        self._show_card(_MIDDLE, middle, room, bool(self.sign and self.sign.plated))

    def _cards(self, slot: Slot) -> tuple[Card, Card, Card]:
        # A star marks a game that has had an undo or a hint.
        score = ("SCORE*" if slot.aided else "SCORE", slot.game.score)
        shown = self.sign
        if self.layout.has_three_places:
            if shown:
                return shown.top or score, shown.middle, shown.bottom or _best_card(slot)
            return score, self._usual_middle(slot), _best_card(slot)
        if not shown:
            return score, (), _best_card(slot)
        if len(shown.middle) == 1:
            return score, shown.middle, ()
        return (), shown.middle, shown.bottom

    def _usual_middle(self, slot: Slot) -> Card:
        if self._battery_is_low:
            return tuple(_LOW_BATTERY.middle)
        if slot.deal:
            return "DEAL", slot.deal
        if slot.gain and self.layout.cards_beside:
            return ("+" + "|+".join(wordings(slot.gain)),)
        return ()

    def _show_card(self, place: int, card: Card, room: Box, plated: bool = False) -> None:
        if self.shown[place] == (card, room, plated):
            return
        self.shown[place] = card, room, plated
        layout = self.layout
        padding = layout.card_gap + 1 if plated else 0
        group = _lines(layout, card, room, padding, may_be_large=place == _MIDDLE)
        if _is_one_line(layout, card):
            height = _side_by_side(layout, group, room, padding)
        else:
            height = _one_under_another(layout, group, card, room, padding)
        if plated:
            plate = layout.theme.plate(room.width - 2, height, layout.card_gap)
            group.insert(0, TileGrid(plate, pixel_shader=layout.theme.accent, x=1))
        # Beside the board, the top card is at the top and the bottom one at the bottom.
        halves = place if layout.cards_beside else 1
        group.x = room.x
        group.y = room.y + (room.height - height) * halves // 2
        fill(self.group[place], group)  # type: ignore[arg-type]
        self._heights[place] = height

    def _show_caption(self, caption: str) -> None:
        if self.shown[_EDGE] != caption:
            self.shown[_EDGE] = caption
            edge = _edge(self.layout, caption) if caption else None
            fill(self.group[_EDGE], edge)  # type: ignore[arg-type]


def _best_card(slot: Slot) -> Card:
    if slot.aided and not slot.deal:
        aided_best = max(slot.earlier.aided_best, slot.game.score)
        if aided_best > slot.best:
            return "BEST*", aided_best
    return "BEST", slot.best


def _is_symbol(line: int | str) -> bool:
    return line in SYMBOLS or str(line).startswith("(")


def _is_one_line(layout: Layout, card: Card) -> bool:
    """A low place has a symbol and its word side by side."""
    is_tall = layout.cards_beside and layout.has_three_places
    return not is_tall and len(card) == 2 and any(map(_is_symbol, card))


def _lines(layout: Layout, card: Card, room: Box, padding: int, may_be_large: bool) -> Group:
    """A sprite for each line, not yet placed. A card with `padding` is on a plate."""
    theme = layout.theme
    width = room.width - 1 - 2 * padding
    icon = room.height - 2 * padding
    if _is_one_line(layout, card):
        icon = min(icon, width // 2 if may_be_large else width // 4)
    else:
        icon -= (len(card) - 1) * (layout.label + layout.card_gap + 2)
        # A plate keeps clear of the cards above and below it.
        icon -= padding
    if not (may_be_large and card and card[-1] in SYMBOLS):
        icon = min(icon, layout.icon)
    group = Group()
    for line in card:
        if isinstance(line, int) or line.startswith("+"):
            # Digits keep a pixel further from the board.
            sprite = theme.lettering(DIGITS, line, width - 1, layout.figure, theme.text)
        elif line in SYMBOLS:
            sprite = theme.lettering(ICONS, line, width, icon, theme.accent)
        elif line.startswith("("):
            sprite = theme.button(line[1:-1], layout.label)
        else:
            sprite = theme.lettering(CAPITALS, line, width, layout.label, theme.label)
        if padding:
            sprite.pixel_shader = theme.on_accent
        group.append(sprite)
    return group


def _side_by_side(layout: Layout, group: Any, room: Box, padding: int) -> int:
    """Places a card's two sprites, and returns its height."""
    left, right = group
    height = max(left.tile_height, right.tile_height) + 2 * padding
    gap = max(2, layout.card_gap)
    left.x = (room.width - left.tile_width - gap - right.tile_width) // 2
    right.x = left.x + left.tile_width + gap
    for sprite in group:
        sprite.y = (height - sprite.tile_height) // 2
    return int(height)


def _one_under_another(layout: Layout, group: Any, card: Card, room: Box, padding: int) -> int:
    """Places a card's sprites, and returns its height."""
    height = 0
    y = padding
    for line, sprite in zip(card, group):
        sprite.x = (room.width - sprite.tile_width) // 2
        sprite.y = y
        y += sprite.tile_height
        height = y + padding
        if not padding and str(line).isupper():
            # Small capitals need more air under them than bold digits do.
            height += 1
        y += layout.card_gap
        if padding or _is_symbol(line):
            y += 1
    return height


def _edge(layout: Layout, caption: str) -> Group:
    theme = layout.theme
    room = layout.edge
    group = Group(x=room.x, y=room.y)
    group.append(TileGrid(theme.plate(room.width, room.height, 1), pixel_shader=theme.accent))
    lines = [caption] if room.width > room.height else list(wordings(caption)[-1])
    pitch = layout.label + 1
    y = (room.height + 1 - len(lines) * pitch) // 2
    for line in lines:
        sprite = theme.lettering(CAPITALS, line, room.width - 2, layout.label, theme.on_accent)
        sprite.x = (room.width - sprite.tile_width) // 2
        sprite.y = y
        group.append(sprite)
        y += pitch
    return group
