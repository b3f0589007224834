"""The menu of numbered deals: a random one, the last one played, or any."""

from __future__ import annotations

import os

from micropython import const

from engine.slot import LAST_DEAL
from handheld.scenes import Context, Scene
from handheld.scenes.listing import Listing
from handheld.view.rows import Row, item

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    pass


class DealMenu(Listing):
    """Each row is a number for the picker to start from."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, "Deal")

    def rows(self) -> list[Row]:
        slot = self.context.session.slot
        played = slot.earlier.deal_bests
        last = slot.deal or (played[0][0] if played else 0)
        rows = [item("Random", ">", lambda: self._open(_random_deal()))]
        if last:
            rows.append(item("Last played|Last", str(last), lambda: self._open(last)))
        rows.append(item("Pick a number|Number", ">", lambda: self._open(1)))
        return rows

    def _open(self, number: int) -> Scene:
        from handheld.scenes.picker import DealPicker

        return DealPicker(self.context, number)


def _random_deal() -> int:
    return int.from_bytes(os.urandom(3), "little") % LAST_DEAL + 1
