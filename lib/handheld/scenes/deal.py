"""Numbered deals: the menu of them."""

import os

from engine.slot import LAST_DEAL
from handheld.scenes import Context, Link, link
from handheld.scenes.listing import Listing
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
        rows = [item("Random", ">", lambda: _picker_at(random))]
        if last:
            rows.append(item("Last played|Last", str(last), lambda: _picker_at(last)))
        rows.append(item("Pick a number|Number", ">", lambda: _picker_at(1)))
        return rows


def _picker_at(number: int) -> Link:
    return link("picker", "DealPicker", number)
