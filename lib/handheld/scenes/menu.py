"""The main menu."""

from engine.save.journal import FOREIGN, NEWER
from handheld.common import Action
from handheld.scenes import HOME, Context, Outcome, Scene
from handheld.scenes.listing import Listing
from handheld.view.rows import Row, item


class MainMenu(Listing):
    """The score, over a row for everything that the handheld can do.

    Undo and Hint come first until their own buttons are known to be there.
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
        aids = session.preferences["aids"]
        solved = session.preferences.remembered("puzzles")
        # Undo takes a row only until A has been pressed.
        needs_undo = (aids or slot.previous) and not context.has("a")
        undo = item("Undo", "", lambda: Action("a"))
        rows = [item("New game", "", self._new_game)]
        if needs_undo and not context.has("b"):
            rows.append(undo)
        how = f"hold {context.label('b')}|" if context.has("b") else ""
        hint = []
        if aids and not slot.game.over:
            hint.append(item("Hint", how, lambda: Action("b", held=True)))
        if not context.has("b"):
            rows += hint
        rows += [
            item("Board", f"{slot.game.size}×{slot.game.size}", self._open_board),
            item("Records", ">", self._open_records),
            item("Settings|Options", ">", self._open_settings),
            item("Puzzles", f"{solved} done|{solved}|>" if solved else ">", self._open_puzzles),
            item("Deal", str(slot.deal or ">"), self._open_deal),
        ]
        if context.has("b"):
            rows += hint
        rows += [
            item("Watch", "", self._open_watch),
            item("Help", ">", self._open_help),
            item("Lock", "", self._open_lock),
        ]
        if needs_undo and context.has("b"):
            # Whoever has B very likely has A too.
            rows.append(undo)
        if session.problem == NEWER:
            rows.append(item("Erase save|Erase", "", self._ask_to_erase))
        elif session.problem == FOREIGN:
            rows.append(item("Start saving|Saving", "", self._ask_to_save))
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
        from handheld.scenes.puzzles import open_puzzle

        if not self.session.preferences.remembered("puzzles"):
            return open_puzzle(self.context, 1)
        from handheld.scenes.puzzle_menus import PuzzlePicker

        return PuzzlePicker(self.context, lambda number: open_puzzle(self.context, number))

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
