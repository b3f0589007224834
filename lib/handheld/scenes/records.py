"""The records: three pages side by side."""

from micropython import const

from engine.records import UNKNOWN
from handheld import memory
from handheld.common import Action
from handheld.scenes import BACK, Context, Outcome, Scene
from handheld.view import clock
from handheld.view.page import Page
from handheld.view.records import draw_games, draw_heading, draw_nothing, draw_totals

_GAMES = const(0)
_CHART = const(1)
_PAGES = const(3)


class RecordsPages(Scene):
    """The best games, the chart and the totals.

    Left and right turn the page, and up and down scroll. B, or left from the first page, leaves.
    """

    repeats = ("up", "down")

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._slot = context.session.slot
        self._records = self._slot.records()
        self._page = Page(context.layout)
        self.group = self._page.group
        self._page_index = _GAMES
        # The row at the top of the screen, and how many more lie below the screen.
        self._first = 0
        self._rows_below = 0

    def handle(self, action: Action) -> Outcome:
        name = action.name
        if name == "b" or (name == "left" and self._page_index == _GAMES):
            return BACK
        if name in ("left", "right", "a"):
            step = -1 if name == "left" else 1
            self._page_index = (self._page_index + step) % _PAGES
            self._first = 0
        elif name == "up" and self._first:
            self._first -= 1
        elif name == "down" and self._rows_below:
            self._first += 1
        else:
            return None
        self.enter()
        return None

    def enter(self) -> None:
        page = self._page
        records = self._records
        size = f"{self._slot.game.size}×{self._slot.game.size}"
        recent = len(records.recent_scores)
        titles = (
            f"Best games {size}|Best {size}",
            f"Last {recent} games|Last {recent}" if recent > 1 else "Last games|Last",
            f"Totals {size}|Totals",
        )
        page.clear()
        # The new page needs the gaps that the old one has left.
        memory.collect()
        draw_heading(page, titles[self._page_index], self._page_index, _PAGES)
        self._rows_below = 0
        totals = self._totals()
        if self._page_index == _GAMES and records.best_games:
            shown = draw_games(page, records.best_games, self._first)
            self._rows_below = len(records.best_games) - self._first - shown
        elif self._page_index == _CHART and recent:
            from handheld.view.chart import draw_chart

            draw_chart(page, records.recent_games(), records.top_ranks)
        elif self._page_index > _CHART and totals:
            self._rows_below = len(totals) - self._first - draw_totals(page, totals, self._first)
        else:
            draw_nothing(page)

    def _totals(self) -> list[tuple[str, int | str]]:
        """A label and a value for each total that is not zero."""
        slot = self._slot
        records = self._records
        numbers = [
            ("BEST", records.best),
            ("AIDED BEST|BEST*", records.aided_best),
            ("HIGHEST TILE|TILE", 1 << records.top_rank if records.top_rank else 0),
            ("GAMES", records.games),
            ("WINS", records.wins),
            ("AIDED WINS|WINS*", records.aided_wins),
        ]
        for deal, best in records.deal_bests:
            numbers.append((f"BEST IN DEAL {deal}|DEAL {deal}|D{deal}", best))
        totals: list[tuple[str, int | str]] = [total for total in numbers if total[1]]
        if records.fastest_win:
            seconds, moves = records.fastest_win
            totals.append(("FASTEST WIN|FASTEST|FAST", clock(seconds)))
            totals.append(("MOVES IN THAT WIN|ITS MOVES|IN", moves))
        if slot.moves not in (0, UNKNOWN):
            totals.append(("MOVES THIS GAME|MOVES NOW|MOVES", slot.moves))
            totals.append(("TIME THIS GAME|TIME", clock(slot.seconds)))
        return totals
