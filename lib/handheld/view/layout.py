"""Where things go, from the size of the screen and of the board."""

PANEL_WIDTH = 31


class Layout:
    def __init__(self, width: int, height: int, size: int) -> None:
        self.width, self.height, self.size = width, height, size
        self.has_panel = width >= 128
        room = width - PANEL_WIDTH - 2 if self.has_panel else width
        # Even pitches leave odd tiles, in which the odd-sized digits sit exactly centred.
        pitch_x = (room + 1) // size & ~1
        pitch_y = (height + 1) // size & ~1
        self.tile_width, self.tile_height = pitch_x - 1, pitch_y - 1
        left = (room + 1 - pitch_x * size) // 2 + self.tile_width // 2
        top = (height + 1 - pitch_y * size) // 2 + self.tile_height // 2
        self.centres = [
            (left + cell % size * pitch_x, top + cell // size * pitch_y)
            for cell in range(size * size)
        ]

    @property
    def readable(self) -> bool:
        """Whether four of the smallest digits fit inside a tile."""
        return self.tile_width >= 17 and self.tile_height >= 9
