"""What every scene that is a list of rows has in common."""

from collections import namedtuple

from handheld.common import Action
from handheld.scenes import BACK, Context, Outcome, Scene
from handheld.view.page import Page
from handheld.view.rows import Row, RowsView

# The selected row's text and position, and the position of the row at the top of the screen.
Place = namedtuple("Place", ("text", "selected", "first"))


class Listing(Scene):
    """A heading over rows. Up and down move, A or right chooses, and B or left goes back.

    A subclass gives the rows. It is closed under any scene that it opens, and so must be able to be
    built again from the context alone.
    """

    repeats = ("up", "down")
    # Whether a tap on down leads from the last row to the first.
    wraps = True

    def __init__(self, context: Context, title: str, number: int | None = None) -> None:
        super().__init__(context)
        self._title = title
        self._number = number
        self.page = Page(context.layout)
        self.group = self.page.group
        self._view: RowsView | None = None
        self.selected = 0
        # The row at the top of the screen.
        self._first = 0
        self.shown_rows: list[Row] = []

    def lay_out(self) -> RowsView:
        """Draws all of the page but its rows."""
        self.page.heading(self._title, self._number)
        return RowsView(self.page, self.page.layout.rows)

    def rows(self) -> list[Row]:
        """The rows as they are now. It is asked again after each choice."""
        raise NotImplementedError

    @property
    def chosen_text(self) -> str:
        text: str = self.shown_rows[self.selected].text
        return text

    def enter(self) -> None:
        """Fetches the rows. They come and go, so the selection follows its text."""
        place = self._place_in_rows() if self.shown_rows else None
        self.shown_rows = self.rows()
        if place:
            self._select(place)
        self._needs_drawing = True

    def leave(self) -> None:
        """Frees the page, which is drawn again when it comes back."""
        self.page.clear()
        self._view = None

    def place(self) -> "Place | None":
        return self._place_in_rows()

    def go_to(self, place: Place) -> None:
        self.shown_rows = self.rows()
        self._select(place)

    def _place_in_rows(self) -> Place:
        can_choose = self.shown_rows[self.selected].choose
        return Place(self.chosen_text if can_choose else None, self.selected, self._first)

    def _select(self, place: Place) -> None:
        """Selects the row that has this text, or failing that the one in its position."""
        texts = [row.text for row in self.shown_rows]
        self.selected = min(place.selected, len(texts) - 1)
        if texts[self.selected] != place.text and place.text in texts:
            self.selected = texts.index(place.text)
        self._first = place.first

    def handle(self, action: Action) -> Outcome:
        name = action.name
        if name in ("up", "down"):
            self.step(1 if name == "down" else -1, self.wraps and not action.repeated)
            return None
        choose = self.shown_rows[self.selected].choose
        if name in ("b", "left") or not choose:
            return BACK
        outcome: Outcome = choose()
        self.enter()
        return outcome

    def update(self) -> Outcome:
        if self._needs_drawing:
            self._needs_drawing = False
            self._view = self._view or self.lay_out()
            # Scroll no further than it takes to show the selection.
            self._first = max(self._first, self.selected - self._view.count + 1)
            self._first = max(
                0, min(self._first, self.selected, len(self.shown_rows) - self._view.count)
            )
            can_choose = self.shown_rows[self.selected].choose is not None
            self._view.show(self.shown_rows, self._first, self.selected if can_choose else None)
        return None

    def step(self, step: int, wrap: bool) -> None:
        """Moves the selection by this many rows."""
        if wrap or 0 <= self.selected + step < len(self.shown_rows):
            self.selected = (self.selected + step) % len(self.shown_rows)
            self._needs_drawing = True
