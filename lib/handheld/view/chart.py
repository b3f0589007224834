"""The records' chart of recent games."""

from engine.records import RECENT_GAMES, UNKNOWN
from handheld.view import CAPITALS, DIGITS, THIN, Box
from handheld.view.page import Page


def draw_chart(page: Page, games: list[tuple[int, int]], top_ranks: tuple[int, ...]) -> None:
    """A bar for each game's score, and how many games have reached each of the highest tiles."""
    layout = page.layout
    x, _, width, _ = layout.heading
    top = layout.rows.y + 1
    height = layout.height - top - 1
    if height < 26:
        # Too low for one above the other.
        _draw_bars(page, games, Box(x, top, 60, height))
        _draw_tiles_reached(page, top_ranks, Box(x + 61, top + 2, width - 58, 9))
        return
    tile_height = min(max(9, height // 5), 38)
    under = tile_height + layout.prompt + layout.gap + height // 24
    _draw_bars(page, games, Box(x, top, width, height - under - layout.gap - height // 32))
    _draw_tiles_reached(page, top_ranks, Box(x, top + height - under, width, tile_height))


def _draw_bars(page: Page, games: list[tuple[int, int]], room: Box) -> None:
    pitch = (room.width + 2) // RECENT_GAMES
    width = pitch - 2 if pitch > 5 else pitch - 1
    left = room.x + (room.width - pitch * RECENT_GAMES + pitch - width) // 2
    highest = max(1, max(score for score, _ in games))
    # A game that is still to be played is a dash.
    to_come = [(-1, UNKNOWN)] * (RECENT_GAMES - len(games))
    for index, (score, rank) in enumerate(games + to_come):
        height = 1 if score < 0 else 2 + score * (room.height - 2) // highest
        bar = Box(left + index * pitch, room.y + room.height - height, width, height)
        page.box(bar, page.theme.bar_palette(THIN if rank == UNKNOWN else rank), ground=True)


def _draw_tiles_reached(page: Page, top_ranks: tuple[int, ...], room: Box) -> None:
    """The tiles go in the room, and their counts under it. The first count is of all games."""
    layout = page.layout
    columns = 5 if room.width >= 119 else 4
    pitch = (room.width + 1) // columns
    width = min(pitch - 1, max(23, room.height))
    y = room.y + room.height + layout.gap
    lowest = max(THIN, len(top_ranks) - columns + 1)
    label_room = Box(room.x, room.y + (room.height - layout.prompt) // 2, pitch - 1, layout.prompt)
    page.write(CAPITALS, "ALL", label_room, colours=page.theme.label)
    for index, rank in enumerate([0] + list(range(lowest, len(top_ranks)))):
        x = room.x + index * pitch
        if rank:
            page.tile(Box(x + (pitch - 1 - width) // 2, room.y, width, room.height), rank)
        page.write(DIGITS, sum(top_ranks[rank:]), Box(x, y, pitch - 1, layout.prompt))
