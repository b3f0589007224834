"""Where things go on this screen, and how large they are, in pixels."""

from handheld.view import Box, Theme


class Layout:
    """All that a view may know of the screen. `layout_for`, in measure.py, fills it in."""

    theme: Theme
    width: int
    height: int
    is_colour: bool
    # Whether it is at least as large as the usual OLED, and whether it is 240 pixels or so.
    is_full_size: bool
    is_large: bool
    # Its column in the tables of measurements.
    screen_class: int

    # Heights of lettering: small capitals, capitals that say what to press, digits, icons, and
    # a line of a sentence. The pitch is from one such line to the next.
    label: int
    prompt: int
    figure: int
    icon: int
    line: int
    line_pitch: int

    # A page has a margin at each side, and a heading. `outline` is the thickness of the rule
    # under that, and of the frame round a notice.
    margin: int
    heading: Box
    outline: int

    # The room for a list; each row's height, and the pitch from one to the next; how much its
    # corners are rounded; and the padding from its side to its text.
    rows: Box
    row_height: int
    pitch: int
    corner: int
    padding: int

    # The game. The panel has rooms for the score, a sign and the best score, which are all one
    # if it is beside the board. A small screen has no panel, and shows a sign as a caption.
    board: Box
    panel: list[Box]
    panel_is_beside: bool
    caption: Box
    # Between the panel's lines.
    gap: int


class Grid:
    """The cells of one size of board."""

    def __init__(self, layout: Layout, size: int, caption: bool = False) -> None:
        """Fits a board of this size on the screen. With `caption`, it leaves room for one."""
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
        """The pixel in the middle of a cell."""
        row, column = divmod(cell, self.size)
        x = self.x + column * self.pitch_x + self.tile_width // 2
        y = self.y + row * self.pitch_y + self.tile_height // 2
        return x, y
