"""Asks before something is discarded. Yes takes A or a long hold, which no run of taps can give."""

from __future__ import annotations

from handheld.base import Action
from handheld.scenes import HOME
from handheld.scenes.listing import Listing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from handheld.scenes import Outcome
    from handheld.scenes.listing import Row

_NO, _YES = range(2)


class Confirm(Listing):
    wraps = False

    def __init__(
        self,
        screen_size: tuple[int, int],
        question: str,
        discard: Callable[[], None],
        likely: bool = False,
    ) -> None:
        self._question, self._discard = question, discard
        super().__init__(screen_size, _YES if likely else _NO)

    def heading(self) -> tuple[str, str]:
        return self._question, ""

    def rows(self) -> list[Row]:
        return [
            ("No", "", lambda: HOME),
            ("Yes", "hold right" if self.wide else "hold>", self._agree),
        ]

    def handle(self, action: Action) -> Outcome:
        if action.name == "right" and self.selected == _YES:
            return self._agree() if action.held else None
        return super().handle(action)

    def _agree(self) -> Outcome:
        self._discard()
        return HOME
