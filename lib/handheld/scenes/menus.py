"""The main menu, and those of board sizes and of settings."""

from __future__ import annotations

from engine.preferences import PREFERENCES, Preference
from engine.rules import SIZES
from engine.save.journal import NEWER
from handheld.base import Action
from handheld.scenes import HOME, Context, Scene
from handheld.scenes.listing import Listing, Question
from handheld.view.layout import Grid
from handheld.view.rows import Row, item

TYPE_CHECKING = False
if TYPE_CHECKING:
    from handheld.scenes import Outcome


class MainMenu(Listing):
    def __init__(self, context: Context) -> None:
        slot = context.session.slot
        title = "Score*|*" if slot.aided else "Score|"
        if slot.game.over:
            title = "Game over|" + title
        super().__init__(context, title, slot.game.score)

    def rows(self) -> list[Row]:
        context, session = self.context, self.context.session
        slot, aids = session.slot, session.preferences["aids"]
        # What A and B do takes a row only until that button has been pressed.
        needs_undo = (aids or slot.previous) and not context.has("a")
        undo = item("Undo", "", lambda: Action("a"))
        rows = [item("New game", "", self._new_game)]
        if needs_undo and not context.has("b"):
            rows.append(undo)
        if slot.game.over:
            rows.append(item("Review", "", self._review))
        elif aids and not context.has("b"):
            rows.append(item("Hint", "", self._hint))
        rows += [
            item("Board", f"{slot.game.size}x{slot.game.size}", lambda: BoardMenu(context)),
            item("Records", ">", self._records),
            item("Settings|Options", ">", lambda: SettingsMenu(context)),
            item("Deal", str(slot.deal or ">"), self._deal),
            item("Watch", "", self._watch),
            item("Help", ">", self._help),
            item("Lock", "", self._lock),
        ]
        if needs_undo and context.has("b"):
            # Whoever has B very likely has A too.
            rows.append(undo)
        if session.journal.problem == NEWER:
            rows.append(item("Erase save|Erase", "", self._erase))
        return rows

    def _new_game(self) -> Outcome:
        session = self.context.session
        if session.slot.begun or session.slot.game.over:
            return Question(self.context, "New game?", session.new_game, session.slot.game.over)
        session.new_game()
        return HOME

    def _erase(self) -> Scene:
        return Question(self.context, "Erase save?", self.context.session.journal.overwrite_newer)

    def _hint(self) -> Scene:
        from handheld.scenes.coach import Hint

        return Hint(self.context)

    def _review(self) -> Scene:
        from handheld.scenes.review import Review

        return Review(self.context)

    def _records(self) -> Scene:
        from handheld.scenes.records import RecordsPages

        return RecordsPages(self.context)

    def _deal(self) -> Scene:
        from handheld.scenes.deal import DealMenu

        return DealMenu(self.context)

    def _watch(self) -> Scene:
        from handheld.scenes.watch import Watch

        return Watch(self.context)

    def _help(self) -> Scene:
        from handheld.scenes.help import Help

        return Help(self.context)

    def _lock(self) -> Scene:
        from handheld.scenes.lock import Lock

        return Lock(self.context, going_to_sleep=True)


class BoardMenu(Listing):
    def __init__(self, context: Context) -> None:
        super().__init__(context, "Board size")
        self._sizes = [size for size in SIZES if Grid(context.layout, size).readable]
        self.selected = self._sizes.index(context.session.slot.game.size)

    def rows(self) -> list[Row]:
        return [self._row(size) for size in self._sizes]

    def _row(self, size: int) -> Row:
        session = self.context.session

        def switch() -> Outcome:
            session.switch_size(size)
            return HOME

        return item(f"{size}x{size}", "now" if size == session.slot.game.size else "", switch)


class SettingsMenu(Listing):
    def __init__(self, context: Context) -> None:
        super().__init__(context, "Settings")

    def rows(self) -> list[Row]:
        extras = self.context.extras
        has_speaker = extras and extras.has_speaker
        rows = [self._row(each) for each in PREFERENCES if each.key != "sound" or has_speaker]
        rows.append(item("Clear records|Clear", "", self._clear))
        rows.append(item("Reset everything|Reset all", "", self._reset))
        return rows

    def _row(self, preference: Preference) -> Row:
        session, options = self.context.session, preference.options
        choice = session.preferences.choice(preference.key)

        def choose_the_next() -> None:
            session.prefer(preference.key, (choice + 1) % len(options))

        return item(preference.label, options[choice][0], choose_the_next)

    def _clear(self) -> Scene:
        size = self.context.session.slot.game.size
        text = f"Clear {size}x{size} records?|Clear {size}x{size}?"
        return Question(self.context, text, self.context.session.clear_records)

    def _reset(self) -> Scene:
        return Question(self.context, "Reset everything?|Reset all?", self.context.session.reset)
