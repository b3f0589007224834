"""Where things go, from the size of the screen and of the board."""

PANEL_WIDTH = 31
CAPTION_HEIGHT = 8
# Two-colour modules are yellow above this row and blue from it down, with a gap between.
COLOUR_SPLIT = 16
_HEADER_HEIGHT = 24


class Layout:
    def __init__(self, width: int, height: int, size: int, captioned: bool = False) -> None:
        """With no panel, a caption takes its room from the bottom of the board."""
        self.width, self.height, self.size = width, height, size
        self.has_panel = width >= 128
        # On a square screen the panel lies above the board instead of beside it.
        self.header = _HEADER_HEIGHT if self.has_panel and height >= width else 0
        self.board_width = width - PANEL_WIDTH - 2 if self.has_panel and not self.header else width
        room = height - self.header - CAPTION_HEIGHT * captioned
        # Even pitches leave odd tiles, in which the odd-sized digits sit exactly centred.
        self.pitch_x = (self.board_width + 1) // size & ~1
        self.pitch_y = (room + 1) // size & ~1
        self.tile_width, self.tile_height = self.pitch_x - 1, self.pitch_y - 1
        self.left = (self.board_width + 1 - self.pitch_x * size) // 2
        self.top = self.header + (room + 1 - self.pitch_y * size) // 2
        if (width, height) == (128, 64):
            # The first row, or at least its digits, stays in the yellow band.
            self.top = 1 if self.pitch_y > COLOUR_SPLIT else COLOUR_SPLIT - self.pitch_y
        x, y = self.left + self.tile_width // 2, self.top + self.tile_height // 2
        self.centres = [
            (x + cell % size * self.pitch_x, y + cell // size * self.pitch_y)
            for cell in range(size * size)
        ]

    @property
    def readable(self) -> bool:
        """Whether three of the smallest digits fit inside a tile."""
        return self.tile_width >= 15 and self.tile_height >= 7
