"""The pages of records, which are only read."""

from __future__ import annotations

from bitmaptools import fill_region
from displayio import Bitmap
from micropython import const

from engine.records import RECENT_GAMES, UNKNOWN, Result, is_aided
from engine.rules import winning_rank
from handheld.scenes import Context
from handheld.scenes.listing import Listing
from handheld.view.art import fit_number
from handheld.view.rows import Row, fact

_PLACES = ("1ST", "2ND", "3RD", "4TH", "5TH")
_TILES_BELOW_A_WIN = const(3)
# Room for six digits. A longer tile is shortened.
_TILE_WIDTH = const(30)


class RecordsPage(Listing):
    def __init__(self, context: Context) -> None:
        self._slot = context.session.slot
        size = self._slot.game.size
        super().__init__(context, f"Records {size}x{size}|Records")

    def rows(self) -> list[Row]:
        slot, records = self._slot, self._slot.records()
        rows = [fact("BEST", records.best), fact("AIDED BEST*|BEST*", records.aided_best)]
        for place, result in zip(_PLACES, records.best_games):
            rows += _game_rows(place, result)
        rows += [fact(f"BEST IN DEAL {deal}|D{deal}", best) for deal, best in records.deal_bests]
        aided_wins: int | str = records.aided_wins
        if records.has_unsorted_wins:
            aided_wins = f"{aided_wins}+" if aided_wins else "?"
        return rows + [
            fact("THIS GAME|NOW", slot.game.score),
            fact("  MOVES PLAYED| MOVES", _known(slot.moves)),
            fact("  TIME| TIME", _clock(slot.seconds)),
            fact("HIGHEST TILE|TILE", 1 << records.top_rank if records.top_rank else 0),
            fact("GAMES", records.games),
            fact("WINS", records.wins),
            fact("AIDED WINS*|WINS*", aided_wins),
            fact("* AFTER UNDO OR HINT|* UNDO/HINT"),
        ]


class ProgressPage(Listing):
    def __init__(self, context: Context) -> None:
        self._size = context.session.slot.game.size
        self._records = context.session.slot.records()
        super().__init__(context, f"Progress {self._size}x{self._size}|Progress")

    def rows(self) -> list[Row]:
        scores, top_ranks = self._records.recent_scores, self._records.top_ranks
        if not scores:
            return [fact("NO GAMES YET|NO GAMES")]
        count, bands = len(scores), self.context.layout.row_count // 2 + 1
        rows = [Row(_draw_chart, scores, (band, bands), None) for band in range(bands)]
        rows.append(fact(f"TOP OF LAST {count}|TOP", max(scores)))
        rows.append(fact("GAMES COUNTED|GAMES", sum(top_ranks)))
        goal = winning_rank(self._size)
        for rank in range(goal - _TILES_BELOW_A_WIN, max(len(top_ranks), goal + 1)):
            tile = fit_number(1 << rank, (), _TILE_WIDTH)[1]
            rows.append(fact(f"  REACHED {tile}| {tile}", sum(top_ranks[rank:])))
        return rows


def _draw_chart(row: Row, bitmap: Bitmap, margin: int) -> None:
    """One row's share of a chart that is several rows high, with a bar for each score."""
    scores, (band, bands) = row.text, row.value
    pitch = (bitmap.width - margin) // RECENT_GAMES
    height, floor = bands * bitmap.height - 3, (bands - band) * bitmap.height - 1
    for game in range(RECENT_GAMES):
        # A game that is still to be played is a dash.
        share = scores[game] * (height - 2) // max(1, *scores) + 2 if game < len(scores) else 1
        left, top, bottom = margin + game * pitch, max(0, floor - share), min(floor, bitmap.height)
        if top < bottom:
            fill_region(bitmap, left, top, left + pitch - 1 - (pitch > 4), bottom, 1)


def _game_rows(place: str, result: Result) -> list[Row]:
    star, rank = "*" * is_aided(result), result.top_rank
    rows = [
        fact(f"{place} BEST GAME{star}|{place}{star}", result.score),
        fact("  HIGHEST TILE| TILE", "?" if rank == UNKNOWN else 1 << rank),
        fact("  MOVES PLAYED| MOVES", _known(result.moves)),
    ]
    if result.deal:
        rows.append(fact("  DEAL| DEAL", result.deal))
    if star and result.unaided_score:
        rows.append(fact("  UNAIDED SCORE| OWN", result.unaided_score))
    return rows


def _known(count: int) -> int | str:
    return "?" if count == UNKNOWN else count


def _clock(seconds: int) -> str:
    if seconds == UNKNOWN:
        return "?"
    minutes = seconds // 60
    if minutes >= 600:
        return f"{minutes // 60} H"
    start = f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else str(minutes)
    return f"{start}:{seconds % 60:02}"
