"""A title, a row of large tiles, and a footer that names some buttons."""

from displayio import Group, TileGrid
from micropython import const

from handheld.view import CAPITALS, ICONS, Box
from handheld.view.layout import Layout
from handheld.view.page import Page

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    # Each is a kind of lettering and its text. Pictures are followed by their words.
    Footer = list[tuple[int, str]]

# For each class of screen in measure.py: a tile's width and height, and the title's height; then,
# from the middle of the screen, the top of the title, the top of the tiles, and the footer.
_MEASUREMENTS = const(
    (
        (13, 17, 5, -21, -11, 16),
        (13, 15, 5, -18, -10, 13),
        (13, 13, 5, -15, -9, 10),
        (24, 26, 5, -25, -15, 24),
        (28, 28, 5, -35, -17, 39),
        (27, 27, 9, -39, -17, 37),
        (27, 27, 9, -39, -17, 37),
        (40, 40, 11, -51, -30, 46),
        (50, 50, 14, -64, -38, 58),
        (50, 50, 14, -62, -28, 72),
        (50, 50, 14, -62, -28, 72),
    )
)


class Splash:
    def __init__(self, layout: Layout, title: str, count: int = 4) -> None:
        self.layout = layout
        width, height, title_height, title_top, top, footer = _MEASUREMENTS[layout.screen_class]
        middle = layout.height // 2
        gap = 4 if layout.is_large else 2
        # Tiles are narrowed to fit, and the narrowest stand closer.
        room = layout.width - (8 if layout.is_full_size else 2)
        self.pitch = min(width + gap, room // count)
        width = self.pitch - gap if self.pitch > 12 else self.pitch - 1
        left = (layout.width - self.pitch * (count - 1) - width) // 2
        self.room = Box(left, middle + top, width, height)
        self.heading = Box(2, middle + title_top, layout.width - 3, title_height)
        self.title = Page(layout)
        self.footer = Page(layout)
        self.footer.group.y = middle + footer
        self.tiles = [Page(layout) for _ in range(count)]
        self.group = Group()
        for page in [self.title, self.footer] + self.tiles:
            self.group.append(page.group)
        # What each page shows.
        self.shown: dict[Page, object] = {}
        self.show_title(title)

    def clear(self) -> None:
        for page in self.shown:
            page.clear()
        self.shown.clear()

    def show_title(self, title: str) -> None:
        if self.changed(self.title, title):
            self.title.write(CAPITALS, title, self.heading, colours=self.layout.theme.label)

    def show_tile(
        self, index: int, face: tuple[int, int | str] | None, rank: int = 0, x: int = 0
    ) -> None:
        """`face` is a kind of lettering and its text, or None for no tile. `x` moves it right."""
        page = self.tiles[index]
        if self.changed(page, (face, rank)) and face:
            page.tile(self.room, rank, face)
        page.group.x = index * self.pitch + x

    def show_footer(self, *choices: "Footer") -> None:
        """Shows the first of these that fits, or else the last with its words shortened."""
        if not self.changed(self.footer, choices):
            return
        for choice in choices:
            sprites = self.sprites(choice)
            width = sprites[-1].x + sprites[-1].tile_width
            if width <= self.layout.width - 4:
                break
        self.footer.group.x = (self.layout.width - 1 - width) // 2
        for sprite in sprites:
            self.footer.group.append(sprite)

    def show_note(self, text: str) -> None:
        """Under the footer, for good. The rest moves up to make room."""
        layout = self.layout
        pitch = layout.icon + layout.prompt // 2 + 1
        page = Page(layout)
        y = self.footer.group.y + pitch // 6
        room = Box(2, y, layout.width - 4, layout.prompt)
        page.write(CAPITALS, text, room, colours=layout.theme.label)
        self.group.append(page.group)
        self.footer.group.y -= pitch * 2 // 3
        for page in [self.title] + self.tiles:
            page.group.y = -(pitch // 2 - 1)

    def sprites(self, footer: "Footer") -> list[TileGrid]:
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

    def changed(self, page: Page, value: object) -> bool:
        """Whether the page shows something else. If so, it is cleared for this."""
        if self.shown.get(page) == value:
            return False
        self.shown[page] = value
        page.clear()
        return True
