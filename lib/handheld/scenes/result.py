"""How a lost game went, and what to do next."""

from engine.records import UNKNOWN, Result, is_aided
from engine.slot import Slot
from handheld.common import Action
from handheld.scenes import Context, link
from handheld.scenes.careful import CarefulListing
from handheld.view.rows import Row, RowsView, item
from handheld.view.summary import Summary, draw_summary


class GameResult(CarefulListing):
    """The score and its place in the records, over New game, Review, Undo and Menu.

    New game asks no question, because undo brings the lost game back.
    """

    def __init__(self, context: Context) -> None:
        super().__init__(context, "")
        session = context.session
        self.choices = {0: session.new_game}
        if session.slot.deal:
            self.choices = {0: lambda: session.new_game(session.slot.deal), 1: session.new_game}

    def advice(self) -> str:
        if self.context.has("a") and not self.was_right_pressed:
            return ""
        return super().advice()

    def lay_out(self) -> RowsView:
        room = draw_summary(self.page, _summary_of(self.session.slot))
        return RowsView(self.page, room, centre=self.page.layout.is_colour)

    def rows(self) -> list[Row]:
        session = self.session
        rows = []
        if session.slot.deal:
            rows.append(self.careful_row(0, "Play deal again|Deal again|Again|Redo"))
        rows.append(self.careful_row(len(rows), "New game|New"))
        if session.slot.history:
            rows.append(item("Review", ">", lambda: link("review", "Review")))
            if session.preferences["aids"]:
                rows.append(item("Undo", "", lambda: Action("a")))
        rows.append(item("Menu", ">", lambda: link("menu", "MainMenu")))
        return rows


def _summary_of(slot: Slot) -> Summary:
    details = ""
    if slot.moves != UNKNOWN:
        minutes = max(1, (slot.seconds + 30) // 60)
        moves = slot.moves
        details = f"{moves} MOVES  {minutes} MIN|{moves} IN {minutes} MIN|{moves} MOVES"
    result = slot.result()
    if not result:
        # The records have been cleared since it was lost.
        return Summary(slot.game.score, max(slot.game.cells), "GAME OVER", details, slot.deal)
    return Summary(result.score, result.top_rank, _verdict(slot, result), details, slot.deal)


def _verdict(slot: Slot, result: Result) -> str:
    """Its place among the best games, or failing that among the recent ones."""
    if is_aided(result):
        star = "*"
    elif result.score > slot.past_records.best_of(slot.deal):
        return "NEW BEST"
    else:
        star = ""
    records = slot.records()
    if result in records.best_games:
        place = _ordinal(records.best_games.index(result) + 1)
        return f"{place} PLACE{star}|{place}{star}"
    scores = records.recent_scores
    place = _ordinal(1 + len([score for score in scores if score > result.score]))
    return f"{place} OF LAST {len(scores)}|{place} OF {len(scores)}"


def _ordinal(place: int) -> str:
    return {1: "1ST", 2: "2ND", 3: "3RD"}.get(place, f"{place}TH")
