"""The help: pages of sentences, set by Adafruit's text library."""

from __future__ import annotations

import terminalio
from adafruit_display_text.label import Label
from displayio import Group

from engine import VERSION
from engine.rules import winning_rank
from handheld.base import Action
from handheld.scenes import BACK, Context, Scene
from handheld.view.text import heading, wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from handheld.scenes import Outcome


class Help(Scene):
    """Down, right or A turns the page, and up turns it back. B or left leaves."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        layout = context.layout
        lines = []
        for sentence in _sentences(context):
            lines += wrap(sentence, layout.sentence_columns)
        rows = layout.row_count
        self._pages = [lines[first : first + rows] for first in range(0, len(lines), rows)]
        self._page = 0
        self.group = Group()

    def enter(self) -> None:
        layout = self.context.layout
        while len(self.group):
            self.group.pop()
        self.group.append(heading(layout, f"Help {self._page + 1}/{len(self._pages)}"))
        for row, text in enumerate(self._pages[self._page]):
            label = Label(
                terminalio.FONT,
                text=text,
                color=layout.theme.text[1],
                anchor_point=(0, 0),
                anchored_position=(layout.margin, layout.rows_top + row * layout.row_height),
            )
            self.group.append(label)

    def handle(self, action: Action) -> Outcome:
        if action.name in ("b", "left"):
            return BACK
        if not action.held:
            step = -1 if action.name == "up" else 1
            self._page = (self._page + step) % len(self._pages)
            self.enter()
        return None


def _sentences(context: Context) -> list[str]:
    session = context.session
    aids = session.preferences["aids"]
    goal = 1 << winning_rank(session.slot.game.size)
    sentences = [f"Join equal tiles to make {goal}.", "D-pad: slide"]
    if aids and context.may_have("a"):
        sentences.append("A: undo")
    if context.may_have("b"):
        sentences.append("B: menu")
        if aids:
            sentences.append("Hold B: hint")
    if not context.has("b"):
        sentences.append("Hold D-pad: menu")
    if session.journal.appends:
        sentences.append("Switch off any time: moves are saved.")
    else:
        sentences.append("Choose Lock before you switch off: it saves the game.")
    sentences.append(f"Version {VERSION}")
    return sentences
