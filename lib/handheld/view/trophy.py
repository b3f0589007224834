"""The pictures of a win: its sparks, and then the winning number."""

from displayio import Group, TileGrid
from micropython import const

from engine.records import UNKNOWN
from handheld.view import CAPITALS, CUP, DIGITS, ICONS, SPARK, Box, capitals, clock, digits, icon
from handheld.view.board import POP, REST, BoardView
from handheld.view.layout import Grid, Layout
from handheld.view.motion import Motion
from handheld.view.page import Page
from handheld.view.panel import Sign
from handheld.view.sentences import room_over
from handheld.view.stage import Stage

_BURSTS = const(3)
_BURST_MS = const(330)
_RAYS = const(((-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)))
_PLAY_ON = const("SLIDE TO PLAY ON|PLAY ON")


def show_trophy(stage: Stage, rank: int) -> None:
    """Shows the winning number large over the board, with the moves and the time it took."""
    layout = stage.layout
    slot = stage.slot
    sign = Sign("WIN", [] if layout.is_colour else [icon(CUP), capitals("YOU"), capitals("WIN")])
    details = ""
    if slot.moves != UNKNOWN:
        is_record = slot.past_records.fastest_win == (slot.seconds, slot.moves)
        time = clock(slot.seconds)
        details = f"{slot.moves} MOVES {time}|{slot.moves} IN {time}|{time}"
        sign.top = [capitals("MOVES"), digits(slot.moves)]
        label = "TIME*" if slot.aided else "TIME"
        sign.bottom = [capitals("RECORD" if is_record else label), digits(time)]
        if not layout.is_full_size:
            sign.middle = sign.top
    stage.follow(slot, sign)
    if layout.is_colour:
        # The marks go, and the tiles fade. The next drawing of the game builds a new board.
        stage.board.group[0] = Group()
        for cell, sprite in stage.board.sprites.items():
            faded = layout.theme.faded_palette(slot.game.cells[cell])  # type: ignore[attr-defined]
            sprite.pixel_shader = faded
        stage.board_shape = None
        stage.cover(_large_tile(layout, stage.grid, rank))
    else:
        stage.cover(_large_number(layout, stage.grid, rank, details))


def _large_number(layout: Layout, grid: Grid, rank: int, details: str) -> Group:
    """The winning number, on a box as wide as the board. With no panel, it has the details too."""
    theme = layout.theme
    page = Page(layout)
    room = room_over(layout, grid, 29)
    page.box(room, theme.text, ground=True)
    page.box(room, theme.accent, 3)
    lines = [_PLAY_ON] if layout.panel else [details, _PLAY_ON]
    x = room.x + 2
    y = room.y + (room.height - 18 - 7 * len(lines)) // 2
    page.write(DIGITS, 1 << rank, Box(x, y, room.width - 3, 18), colours=theme.on_accent)
    for index, line in enumerate(lines):
        line_room = Box(x, y + 21 + 7 * index, room.width - 3, 5)
        page.write(CAPITALS, line, line_room, colours=theme.on_accent)
    return page.group


def _large_tile(layout: Layout, grid: Grid, rank: int) -> Group:
    """The winning tile, very large, to lie over a faded board."""
    page = Page(layout)
    side = grid.width * 59 // 100
    band = (grid.height - side) // 2
    title = layout.line * 4 // 3
    page.write(CAPITALS, "YOU WIN", Box(grid.x, grid.y + (band - title) // 2, grid.width, title))
    room = Box(grid.x + (grid.width - side) // 2, grid.y + band, side, side)
    colours = layout.theme.tile_palette(rank)
    page.box(room, colours, side // 20, ground=True)
    inset = side // 12
    page.write(
        DIGITS, 1 << rank, Box(room.x + inset, room.y, side - 2 * inset, side), colours=colours
    )
    y = grid.y + band + side + (band - layout.prompt) // 2
    page.write(CAPITALS, _PLAY_ON, Box(grid.x, y, grid.width, layout.prompt))
    return page.group


class Cheer(Motion):
    """A win's animation: the winning tile has the board to itself, throbs, and throws sparks."""

    def __init__(self, board: BoardView, layout: Layout, cell: int, rank: int) -> None:
        super().__init__(board, [])
        self._cell = cell
        self._cells = [0] * board.grid.size**2
        self._cells[cell] = rank
        theme = layout.theme
        spark = theme.lettering(ICONS, SPARK, layout.width, layout.figure, theme.accent).bitmap
        self._spark_size = spark.width
        self._group = Group()
        for _ in _RAYS:
            self._group.append(TileGrid(spark, pixel_shader=theme.accent))
        board.group.append(self._group)

    def update(self) -> bool:
        burst, age = divmod(self.elapsed(), _BURST_MS)
        self.board.show(self._cells, {self._cell: POP if age < _BURST_MS // 2 else REST})
        grid = self.board.grid
        x, y = grid.centre(self._cell)
        size = self._spark_size
        reach = size - 1 + age * grid.pitch_y // _BURST_MS
        for spark, (across, down) in zip(self._group, _RAYS):
            spark.x = x - size // 2 + across * (grid.pitch_x // 2 + reach)
            spark.y = y - size // 2 + down * (grid.pitch_y // 2 + reach)
            # They stay on the board, clear of the score.
            spark.hidden = spark.y < grid.y or not 0 <= spark.x - grid.x <= grid.width - size
        return burst < _BURSTS

    def land(self) -> None:
        self.board.group.remove(self._group)
