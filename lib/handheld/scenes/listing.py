"""What every scene that is a list of rows has in common."""

from handheld.common import Action
from handheld.scenes import BACK, Context, Outcome, Scene
from handheld.view.page import Page
from handheld.view.rows import Row, RowsView


class Listing(Scene):
    """Up and down move, A or right chooses, B or left goes back. A subclass gives the rows."""

    repeats = ("up", "down")
    # Whether a tap on down leads from the last row to the first.
    wraps = True

    def __init__(self, context: Context, title: str, number: int | None = None) -> None:
        super().__init__(context)
        self.title = title
        self.number = number
        self.page = Page(context.layout)
        self.group = self.page.group
        self.view: RowsView | None = None
        self.selected = 0
        # The row at the top of the screen.
        self.first = 0
        self.shown: list[Row] = []

    def lay_out(self) -> RowsView:
        """Draws all of the page but its rows."""
        self.page.heading(self.title, self.number)
        return RowsView(self.page, self.page.layout.rows)

    def rows(self) -> list[Row]:
        """Asked again after each choice, so that a changed value shows."""
        raise NotImplementedError

    @property
    def chosen_text(self) -> str:
        text: str = self.shown[self.selected].text
        return text

    def enter(self) -> None:
        """Rows come and go, so the selection follows its text and not its place."""
        rows = self.rows()
        texts = [row.text for row in rows]
        if texts != [row.text for row in self.shown]:
            if self.shown and self.shown[self.selected].choose and self.chosen_text in texts:
                self.selected = texts.index(self.chosen_text)
            self.selected = min(self.selected, len(rows) - 1)
        self.shown = rows
        self.changed = True

    def leave(self) -> None:
        """The page is drawn again when it comes back."""
        self.page.clear()
        self.view = None

    def handle(self, action: Action) -> Outcome:
        name = action.name
        if name in ("up", "down"):
            self.step(1 if name == "down" else -1, self.wraps and not action.repeated)
            return None
        choose = self.shown[self.selected].choose
        if name in ("b", "left") or not choose:
            return BACK
        outcome: Outcome = choose()
        self.enter()
        return outcome

    def update(self) -> Outcome:
        if self.changed:
            self.changed = False
            self.view = self.view or self.lay_out()
            # Scroll no further than it takes to show the selection.
            self.first = max(self.first, self.selected - self.view.count + 1)
            self.first = max(0, min(self.first, self.selected, len(self.shown) - self.view.count))
            can_choose = self.shown[self.selected].choose is not None
            self.view.show(self.shown, self.first, self.selected if can_choose else None)
        return None

    def step(self, step: int, wrap: bool) -> None:
        if wrap or 0 <= self.selected + step < len(self.shown):
            self.selected = (self.selected + step) % len(self.shown)
            self.changed = True
