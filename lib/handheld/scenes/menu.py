"""The main menu."""

from engine.save.journal import FOREIGN, NEWER
from handheld.common import Action
from handheld.scenes import HOME, Context, Outcome, Scene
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
        solved = session.preferences.puzzles_solved()
        aid_rows = self._aid_rows()
        rows = [
            item("New game", "", self._new_game),
            item("Puzzles", f"{solved} done|{solved}|>" if solved else ">", self._open_puzzles),
        ]
        if not context.has("b"):
            rows += aid_rows
        rows += [
            item("Board", f"{slot.game.size}×{slot.game.size}", self._open_board),
            item("Records", ">", self._open_records),
            item("Settings|Options", ">", self._open_settings),
            item("Deal", str(slot.deal or ">"), self._open_deal),
        ]
        if context.has("b"):
            rows += aid_rows
        rows += [
            item("Watch", "", self._open_watch),
            item("Help", ">", self._open_help),
        ]
        if session.problem == NEWER:
            rows.append(item("Erase save|Erase", "", self._ask_to_erase))
        elif session.problem == FOREIGN:
            rows.append(item("Start saving|Saving", "", self._ask_to_save))
        return rows + [item("Lock", "", self._open_lock)]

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
            from handheld.scenes.question import Question

            return Question(
                self.context, "New game?", session.new_game, likely=session.slot.game.over
            )
        session.new_game()
        return HOME

    def _ask_to_erase(self) -> Scene:
        from handheld.scenes.question import Question

        return Question(self.context, "Erase save?", self.session.overwrite)

    def _ask_to_save(self) -> Scene:
        from handheld.scenes.question import about_foreign_data

        return about_foreign_data(self.context)

    def _open_board(self) -> Scene:
        from handheld.scenes.sizes import BoardMenu

        return BoardMenu(self.context)

    def _open_settings(self) -> Scene:
        from handheld.scenes.settings import SettingsMenu

        return SettingsMenu(self.context)

    def _open_records(self) -> Scene:
        from handheld.scenes.records import RecordsPages

        return RecordsPages(self.context)

    def _open_puzzles(self) -> Scene:
        from handheld.scenes.puzzle_choice import PuzzleChoice

        return PuzzleChoice(self.context)

    def _open_deal(self) -> Scene:
        from handheld.scenes.deal import DealMenu

        return DealMenu(self.context)

    def _open_watch(self) -> Scene:
        from handheld.scenes.watch import Watch

        return Watch(self.context)

    def _open_help(self) -> Scene:
        from handheld.scenes.help import Help

        return Help(self.context)

    def _open_lock(self) -> Scene:
        from handheld.scenes.lock import Lock

        return Lock(self.context, going_to_sleep=True)
