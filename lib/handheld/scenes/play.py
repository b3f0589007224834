"""The scene in which the game is played."""

from __future__ import annotations

from handheld.base import Action, ms_between, ticks_ms
from handheld.scenes import Context, Scene
from handheld.view.panel import card

TYPE_CHECKING = False
if TYPE_CHECKING:
    from handheld.scenes import Outcome

_AIDS_OFF = "Undo and hint are off"


class Play(Scene):
    repeats = ("a",)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._session = context.session
        self._stage = context.stage
        # When the press began that made the last move. It may yet become a hold for the menu.
        self._move_pressed_at: int | None = None
        self._moved_at = ticks_ms()

    def enter(self) -> None:
        slot = self._session.slot
        self._stage.follow(slot)
        if slot.deal:
            # For a screen with no room to name it all the time.
            self._stage.panel.flash(card("DEAL", slot.deal))

    def handle(self, action: Action) -> Outcome:
        if action.name == "a":
            return self._undo(action)
        if action.name == "b":
            return self._advice() if action.held else self._menu()
        return self._hold(action) if action.held else self._move(action)

    def update(self) -> Outcome:
        if self._session.is_first:
            from handheld.scenes.posters import Welcome

            return Welcome(self.context)
        if self._session.slot.game.over:
            return self._loss(None)
        return None

    def _move(self, action: Action) -> Outcome:
        session, stage, extras = self._session, self._stage, self.context.extras
        slot = session.slot
        was_ahead = slot.beats_best
        turn = session.move(action.name, ms_between(self._moved_at, action.at))
        self._moved_at = action.at
        self._move_pressed_at = action.at if turn else None
        stage.play(turn)
        if turn.merges and extras and session.preferences["sound"]:
            extras.chime(max(turn.after[cell] for cell in turn.merges))
        milestone = session.milestone(turn)
        if turn.wins:
            from handheld.scenes.messages import Win

            return Win(self.context, action.at)
        if slot.game.over:
            return self._loss(action.at)
        if milestone:
            first = card("FIRST", milestone, plated=True, caption=f"* FIRST {milestone} *")
            stage.panel.flash(first)
        elif slot.beats_best and not was_ahead:
            stage.panel.flash(card("NEW", "BEST", plated=True))
        return None

    def _hold(self, action: Action) -> Outcome:
        if self.context.has("b"):
            return None
        # Taking back a losing move is an undo.
        may_take_back = self._session.preferences["aids"] or not self._session.slot.game.over
        if self._move_pressed_at == action.at and may_take_back:
            self._session.take_back()
            self.enter()
        return self._menu()

    def _undo(self, action: Action) -> Outcome:
        session = self._session
        if action.repeated and not session.slot.history:
            # Holding A stops at the oldest move, and does not run on into the game before.
            return None
        if session.undo_new_game():
            return self._notice("Your game is back")
        if not session.preferences["aids"]:
            return self._notice(_AIDS_OFF)
        was_aided = session.slot.aided
        turn = session.undo()
        if not turn:
            return self._notice("Nothing to undo")
        self._stage.rewind(turn)
        if not was_aided:
            self._stage.panel.flash(card("*", "AIDED"))
        return None

    def _advice(self) -> Scene:
        if self._session.slot.game.over:
            from handheld.scenes.review import Review

            return Review(self.context)
        if not self._session.preferences["aids"]:
            return self._notice(_AIDS_OFF)
        from handheld.scenes.coach import Hint

        return Hint(self.context)

    def _menu(self) -> Scene:
        from handheld.scenes.menus import MainMenu

        return MainMenu(self.context)

    def _loss(self, at: int | None) -> Scene:
        from handheld.scenes.messages import Loss

        return Loss(self.context, at)

    def _notice(self, text: str) -> Scene:
        from handheld.scenes.messages import Notice

        return Notice(self.context, text)
