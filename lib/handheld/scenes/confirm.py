"""Asks before something is discarded."""

from __future__ import annotations

from handheld.scenes import HOME
from handheld.scenes.listing import Listing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from handheld.scenes import Outcome
    from handheld.scenes.listing import Row


class Confirm(Listing):
    def __init__(
        self, screen_size: tuple[int, int], question: str, discard: Callable[[], None]
    ) -> None:
        self._question, self._discard = question, discard
        super().__init__(screen_size)

    def heading(self) -> tuple[str, str]:
        return self._question, ""

    def rows(self) -> list[Row]:
        return [("No", "", lambda: HOME), ("Yes", "", self._agree)]

    def _agree(self) -> Outcome:
        self._discard()
        return HOME
