"""Where things go, and how large they are, on each size of screen."""

from __future__ import annotations

from collections import namedtuple

from micropython import const

from handheld.view.theme import Theme

Box = namedtuple("Box", ("x", "y", "width", "height"))

_LEAST_CARD_WIDTH = const(31)


class Layout:
    def __init__(self, width: int, height: int, is_colour: bool) -> None:
        if is_colour:
            from handheld.view.colour import ColourTheme

            theme: Theme = ColourTheme()
        else:
            from handheld.view.one_bit import OneBitTheme

            theme = OneBitTheme()
        self.theme = theme
        self.width = width
        self.height = height
        # Whether it is at least as large as the usual OLED, and whether it is 240 pixels or so.
        self.is_full_size = width >= 100 and height >= 64
        self.is_large = min(width, height) >= 200
        self._size_the_lettering()
        self._place_the_game()
        if theme.is_colour:
            self._place_a_colour_list()
        else:
            self._place_a_one_bit_list()

    def _size_the_lettering(self) -> None:
        """These are heights. Each takes the largest font that is no higher."""
        if not self.theme.is_colour:
            self.label = 5
            self.figure = 7
            self.icon = 9
            self.line = 12
        elif self.is_large:
            is_wide = self.width > self.height
            self.label = 11 if is_wide else 9
            self.figure = 18 if is_wide else 14
            self.icon = 14
            self.line = 14
        else:
            self.label = 7
            self.figure = 11
            self.icon = 9
            self.line = 9
        # Capitals that tell the player what to press.
        self.prompt = 11 if self.is_large else self.label

    def _place_the_game(self) -> None:
        """`places` hold the score, a sign and the best score. A screen with none has an `edge`."""
        width = self.width
        height = self.height
        self.board_room = Box(0, 0, width, height)
        self.places: list[Box] = []
        self.cards_beside = width >= 128 and width - height > _LEAST_CARD_WIDTH
        # Between the lines of a card.
        self.card_gap = 3 if self.is_large else 2
        if self.cards_beside:
            card_width = _LEAST_CARD_WIDTH
            if self.theme.is_colour:
                card_width = max(card_width, min(width - height - 1, height // 3))
            margin = height // 24 if height >= 100 else 1
            self.board_room = Box(0, 0, width - card_width - 1, height)
            inset = 3 if self.is_large else 0
            place = Box(
                width - card_width + inset, margin, card_width - 2 * inset, height - 2 * margin
            )
            self.places = [place, place, place]
        elif min(width, height) >= 100:
            header = 32 if self.is_large else 24
            margin = 14 if self.is_large else 1
            third = (width - 2 * margin) // 3
            self.board_room = Box(0, header, width, height - header)
            self.places = [Box(margin + n * third, 1, third, header - 2) for n in range(3)]
            if self.theme.is_colour and not self.is_large:
                self.card_gap = 1
        # A low screen has room for the score and the best, or for a sign, but not for all.
        self.has_three_places = bool(self.places) and height >= 64

        # While there is a sign, the edge takes room from the board on the side that can spare it.
        thickness = self.label + 2
        if height >= 48:
            self.edge = Box(0, height - thickness, width, thickness)
            self.room_beside_edge = Box(0, 0, width, height - thickness - 1)
        else:
            self.edge = Box(width - thickness, 0, thickness, height)
            self.room_beside_edge = Box(0, 0, width - thickness - 1, height)

    def _place_a_one_bit_list(self) -> None:
        """On two-colour modules the top 16 rows are yellow, and they hold the heading."""
        self.margin = 4 if self.width >= 100 else 2
        has_small_heading = self.height < 48 or self.width < 100
        title_height = self.label if has_small_heading else self.line
        self.heading = Box(self.margin, 1, self.width - 2 * self.margin, title_height)
        self.row_height = 14 if self.height >= 100 else 12
        self.row_pitch = self.row_height
        self.row_corner = 1
        # From the side of a row to its text.
        self.row_padding = self.margin
        top = min(title_height + 4, self.height - 2 * self.row_pitch)
        self.rows = Box(0, top, self.width - self.margin, self.height - top)

    def _place_a_colour_list(self) -> None:
        self.margin = 16 if self.is_large else 6
        width = self.width - 2 * self.margin
        top = 40 if self.is_large else 21
        self.heading = Box(self.margin, (top - self.line) // 2, width, self.line)
        self.row_height = 32 if self.is_large else 18
        self.row_pitch = 38 if self.is_large else 21
        self.row_corner = 4 if self.is_large else 2
        self.row_padding = 10 if self.is_large else 4
        self.rows = Box(self.margin, top, width, self.height - top)


class Grid:
    """The cells of one size of board."""

    def __init__(self, layout: Layout, size: int, beside_edge: bool = False) -> None:
        room = layout.room_beside_edge if beside_edge else layout.board_room
        self.size = size
        if layout.theme.is_colour:
            self.pitch_x = min(room.width - 2, room.height) // size
            self.pitch_y = self.pitch_x
            self.gap = max(2, min(self.pitch_x // 13, 4))
        else:
            self.pitch_x = room.width // size
            self.pitch_y = room.height // size
            self.gap = 2 if self.pitch_y >= 20 else 1
        self.tile_width = self.pitch_x - self.gap
        self.tile_height = self.pitch_y - self.gap
        self.width = self.pitch_x * size - self.gap
        self.height = self.pitch_y * size - self.gap
        if layout.theme.is_colour:
            self.left = room.x + (room.width - self.width) // 2
            self.top = room.y + (room.height - self.height) // 2
        else:
            self.left = room.x + (room.width - self.width - self.gap) // 2
            self.top = room.y + (room.height - self.height - 1) // 2
            if layout.height == 64:
                # Lying low keeps all digits off the edge of a two-colour module's band.
                self.top = room.height - self.height - self.gap
        # Whether a tile has room for three of the smallest digits.
        self.readable = self.tile_width >= 15 and self.tile_height >= 7

    def centre(self, cell: int) -> tuple[int, int]:
        row, column = divmod(cell, self.size)
        x = self.left + column * self.pitch_x + self.tile_width // 2
        y = self.top + row * self.pitch_y + self.tile_height // 2
        return x, y
