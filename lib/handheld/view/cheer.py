"""The celebration of a win."""

from __future__ import annotations

from displayio import Group, TileGrid

from handheld.view.art import PALETTE, picture
from handheld.view.board import BoardView
from handheld.view.motion import Motion
from handheld.view.tiles import POP, REST

_BURSTS, _BURST_MS = 3, 330
_RAYS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
_SPARK = """
.......
...#...
...#...
.#####.
...#...
...#...
.......
"""


class Cheer(Motion):
    """The winning tile has the board to itself. It throbs, and throws sparks."""

    def __init__(self, board: BoardView, cells: list[int], cell: int) -> None:
        super().__init__(board, [])
        self._cell = cell
        self._cells = [rank * (each == cell) for each, rank in enumerate(cells)]
        self._sparks = Group()
        spark = picture(_SPARK)
        for _ in _RAYS:
            self._sparks.append(TileGrid(spark, pixel_shader=PALETTE))
        board.group.append(self._sparks)

    def update(self) -> bool:
        burst, age = divmod(self.elapsed(), _BURST_MS)
        self.board.show(self._cells, {self._cell: POP if age < _BURST_MS // 2 else REST})
        layout = self.board.layout
        x, y = layout.centres[self._cell]
        reach = 4 + age * layout.pitch_y // _BURST_MS
        for spark, (dx, dy) in zip(self._sparks, _RAYS):
            spark.x = x - 3 + dx * (layout.pitch_x // 2 + reach)
            spark.y = y - 3 + dy * (layout.pitch_y // 2 + reach)
            spark.hidden = spark.x > layout.board_width - 7 or 0 < layout.header > spark.y
        return burst < _BURSTS

    def land(self) -> None:
        self.board.group.remove(self._sparks)
