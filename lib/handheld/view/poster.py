"""A caption, a row of large tiles, and a footer that names some buttons."""

from __future__ import annotations

from displayio import Group, TileGrid
from micropython import const

from handheld.view.layout import Box, Layout
from handheld.view.page import Page
from handheld.view.theme import CAPITALS, ICONS, SYMBOLS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    # Pairs of a symbol or a button's label, which may be "", and some words.
    Footer = list[tuple[str, str]]


class Poster:
    def __init__(self, layout: Layout, caption: str, count: int = 4) -> None:
        self.layout = layout
        self._place_the_parts(count)
        self.caption = Page(layout)
        self.footer = Page(layout)
        self._tiles = [Page(layout) for _ in range(count)]
        self.group = Group()
        for page in [self.caption, self.footer] + self._tiles:
            self.group.append(page.group)
        # What each page shows.
        self.shown: dict[Page, object] = {}
        self.show_caption(caption)

    def clear(self) -> None:
        for page in self.shown:
            page.clear()
        self.shown.clear()

    def show_caption(self, caption: str) -> None:
        if self._is_new(self.caption, caption):
            colours = self.layout.theme.label
            self.caption.write(CAPITALS, caption, self._caption_room, colours=colours)

    def show_tile(self, index: int, face: int | str | None, rank: int = 0, shift: int = 0) -> None:
        """`face` is a number, a symbol, or None for no tile. `shift` moves it to the right."""
        page = self._tiles[index]
        if self._is_new(page, (face, rank)) and face is not None:
            page.tile(self._tile_room, rank, face)
        page.group.x = index * self.pitch + shift

    def show_footer(self, *choices: Footer) -> None:
        """Shows the first of these that fits, or else the last with its words shortened."""
        if not self._is_new(self.footer, choices):
            return
        layout = self.layout
        for choice in choices:
            sprites = self._set_footer(choice)
            width = sprites[-1].x + sprites[-1].tile_width
            if width <= layout.width - 4:
                break
        self.footer.group.x = (layout.width - 1 - width) // 2
        for sprite in sprites:
            self.footer.group.append(sprite)

    def _set_footer(self, footer: Footer) -> list[TileGrid]:
        layout = self.layout
        theme = layout.theme
        sprites = []
        x = 0
        for symbol, words in footer:
            entry = []
            if symbol in SYMBOLS:
                entry.append(
                    theme.lettering(ICONS, symbol, layout.width, layout.icon, theme.accent)
                )
            elif symbol:
                entry.append(theme.button(symbol, layout.prompt))
            room = layout.width - 4 - sum(sprite.tile_width + 3 for sprite in entry)
            entry.append(theme.lettering(CAPITALS, words, room, layout.prompt, theme.text))
            for sprite in entry:
                sprite.x = x
                sprite.y = self._footer_middle - sprite.tile_height // 2
                x += sprite.tile_width + layout.card_gap + 1
            x += 7
            sprites += entry
        return sprites

    def _is_new(self, page: Page, content: object) -> bool:
        """If it is, the page is cleared for it."""
        if self.shown.get(page) == content:
            return False
        self.shown[page] = content
        page.clear()
        return True

    def _place_the_parts(self, count: int) -> None:
        layout = self.layout
        height = layout.height
        caption_height = layout.line if layout.theme.is_colour else layout.label
        if height >= 100:
            tile_width = min(layout.width, height) // 4 - layout.margin // 2 - 2
            tile_height = tile_width
            top = (height - tile_height) // 2 - 3
            caption_top = top - tile_height // 3 - caption_height - 4
            self._footer_middle = top + 2 * tile_height
        elif layout.is_full_size:
            tile_width = 24
            tile_height = 26
            top = (height - 30) // 2
            caption_top = top - 10
            self._footer_middle = top + 39
        else:
            spare = (height - 32) // 4
            tile_width = 13
            tile_height = 13 + spare // 2 * 2
            top = 7 + spare * 3 // 2
            caption_top = 1 + spare // 2
            self._footer_middle = 26 + spare * 7 // 2
        gap = 4 if layout.is_large else 2
        self.pitch = min(tile_width + gap, (layout.width - 2) // count)
        tile_width = self.pitch - gap if self.pitch > 12 else self.pitch - 1
        left = (layout.width - self.pitch * (count - 1) - tile_width) // 2
        self._tile_room = Box(left, top, tile_width, tile_height)
        self._caption_room = Box(2, caption_top, layout.width - 3, caption_height)
