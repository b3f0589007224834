"""The scene in which the game is played."""

from __future__ import annotations

from micropython import const

from engine.game import Turn
from handheld.common import Action, ms_between, ticks_ms
from handheld.scenes import Context, Scene
from handheld.view import CAPITALS, DIGITS, ICONS
from handheld.view.panel import Sign

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from handheld.scenes import Outcome

_AIDS_OFF = const("Undo and hint are off")
_MENU_ADVICE_MS = const(5000)


class Play(Scene):
    repeats = ("a",)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.session = context.session
        self.stage = context.stage
        self._moved_at = ticks_ms()
        # With no B, a press may yet become a hold for the menu, which takes its move back. Until
        # the button is up, the move is open: its new tile and any ending do not show.
        self._open_move: tuple[Action, Turn] | None = None

    def enter(self) -> None:
        slot = self.session.slot
        self.stage.follow(slot)
        if slot.deal:
            # For a screen with no room to name it all the time.
            caption = f"DEAL {slot.deal}|D {slot.deal}"
            self.stage.panel.flash(Sign(caption, [(CAPITALS, "DEAL"), (DIGITS, slot.deal)]))
        elif self._is_a_newcomer():
            advice = Sign("HOLD #: MENU|HOLD #", [(CAPITALS, "HOLD #"), (CAPITALS, "MENU")])
            self.stage.panel.put_up(advice, _MENU_ADVICE_MS)

    def handle(self, action: Action) -> Outcome:
        if self._open_move:
            if action.held and action.at == self._open_move[0].at:
                self._open_move = None
                self.session.take_back()
                self.enter()
            elif ending := self._close_move(*self._open_move):
                return ending
        if action.name == "a":
            return self._undo(action)
        if action.name == "b":
            return self._advice() if action.held else self._menu()
        if not action.held:
            return self._move(action)
        return None if self.context.has("b") else self._menu()

    def update(self) -> Outcome:
        if self.session.is_first:
            from handheld.scenes.posters import Welcome

            return Welcome(self.context)
        if self._open_move:
            is_down = self._open_move[0].name in self.context.buttons.held
            return None if is_down else self._close_move(*self._open_move)
        if self.session.slot.game.over:
            return self._loss(None)
        return None

    def _is_a_newcomer(self) -> bool:
        """B may be declared and never soldered, so a first game tells of the other way."""
        slot = self.session.slot
        return not (self.context.has("b") or slot.begun or slot.earlier.games)

    def _move(self, action: Action) -> Outcome:
        session = self.session
        turn = session.move(action.name, ms_between(self._moved_at, action.at))
        self._moved_at = action.at
        stays_open = bool(turn) and not self.context.has("b")
        self.stage.play(turn, withhold=stays_open)
        speaker = self.context.speaker
        if turn.merges and speaker and session.preferences["sound"]:
            speaker.play(max(turn.after[cell] for cell in turn.merges))
        if stays_open:
            self._open_move = action, turn
            return None
        return self._remark_on(turn, action.at)

    def _close_move(self, action: Action, turn: Turn) -> Outcome:
        self._open_move = None
        self.stage.reveal()
        return self._remark_on(turn, action.at)

    def _remark_on(self, turn: Turn, at: int) -> Outcome:
        slot = self.session.slot
        milestone = self.session.milestone(turn)
        if turn.wins:
            from handheld.scenes.win import Win

            return Win(self.context, at)
        if slot.game.over:
            return self._loss(at)
        if milestone:
            caption = f"* FIRST {milestone} *|FIRST {milestone}|*{milestone}"
            lines: list[tuple[int, int | str]] = [(CAPITALS, "FIRST"), (DIGITS, milestone)]
            self.stage.panel.flash(Sign(caption, lines, bright=True))
        elif slot.beats_best and slot.game.score - turn.points <= slot.earlier.best_of(slot.deal):
            lines = [(CAPITALS, "NEW"), (CAPITALS, "BEST")]
            self.stage.panel.flash(Sign("NEW BEST|BEST", lines, bright=True))
        return None

    def _undo(self, action: Action) -> Outcome:
        session = self.session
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
        self.stage.rewind(turn)
        if not was_aided:
            self.stage.panel.flash(Sign("* AIDED|AIDED", [(ICONS, "*"), (CAPITALS, "AIDED")]))
        return None

    def _advice(self) -> Scene:
        if self.session.slot.game.over:
            from handheld.scenes.review import Review

            return Review(self.context)
        if not self.session.preferences["aids"]:
            return self._notice(_AIDS_OFF)
        from handheld.scenes.coach import Hint

        return Hint(self.context)

    def _menu(self) -> Scene:
        from handheld.scenes.menu import MainMenu

        return MainMenu(self.context)

    def _loss(self, at: int | None) -> Scene:
        from handheld.scenes.endings import Loss

        return Loss(self.context, at)

    def _notice(self, text: str) -> Scene:
        from handheld.scenes.notice import Notice

        return Notice(self.context, text)
