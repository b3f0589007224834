"""The menu of preferences, and of the ways to forget what is saved."""

from __future__ import annotations

from micropython import const

from engine.preferences import PREFERENCES, Preference
from handheld.scenes import Context, Scene
from handheld.scenes.listing import Listing
from handheld.scenes.question import Question
from handheld.view.rows import Row, item

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    pass


class SettingsMenu(Listing):
    def __init__(self, context: Context) -> None:
        super().__init__(context, "Settings")

    def rows(self) -> list[Row]:
        has_speaker = self.context.speaker is not None
        rows = [self._row(each) for each in PREFERENCES if each.key != "sound" or has_speaker]
        rows.append(item("Clear records|Clear", "", self._clear))
        rows.append(item("Reset everything|Reset all", "", self._reset))
        return rows

    def _row(self, preference: Preference) -> Row:
        session = self.context.session
        options = preference.options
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
