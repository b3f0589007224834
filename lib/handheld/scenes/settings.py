"""The menu of preferences, and of the ways to forget what is saved."""

from engine.preferences import PREFERENCES, Preference
from handheld.scenes import Context, Link, ask
from handheld.scenes.listing import Listing
from handheld.view.rows import Row, item


class SettingsMenu(Listing):
    """A row for each preference. Choosing one moves it on to its next option."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, "Settings")

    def rows(self) -> list[Row]:
        has_speaker = self.context.speaker is not None
        rows = [self._row_for(each) for each in PREFERENCES if each.key != "sound" or has_speaker]
        rows.append(item("Clear records|Clear", "", self._ask_to_clear))
        rows.append(item("Reset everything|Reset all", "", self._ask_to_reset))
        return rows

    def _row_for(self, preference: Preference) -> Row:
        session = self.session
        options = preference.options
        choice = session.preferences.choice(preference.key)

        def choose() -> None:
            session.prefer(preference.key, (choice + 1) % len(options))

        return item(preference.label, options[choice][0], choose)

    def _ask_to_clear(self) -> Link:
        size = self.session.slot.game.size
        text = f"Clear {size}×{size} records?|Clear {size}×{size}?"
        return ask(text, self.session.clear_records)

    def _ask_to_reset(self) -> Link:
        return ask("Reset everything?|Reset all?", self.session.reset)
