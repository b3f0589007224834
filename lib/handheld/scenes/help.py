"""The help: pages of whole sentences."""

from engine import VERSION
from engine.rules import winning_rank
from handheld.common import Action
from handheld.scenes import BACK, Context, Outcome, Scene
from handheld.view import SENTENCES, Box
from handheld.view.page import LEFT, Page, paginate


class Help(Scene):
    """Down, right or A turns the page, and up turns it back. B or left leaves."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        layout = context.layout
        font = layout.theme.font(SENTENCES, layout.line)
        rows = layout.rows.height // layout.line_pitch
        self.pages = paginate(_sentences(context), font, layout.heading.width, rows)
        self.index = 0
        self.page = Page(layout)
        self.group = self.page.group

    def enter(self) -> None:
        layout = self.context.layout
        self.page.clear()
        self.page.heading(f"Help {self.index + 1}/{len(self.pages)}")
        for row, text in enumerate(self.pages[self.index]):
            y = layout.rows.y + row * layout.line_pitch
            room = Box(layout.heading.x, y, layout.heading.width, layout.line)
            self.page.write(SENTENCES, text, room, LEFT)

    def handle(self, action: Action) -> Outcome:
        if action.name in ("b", "left"):
            return BACK
        step = -1 if action.name == "up" else 1
        self.index = (self.index + step) % len(self.pages)
        self.enter()
        return None


def _sentences(context: Context) -> list[str]:
    """Each fits one page of the smallest screen."""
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
        sentences += ["A * marks an aid.", "Undo, hint are aids.", "Best stops at a *"]
    sentences += ["A deal has fixed tiles", "Share it, and race.", "Watch: the hint plays"]
    if session.appends:
        sentences += ["Each move is saved.", "Switch off any time."]
    else:
        sentences += ["Lock saves the game.", "Lock, then switch off."]
    sentences.append(f"Version {VERSION}")
    return sentences
