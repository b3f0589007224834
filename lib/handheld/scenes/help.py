"""The help: pages of whole sentences."""

from engine import VERSION
from engine.rules import winning_rank
from handheld.common import Action
from handheld.scenes import BACK, Context, Outcome, Scene
from handheld.view import SENTENCES, Box
from handheld.view.page import LEFT, Page
from handheld.view.sentences import paginate


class Help(Scene):
    """Pages of sentences. Down, right or A turns one, up turns it back, and B or left leaves."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        layout = context.layout
        font = layout.theme.font(SENTENCES, layout.line)
        rows = layout.rows.height // layout.line_pitch
        self._pages = paginate(_sentences(context), font, layout.heading.width, rows)
        self._index = 0
        self._page = Page(layout)
        self.group = self._page.group

    def enter(self) -> None:
        layout = self.context.layout
        self._page.clear()
        self._page.heading(f"Help {self._index + 1}/{len(self._pages)}")
        for row, text in enumerate(self._pages[self._index]):
            y = layout.rows.y + row * layout.line_pitch
            room = Box(layout.heading.x, y, layout.heading.width, layout.line)
            self._page.write(SENTENCES, text, room, LEFT)

    def handle(self, action: Action) -> Outcome:
        if action.name in ("b", "left"):
            return BACK
        step = -1 if action.name == "up" else 1
        self._index = (self._index + step) % len(self._pages)
        self.enter()
        return None


def _sentences(context: Context) -> list[str]:
    """What Help says on this handheld. Each fits one page of the smallest screen."""
    session = context.session
    aids = session.preferences["aids"]
    goal = 1 << winning_rank(session.slot.game.size)
    sentences = ["Join equal tiles.", f"Make {goal} to win.", "D-pad: slide"]
    if aids and context.label("a"):
        sentences.append(f"{context.label('a')}: undo")
    if context.label("b"):
        sentences.append(f"{context.label('b')}: menu")
        if aids:
            sentences.append(f"Hold {context.label('b')}: hint")
    if not context.has("b"):
        sentences.append("Hold D-pad: menu")
    if aids:
        sentences += ["Undo, hint add a *", "No new best with a *"]
    sentences += ["Puzzle: no new tiles", "Join them into one."]
    sentences += ["A deal has fixed tiles", "Share it, and race.", "Watch: the hint plays"]
    if session.appends:
        sentences += ["Each move is saved.", "Switch off any time."]
    else:
        sentences += ["Lock saves the game.", "Lock, then switch off."]
    sentences.append(f"Version {VERSION}")
    return sentences
