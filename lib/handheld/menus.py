"""What the menus offer."""

from __future__ import annotations

from engine.journal import NEWER
from engine.rules import SIZES, winning_rank
from engine.session import BRIGHTNESS, CHOICES, HAS_AB, SOUND, SPEED
from handheld.layout import Layout
from handheld.lists import ListScene, columns_of
from handheld.wrap import wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from handheld.app import App
    from handheld.lists import Row

_SETTINGS = (
    (SPEED, "Animation", "Speed", ("Normal", "Fast", "Off", "Slow")),
    (BRIGHTNESS, "Brightness", "Light", ("Low", "Mid", "High")),
    (SOUND, "Sound", "Sound", ("Off", "On")),
)


class Menus:
    def __init__(self, app: App) -> None:
        self._app, self._session = app, app.session
        self._columns = columns_of(app.screen)
        self._wide = self._columns >= 20
        game = app.session.slot.game
        score = str(game.score)
        caption = "Game over" if game.over and self._wide else "Score"
        title = caption if len(caption + score) <= self._columns else "", score
        self.main = ListScene(app.screen, title, self._main_rows, app.play)

    def _main_rows(self) -> list[Row]:
        size = self._session.slot.game.size
        rows: list[Row] = [
            ("New game", "", self._ask_new_game),
            ("Undo", "", lambda: self._app.play().undo()),
            ("Hint", "", lambda: self._app.play().hint()),
            ("Board", f"{size}x{size}", lambda: self._open("Board size", self._size_rows)),
            ("Records", "", self._records),
            ("Watch", "", self._watch),
            ("Settings", "", lambda: self._open("Settings", self._setting_rows)),
            ("Help", "", self._help),
        ]
        if self._session.journal.problem == NEWER:
            rows.append(("Erase save", "", lambda: self._ask("Erase save", self._erase)))
        return rows

    def _open(self, title: str, rows: Callable[[], list[Row]]) -> None:
        app = self._app
        app.show(ListScene(app.screen, (title, ""), rows, lambda: app.show(self.main)))

    def _ask(self, question: str, confirm: Callable[[], None]) -> None:
        rows: list[Row] = [("No", "", self._app.play), ("Yes", "", confirm)]
        self._open(question + "?", lambda: rows)

    def _ask_new_game(self) -> None:
        slot = self._session.slot
        if slot.game.over or not (slot.counted or slot.game.score):
            self._new_game()
        else:
            self._ask("New game", self._new_game)

    def _new_game(self) -> None:
        self._session.new_game()
        self._app.play()

    def _erase(self) -> None:
        self._session.journal.problem = None
        self._session.journal.rewrite()
        self._app.play()

    def _size_rows(self) -> list[Row]:
        screen, current = self._app.screen, self._session.slot.game.size

        def row(size: int) -> Row:
            def switch() -> None:
                self._session.switch_size(size)
                self._app.play()

            return f"{size}x{size}", "now" if size == current else "", switch

        return [row(size) for size in SIZES if Layout(screen.width, screen.height, size).readable]

    def _setting_rows(self) -> list[Row]:
        session, extras = self._session, self._app.extras

        def row(preference: int, name: str, short_name: str, values: tuple[str, ...]) -> Row:
            value = session.preferences[preference]

            def change() -> None:
                session.prefer(preference, (value + 1) % CHOICES[preference])
                self._app.brighten()

            if self._wide:
                return name, values[value], change
            return short_name, values[value][:4], change

        settings = _SETTINGS if extras and extras.has_speaker else _SETTINGS[:2]
        return [row(*setting) for setting in settings]

    def _records(self) -> None:
        slot = self._session.slot
        size = slot.game.size
        rows: list[Row] = []
        for name, short_name, value in (
            ("Best", "Best", slot.best),
            ("Aided best", "Aided", slot.aided_best),
            ("Highest tile", "Tile", 1 << slot.top_rank if slot.top_rank else 0),
            ("Games", "Games", slot.games),
            ("Wins", "Wins", slot.wins),
        ):
            text = name if self._wide else short_name
            if len(text) + len(str(value)) >= self._columns:
                rows.append((text, "", None))
                text = ""
            rows.append((text, str(value), None))
        self._open(f"Records {size}x{size}", lambda: rows)

    def _help(self) -> None:
        goal = 1 << winning_rank(self._session.slot.game.size)
        lines = ["D-pad: move", "A: undo", "B: menu", "Hold B: hint"]
        if not self._session.preferences[HAS_AB]:
            lines.insert(1, "Hold D-pad: menu")
        lines += [f"Join equal tiles to make {goal}.", "Switch off any time: moves are saved."]
        rows: list[Row] = [(part, "", None) for line in lines for part in wrap(line, self._columns)]
        self._open("Help", lambda: rows)

    def _watch(self) -> None:
        from handheld.adviser import NoHint
        from handheld.watch import Watch

        try:
            self._app.show(Watch(self._app))
        except NoHint as reason:
            self._app.play().notify(str(reason))
