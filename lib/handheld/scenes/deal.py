"""Numbered deals: the menu of them."""

import os

from engine.slot import LAST_DEAL
from handheld.scenes import HOME, Context, Outcome
from handheld.scenes.listing import Listing
from handheld.scenes.picker import Picker
from handheld.view import wordings
from handheld.view.rows import Row, item


class DealMenu(Listing):
    """A random deal, the last one played, or a number. Each opens the picker at that number."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, "Deal")

    def rows(self) -> list[Row]:
        slot = self.session.slot
        played = slot.past_records.deal_bests
        last = slot.deal or (played[0][0] if played else 0)
        random = int.from_bytes(os.urandom(3), "little") % LAST_DEAL + 1
        rows = [item("Random", ">", lambda: DealPicker(self.context, random))]
        if last:
            rows.append(item("Last played|Last", str(last), lambda: DealPicker(self.context, last)))
        rows.append(item("Pick a number|Number", ">", lambda: DealPicker(self.context, 1)))
        return rows


class DealPicker(Picker):
    """The choice of a deal's number. Its heading has the player's best in that deal."""

    def __init__(self, context: Context, number: int) -> None:
        super().__init__(context, number, LAST_DEAL)
        self._records = context.session.slot.records()

    def heading(self) -> str:
        best = self._records.best_of(self.number) if self.number else 0
        shorter = "|BEST ".join(wordings(best))
        return f"DEAL: YOUR BEST {best}|BEST {shorter}" if best else "DEAL"

    def start(self) -> Outcome:
        """Starts the deal, asking first if that would discard a game."""
        session = self.session
        number = self.number
        if not session.slot.begun:
            session.new_game(number)
            return HOME
        from handheld.scenes.question import Question

        text = f"Start deal {number}?|Deal {number}?"
        return Question(
            self.context, text, lambda: session.new_game(number), likely=session.slot.game.over
        )
