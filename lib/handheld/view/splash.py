"""A title, a row of large tiles, and a footer that names some buttons."""

from displayio import Group, TileGrid
from micropython import const

from handheld.view import CAPITALS, ICONS, Box, Text
from handheld.view.layout import Layout
from handheld.view.page import Page

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    # Pictures, each followed by its words.
    Footer = list[Text]

# fmt: off
# Each class of screen has a column, as in measure.py. The last three are from the screen's middle.
#                       One bit                    Colour
#                       64   72  128  128  128     160  128  160  240  320  240  320   wide
#                       48   40   32   64  128      80  128  128  135  172  240  240   high
_TILE_WIDTH =   const(( 13,  13,  13,  24,  28,     27,  27,  27,  40,  50,  50,  50))
_TILE_HEIGHT =  const(( 17,  15,  13,  26,  28,     27,  27,  27,  40,  50,  50,  50))
_TITLE_HEIGHT = const((  5,   5,   5,   5,   5,      9,   9,   9,  11,  14,  14,  14))
_TITLE_TOP =    const((-21, -18, -15, -25, -35,    -33, -39, -39, -51, -64, -62, -62))
_TILE_TOP =     const((-11, -10,  -9, -15, -17,    -17, -17, -17, -30, -38, -28, -28))
_FOOTER_LINE =  const(( 16,  13,  10,  24,  39,     27,  37,  37,  46,  58,  72,  72))
# fmt: on


class Splash:
    """The picture of the welcome, the lock and the like. Only what changes is redrawn."""

    def __init__(self, layout: Layout, title: str, count: int = 4) -> None:
        self.layout = layout
        column = layout.screen_class
        middle = layout.height // 2
        gap = 4 if layout.is_large else 2
        # Tiles are narrowed to fit, and the narrowest stand closer.
        room = layout.width - (8 if layout.is_full_size else 2)
        self.pitch = min(_TILE_WIDTH[column] + gap, room // count)
        width = self.pitch - gap if self.pitch > 12 else self.pitch - 1
        left = (layout.width - self.pitch * (count - 1) - width) // 2
        self.tile_room = Box(left, middle + _TILE_TOP[column], width, _TILE_HEIGHT[column])
        self._title_room = Box(
            2, middle + _TITLE_TOP[column], layout.width - 3, _TITLE_HEIGHT[column]
        )
        self._title = Page(layout)
        self._footer = Page(layout)
        self._footer.group.y = middle + _FOOTER_LINE[column]
        self._tiles = [Page(layout) for _ in range(count)]
        self.group = Group()
        for page in [self._title, self._footer] + self._tiles:
            self.group.append(page.group)
        # What each page shows.
        self._shown: dict[Page, object] = {}
        self.show_title(title)

    def clear(self) -> None:
        for page in self._shown:
            page.clear()
        self._shown.clear()

    def show_title(self, title: str) -> None:
        if self._clear_for(self._title, title):
            self._title.write(CAPITALS, title, self._title_room, colours=self.layout.theme.label)

    def show_tile(self, index: int, face: Text | None, rank: int = 0, x: int = 0) -> None:
        """Shows this face on a tile that looks like this rank's, or no tile. `x` moves it right."""
        page = self._tiles[index]
        if self._clear_for(page, (face, rank)) and face:
            page.tile(self.tile_room, rank, face)
        page.group.x = index * self.pitch + x

    def show_footer(self, *choices: "Footer") -> None:
        """Shows the first of these that fits, or else the last with its words shortened."""
        if not self._clear_for(self._footer, choices):
            return
        for choice in choices:
            sprites = self._footer_sprites(choice)
            width = sprites[-1].x + sprites[-1].tile_width
            if width <= self.layout.width - 4:
                break
        self._footer.group.x = (self.layout.width - 1 - width) // 2
        for sprite in sprites:
            self._footer.group.append(sprite)

    def show_note(self, text: str) -> None:
        """Adds a line under the footer, for good. The rest moves up to make room."""
        layout = self.layout
        pitch = layout.icon + layout.prompt // 2 + 1
        page = Page(layout)
        y = self._footer.group.y + pitch // 6
        room = Box(2, y, layout.width - 4, layout.prompt)
        page.write(CAPITALS, text, room, colours=layout.theme.label)
        self.group.append(page.group)
        self._footer.group.y -= pitch * 2 // 3
        for page in [self._title] + self._tiles:
            page.group.y = -(pitch // 2 - 1)

    def _footer_sprites(self, footer: "Footer") -> list[TileGrid]:
        layout = self.layout
        theme = layout.theme
        sprites = []
        x = 0
        # Where the picture that goes with the next words begins.
        start = 0
        for kind, text in footer:
            width = layout.width - 4 - (x - start)
            if kind == ICONS:
                sprite = theme.lettering(kind, text, width, layout.icon, theme.accent)
            else:
                sprite = theme.lettering(kind, text, width, layout.prompt, theme.text)
            sprite.x = x
            sprite.y = -(sprite.tile_height // 2)
            sprites.append(sprite)
            x += sprite.tile_width + layout.gap + 1
            if kind == CAPITALS:
                x += 7
                start = x
        return sprites

    def _clear_for(self, page: Page, value: object) -> bool:
        """Clears the page for this value, unless it shows that already. Returns whether it did."""
        if self._shown.get(page) == value:
            return False
        self._shown[page] = value
        page.clear()
        return True
