"""Pages that are only read: the records and the help."""

from __future__ import annotations

from engine.preferences import HAS_AB
from engine.rules import winning_rank
from engine.session import Session
from engine.slot import Slot
from handheld.scenes.listing import Listing
from handheld.view.text import wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from handheld.scenes.listing import Row


class Records(Listing):
    def __init__(self, screen_size: tuple[int, int], slot: Slot) -> None:
        self._slot = slot
        super().__init__(screen_size)

    def heading(self) -> tuple[str, str]:
        size = self._slot.game.size
        return f"Records {size}x{size}", ""

    def rows(self) -> list[Row]:
        slot = self._slot
        rows: list[Row] = []
        for name, short_name, value in (
            ("Best", "Best", slot.best),
            ("Aided best", "Aided", slot.aided_best),
            ("Highest tile", "Tile", 1 << slot.top_rank if slot.top_rank else 0),
            ("Games", "Games", slot.games),
            ("Wins", "Wins", slot.wins),
        ):
            text = name if self.wide else short_name
            if len(text) + len(str(value)) >= self.columns:
                rows.append((text, "", None))
                text = ""
            rows.append((text, str(value), None))
        return rows


class Help(Listing):
    def __init__(self, screen_size: tuple[int, int], session: Session) -> None:
        self._session = session
        super().__init__(screen_size)

    def heading(self) -> tuple[str, str]:
        return "Help", ""

    def rows(self) -> list[Row]:
        goal = 1 << winning_rank(self._session.slot.game.size)
        lines = ["D-pad: move", "A: undo", "B: menu", "Hold B: hint"]
        if not self._session.preferences[HAS_AB]:
            lines.insert(1, "Hold D-pad: menu")
        lines += [f"Join equal tiles to make {goal}.", "Switch off any time: moves are saved."]
        return [(part, "", None) for line in lines for part in wrap(line, self.columns)]
