"""Where things go, and how large they are, on each class of screen."""

from micropython import const

from handheld.view import Box, Theme

# The classes of screen, one-bit and then colour. A screen is in the last of its kind that fits it.
_WIDTHS = const((64, 72, 128, 128, 128, 128, 160, 240, 320, 240, 320))
_HEIGHTS = const((48, 40, 32, 64, 128, 128, 128, 135, 172, 240, 240))
_FIRST_COLOUR = const(5)


class Layout:
    def __init__(self, width: int, height: int, is_colour: bool) -> None:
        if is_colour:
            from handheld.view.colour import ColourTheme

            self.theme: Theme = ColourTheme()
            kinds = range(_FIRST_COLOUR, len(_WIDTHS))
        else:
            from handheld.view.one_bit import OneBitTheme

            self.theme = OneBitTheme()
            kinds = range(_FIRST_COLOUR)
        kind = kinds[0]
        for each in kinds:
            if width >= _WIDTHS[each] and height >= _HEIGHTS[each]:
                kind = each
        self.kind = kind
        self.width = width
        self.height = height
        self.is_colour = is_colour
        # Whether it is at least as large as the usual OLED, and whether it is 240 pixels or so.
        self.is_full_size = width >= 100 and height >= 64
        self.is_large = min(width, height) >= 200

        # fmt: off
        #                    One bit                Colour
        #                    64  72 128 128 128     128 160 240 320 240 320   wide
        #                    48  40  32  64 128     128 128 135 172 240 240   high
        # Heights of lettering. A prompt is capitals that say what to press, and a line a sentence.
        self.label =       (  5,  5,  5,  5,  5,      7,  7,  9, 11,  9, 11)[kind]
        self.prompt =      (  5,  5,  5,  5,  5,      7,  7,  9, 11, 11, 11)[kind]
        self.figure =      (  7,  7,  7,  7,  7,     11, 11, 14, 18, 14, 18)[kind]
        self.icon =        (  9,  9,  9,  9,  9,      9,  9,  9, 14, 14, 14)[kind]
        self.line =        ( 12, 12, 12, 12, 12,      9,  9, 11, 14, 14, 14)[kind]
        self.line_pitch =  ( 12, 12, 12, 12, 14,     15, 15, 18, 24, 24, 24)[kind]
        # A page. On two-colour modules the top 16 rows are yellow, and they hold the heading.
        self.margin =      (  2,  2,  4,  4,  4,      6,  6, 12, 20, 16, 16)[kind]
        heading_top =      (  1,  1,  1,  1,  1,      6,  6,  6,  8, 13, 13)[kind]
        heading_height =   (  5,  5,  5, 12, 12,      9,  9, 11, 14, 14, 14)[kind]
        self.outline =     (  1,  1,  1,  1,  1,      0,  0,  0,  0,  0,  0)[kind]
        # The rows of a list, and the padding from the side of each to its text.
        rows_left =        (  0,  0,  0,  0,  0,      6,  6, 12, 20, 16, 16)[kind]
        rows_top =         (  9,  9,  8, 16, 16,     21, 21, 23, 28, 40, 40)[kind]
        self.row_height =  ( 12, 12, 12, 12, 14,     18, 18, 19, 25, 32, 32)[kind]
        self.pitch =       ( 12, 12, 12, 12, 14,     21, 21, 22, 28, 38, 38)[kind]
        self.corner =      (  1,  1,  1,  1,  1,      2,  2,  2,  4,  4,  4)[kind]
        self.padding =     (  2,  2,  4,  4,  4,      4,  4,  8, 10, 10, 10)[kind]
        # The panel is beside the board, or above it, or missing. The gap is between its lines.
        panel_width =      (  0,  0, 31, 31,  0,      0, 33, 88,120,  0, 79)[kind]
        panel_height =     (  0,  0,  0,  0, 24,     24,  0,  0,  0, 36,  0)[kind]
        panel_left =       (  0,  0,  0,  0,  1,      1,  0, 10, 18, 14,  3)[kind]
        panel_right =      (  0,  0,  0,  0,  1,      1,  2, 10, 18, 14,  3)[kind]
        panel_top =        (  0,  0,  1,  1,  1,      1,  5,  6, 10,  5, 10)[kind]
        self.gap =         (  2,  2,  2,  2,  2,      1,  2,  3,  3,  3,  3)[kind]
        # fmt: on

        self.heading = Box(self.margin, heading_top, width - 2 * self.margin, heading_height)
        self.rows = Box(rows_left, rows_top, width - rows_left - self.margin, height - rows_top)
        # The panel's rooms for the score, a sign and the best score. Beside the board they are one.
        self.panel: list[Box] = []
        self.beside = panel_width > 0
        self.board = Box(0, panel_height, width, height - panel_height)
        if self.beside:
            self.board = Box(0, 0, width - panel_width - 1, height)
            x = width - panel_width + panel_left
            inner = panel_width - panel_left - panel_right
            self.panel = [Box(x, panel_top, inner, height - 2 * panel_top)] * 3
        elif panel_height:
            third = (width - panel_left - panel_right) // 3
            inner = panel_height - 2 * panel_top
            for index in range(3):
                self.panel.append(Box(panel_left + index * third, panel_top, third, inner))
        # With no panel, a sign is a caption. It takes room from the board on the longer side.
        thickness = self.label + 2
        if height >= 48:
            self.caption = Box(0, height - thickness, width, thickness)
        else:
            self.caption = Box(width - thickness, 0, thickness, height)


class Grid:
    """The cells of one size of board."""

    def __init__(self, layout: Layout, size: int, caption: bool = False) -> None:
        """With `caption`, it leaves room for one."""
        x, y, width, height = layout.board
        if caption and layout.caption.y:
            height = layout.caption.y - 1
        elif caption:
            width = layout.caption.x - 1
        self.size = size
        if layout.is_colour:
            self.pitch_x = min(width - 2, height) // size
            self.pitch_y = self.pitch_x
            self.gap = max(2, min(self.pitch_x // 13, 4))
        else:
            self.pitch_x = width // size
            self.pitch_y = height // size
            self.gap = 2 if self.pitch_y >= 20 else 1
        self.tile_width = self.pitch_x - self.gap
        self.tile_height = self.pitch_y - self.gap
        self.width = self.pitch_x * size - self.gap
        self.height = self.pitch_y * size - self.gap
        self.x = x + (width - self.width) // 2
        self.y = y + (height - self.height) // 2
        if not layout.is_colour:
            # Where a pixel is left over, it goes between the board and the panel.
            self.x = x + (width - self.width - self.gap) // 2
            self.y = y + (height - self.height - 1) // 2
        if layout.height == 64:
            # Lying low keeps all digits off the edge of a two-colour module's band.
            self.y = height - self.height - self.gap
        # Whether a tile has room for three of the smallest digits.
        self.readable = self.tile_width >= 15 and self.tile_height >= 7

    def centre(self, cell: int) -> tuple[int, int]:
        row, column = divmod(cell, self.size)
        x = self.x + column * self.pitch_x + self.tile_width // 2
        y = self.y + row * self.pitch_y + self.tile_height // 2
        return x, y
