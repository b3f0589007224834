"""The chart of recent games, in the records."""

from __future__ import annotations

from micropython import const

from engine.records import RECENT_GAMES, UNKNOWN
from handheld.view.layout import Box
from handheld.view.page import Page
from handheld.view.theme import DIGITS, THIN

_TILES_UNDER_THE_CHART = const(4)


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
    under = tile_height + layout.prompt + layout.card_gap + height // 24
    _draw_bars(page, games, Box(x, top, width, height - under - layout.card_gap - height // 32))
    _draw_tiles_reached(page, top_ranks, Box(x, top + height - under, width, tile_height))


def _draw_bars(page: Page, games: list[tuple[int, int]], room: Box) -> None:
    theme = page.theme
    pitch = (room.width + 2) // RECENT_GAMES
    width = pitch - 2 if pitch > 5 else pitch - 1
    left = room.x + (room.width - pitch * RECENT_GAMES + pitch - width) // 2
    highest = max(1, max(score for score, _ in games))
    # A game that is still to be played is a dash.
    to_come = [(-1, UNKNOWN)] * (RECENT_GAMES - len(games))
    for index, (score, rank) in enumerate(games + to_come):
        height = 1 if score < 0 else 2 + score * (room.height - 2) // highest
        colours = theme.on_accent
        if theme.is_colour:
            colours = theme.tile_palette(THIN if rank == UNKNOWN else rank)
        page.bar(Box(left + index * pitch, room.y + room.height - height, width, height), colours)


def _draw_tiles_reached(page: Page, top_ranks: tuple[int, ...], room: Box) -> None:
    """The tiles go in the room, and their counts under it."""
    layout = page.layout
    pitch = (room.width + 1) // _TILES_UNDER_THE_CHART
    width = min(pitch - 1, max(23, room.height))
    y = room.y + room.height + layout.card_gap
    lowest = max(THIN, len(top_ranks) - _TILES_UNDER_THE_CHART)
    for index, rank in enumerate(range(lowest, len(top_ranks))):
        x = room.x + index * pitch
        page.tile(Box(x + (pitch - 1 - width) // 2, room.y, width, room.height), rank, 1 << rank)
        page.write(DIGITS, sum(top_ranks[rank:]), Box(x, y, pitch - 1, layout.prompt))
