"""The pages of the records: the best games, and the totals."""

from micropython import const

from engine.records import BEST_GAMES, UNKNOWN, Result, is_aided
from handheld.view import CAPITALS, DIGITS, Box
from handheld.view.page import LEFT, RIGHT, Page

_TOTALS_ON_A_PAGE = const(8)
# In a lower row, the highest tile is only a number.
_PITCH_FOR_A_TILE = const(17)


def draw_heading(page: Page, title: str, index: int, count: int) -> None:
    """Draws the title, and a dot for each page, of which this one's stands out."""
    layout = page.layout
    theme = page.theme
    side = layout.label * 2 // 3 if layout.is_colour else layout.label
    other = side if layout.is_colour else 1
    pitch = layout.label + 2 if layout.width >= 100 else layout.label
    left = layout.heading.x + layout.heading.width - count * pitch + pitch - side
    top = layout.heading.y + (layout.heading.height - side + 1) // 2
    page.heading(title, taken=count * pitch + 1)
    for each in range(count):
        size, colours = (side, theme.text) if each == index else (other, theme.label)
        inset = (side - size) // 2
        page.box(Box(left + each * pitch + inset, top + inset, size, size), colours, size // 4)


def draw_nothing(page: Page) -> None:
    layout = page.layout
    room = Box(0, (layout.rows.y + layout.height - layout.prompt) // 2, layout.width, layout.prompt)
    page.write(CAPITALS, "NO GAMES YET", room, colours=page.theme.label)


def draw_games(page: Page, games: tuple[Result, ...], first: int) -> int:
    """Draws as many of the best games as fit, from the `first`. Returns how many that is."""
    layout = page.layout
    theme = page.theme
    rooms = _row_rooms(page, BEST_GAMES, first, len(games))
    has_remarks = layout.width >= 100
    width = layout.heading.width
    score_width = width * (35 if has_remarks else 64) // 100
    tile_width = width // 4 if has_remarks else width - score_width - 2
    # The tiles come first, because they need the largest gaps in the heap.
    for game, (x, y, _, height) in zip(games[first:], rooms):
        if game.top_rank != UNKNOWN:
            _draw_top_tile(page, game.top_rank, Box(x + width - tile_width, y, tile_width, height))
    for place, (x, y, _, height) in enumerate(rooms, first):
        game = games[place]
        label_y = y + (height - layout.label) // 2
        number = str(place + 1)
        if is_aided(game) and not has_remarks:
            number += "*"
        taken = page.write(
            CAPITALS, number, Box(x, label_y, width, layout.label), LEFT, theme.label
        )
        figure_y = y + (height - layout.figure) // 2
        score_room = Box(x + taken + 2, figure_y, score_width - taken - 2, layout.figure)
        page.write(DIGITS, game.score, score_room, RIGHT)
        if has_remarks and (game.deal or is_aided(game)):
            remark_width = width - score_width - tile_width - 8
            remark_room = Box(x + score_width + 7, label_y, remark_width, layout.label)
            page.write(CAPITALS, _remark_on(game), remark_room, LEFT, theme.label)
    return len(rooms)


def draw_totals(page: Page, totals: list[tuple[str, int | str]], first: int) -> int:
    """Draws as many labels and values as fit, from the `first`. Returns how many that is."""
    layout = page.layout
    rooms = _row_rooms(page, _TOTALS_ON_A_PAGE, first, len(totals))
    # Room for the shortest wording of any label.
    reserved = 6 * layout.prompt - 2
    for (label, value), (x, y, width, height) in zip(totals[first:], rooms):
        size = layout.figure
        value_room = Box(x + reserved, y + (height - size) // 2, width - reserved, size)
        taken = page.write(DIGITS, value, value_room, RIGHT)
        label_room = Box(x, y + (height - layout.prompt) // 2, width - taken - 3, layout.prompt)
        page.write(CAPITALS, label, label_room, LEFT, page.theme.label)
    return len(rooms)


def _row_rooms(page: Page, wanted: int, first: int, count: int) -> list[Box]:
    """The room for each row from the `first` on. They are spaced for `wanted` on the screen."""
    layout = page.layout
    top = layout.rows.y + 1
    height = layout.height - top - 1
    pitch = max(layout.figure * 4 // 3, height // wanted)
    shown = min(height // pitch, count - first)
    page.scroll_bar(Box(0, top, layout.width, height), first, shown, count)
    return [
        Box(layout.heading.x, top + row * pitch, layout.heading.width, pitch)
        for row in range(shown)
    ]


def _remark_on(game: Result) -> str:
    """What marks an aided game or a deal."""
    if not game.deal:
        return "AIDED"
    star = "*" if is_aided(game) else ""
    return f"DEAL {game.deal}{star}|D{game.deal}{star}"


def _draw_top_tile(page: Page, rank: int, room: Box) -> None:
    x, y, width, height = room
    tile = 1 << rank
    if height >= _PITCH_FOR_A_TILE:
        gap = height // 7
        page.tile(Box(x, y + gap // 2, width, height - gap), rank)
    else:
        # Too narrow for the bold digits, which are the score's.
        narrow = min(width, 5 * len(str(tile)) - 1)
        page.write(DIGITS, tile, Box(x + width - narrow, y + 1, narrow, height - 2), RIGHT)
