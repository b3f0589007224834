"""Scenes that scroll through rows under a heading, and the question that is one of them."""

from __future__ import annotations

from micropython import const

from handheld.base import HOLD_MS, Action
from handheld.scenes import BACK, HOME, Context, Scene
from handheld.view.rows import Row, RowsView, filling, item

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from handheld.scenes import Outcome

_NO = const(0)
_YES = const(1)


class Listing(Scene):
    """Up and down move, A or right chooses, B or left goes back. A subclass gives the rows."""

    repeats = ("up", "down")
    # Whether a tap on down leads from the last row to the first.
    wraps = True

    def __init__(self, context: Context, title: str, number: int | None = None) -> None:
        super().__init__(context)
        self._view = RowsView(context.layout, title, number)
        self.group = self._view.group
        self.selected = 0
        # The row at the top of the screen.
        self._first = 0
        self._rows: list[Row] = []

    def rows(self) -> list[Row]:
        """Asked again after each choice, so that a changed value shows."""
        raise NotImplementedError

    @property
    def chosen_text(self) -> str:
        text: str = self._rows[self.selected].text
        return text

    def enter(self) -> None:
        """Rows come and go, so the selection follows its text and not its place."""
        rows = self.rows()
        texts = [row.text for row in rows]
        if self._rows and self.chosen_text in texts:
            self.selected = texts.index(self.chosen_text)
        self.selected = min(self.selected, len(rows) - 1)
        self._rows = rows
        self._stale = True

    def handle(self, action: Action) -> Outcome:
        name, choose = action.name, self._rows[self.selected].choose
        if action.held and name != "b":
            return None
        if name in ("up", "down"):
            self._scroll(1 if name == "down" else -1, self.wraps and not action.repeated)
            return None
        if name in ("b", "left") or not choose:
            return BACK
        outcome: Outcome = choose()
        self.enter()
        return outcome

    def update(self) -> Outcome:
        if self._stale:
            self._scroll(0)
            self._stale = False
            selected = self.selected if self._rows[0].choose else None
            self._view.show(self._rows, self._first, selected)
        return None

    def _scroll(self, step: int, wrap: bool = False) -> None:
        """A menu moves its selection, and a page that is only read moves as a whole."""
        count, visible = len(self._rows), self.context.layout.row_count
        self._stale = True
        if self._rows[0].choose:
            if wrap or 0 <= self.selected + step < count:
                self.selected = (self.selected + step) % count
            self._first = min(max(self._first, self.selected - visible + 1), self.selected)
        else:
            self._first += step
        self._first = max(0, min(self._first, count - visible))


class Question(Listing):
    """Asks before something is discarded. Yes takes A or a long hold, which no taps can give."""

    wraps = False

    def __init__(
        self, context: Context, text: str, on_yes: Callable[[], None], likely: bool = False
    ) -> None:
        super().__init__(context, text)
        self.selected = _YES if likely else _NO
        self._on_yes = on_yes
        self._advice = "press A|A" if context.may_have("a") else "hold right|hold>"
        # How far a hold has got.
        self._percent = 0

    def rows(self) -> list[Row]:
        no = item("No", "", lambda: HOME)
        if self._percent:
            return [no, filling("Yes", self._percent, self._agree)]
        return [no, item("Yes", self._advice, self._agree)]

    def handle(self, action: Action) -> Outcome:
        if action.name != "right" or self.selected != _YES:
            return super().handle(action)
        self._advice = "keep holding|hold>"
        self.enter()
        return self._agree() if action.held else None

    def update(self) -> Outcome:
        percent = 0
        if self.selected == _YES:
            percent = min(100, self.context.buttons.ms_down("right") * 100 // HOLD_MS)
        if percent != self._percent:
            self._percent = percent
            self.enter()
        return super().update()

    def _agree(self) -> Outcome:
        self._on_yes()
        return HOME
