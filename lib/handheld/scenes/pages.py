"""Pages that are only read: the records and the help."""

from __future__ import annotations

from engine.rules import winning_rank
from engine.slot import Slot
from handheld.scenes.listing import Listing
from handheld.scenes.welcome import controls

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
        return rows + self.prose(["Aided: after an undo or a hint."])


class Help(Listing):
    def __init__(self, screen_size: tuple[int, int], slot: Slot, buttons: list[str]) -> None:
        self._slot, self._buttons = slot, buttons
        super().__init__(screen_size)

    def heading(self) -> tuple[str, str]:
        return "Help", ""

    def rows(self) -> list[Row]:
        goal = 1 << winning_rank(self._slot.game.size)
        advice = [f"Join equal tiles to make {goal}.", "Switch off any time: moves are saved."]
        return self.prose(controls(self._buttons) + advice)
