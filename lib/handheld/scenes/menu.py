"""The main menu."""

from engine.save.journal import FOREIGN, NEWER
from handheld.common import Action
from handheld.scenes import HOME, Context, Outcome, ask, link
from handheld.scenes.listing import Listing
from handheld.view.rows import Row, item


class MainMenu(Listing):
    """The score, over a row for everything that the handheld can do.

    With no B, Undo and Hint come near the top, since the menu is the only way to them.
    """

    def __init__(self, context: Context) -> None:
        slot = context.session.slot
        title = "Score*|*" if slot.aided else "Score|"
        if slot.game.over:
            title = "Game over|" + title
        super().__init__(context, title, slot.game.score)

    def rows(self) -> list[Row]:
        context = self.context
        session = context.session
        slot = session.slot
        size = slot.game.size
        solved = session.preferences.puzzles_solved()
        progress = f"{solved} done|{solved}|>" if solved else ">"
        aid_rows = self._aid_rows()
        rows = [
            item("New game", "", self._new_game),
            item("Puzzles", progress, lambda: link("puzzle_choice", "PuzzleChoice")),
        ]
        if not context.has("b"):
            rows += aid_rows
        rows += [
            item("Board", f"{size}×{size}", lambda: link("sizes", "BoardMenu")),
            item("Records", ">", lambda: link("records", "RecordsPages")),
            item("Settings|Options", ">", lambda: link("settings", "SettingsMenu")),
            item("Deal", str(slot.deal or ">"), lambda: link("deal", "DealMenu")),
        ]
        if context.has("b"):
            rows += aid_rows
        rows += [
            item("Watch", "", lambda: link("watch", "Watch")),
            item("Help", ">", lambda: link("help", "Help")),
        ]
        if session.problem == NEWER:
            rows.append(item("Erase save|Erase", "", lambda: ask("Erase save?", session.overwrite)))
        elif session.problem == FOREIGN:
            rows.append(
                item("Start saving|Saving", "", lambda: link("question", "about_foreign_data"))
            )
        return rows + [item("Lock", "", lambda: link("lock", "Lock", True))]

    def _aid_rows(self) -> list[Row]:
        """Undo, until A has been pressed, and the hint."""
        context = self.context
        slot = self.session.slot
        aids = self.session.preferences["aids"]
        rows = []
        if (aids or slot.previous) and not context.has("a"):
            rows.append(item("Undo", "", lambda: Action("a")))
        if aids and not slot.game.over:
            how = f"hold {context.label('b')}|" if context.has("b") else ""
            rows.append(item("Hint", how, lambda: Action("b", held=True)))
        return rows

    def _new_game(self) -> Outcome:
        session = self.session
        if session.slot.begun or session.slot.game.over:
            return ask("New game?", session.new_game, session.slot.game.over)
        session.new_game()
        return HOME
