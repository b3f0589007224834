"""The scene in which the game is played."""

from micropython import const

from engine.game import Turn
from engine.save.journal import FOREIGN
from handheld import memory
from handheld.common import Action, ms_between, ticks_ms
from handheld.scenes import Context, Notice, Outcome, Scene, link
from handheld.view import capitals, digits, icon
from handheld.view.panel import Sign

_AIDS_OFF = const("Undo and hint are off")
_MENU_ADVICE_MS = const(5000)


class Play(Scene):
    """The game. A direction slides, A undoes, B opens the menu, and holding B gives a hint.

    With no B, holding a direction opens the menu and takes that press's move back. So until the
    button is up its move is unconfirmed: the new tile, and any win or loss, do not show yet.
    """

    repeats = ("a",)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._moved_at = ticks_ms()
        self._unconfirmed: Turn | None = None
        self._must_ask_about_nvm = context.session.problem == FOREIGN

    def enter(self) -> None:
        slot = self.session.slot
        self.stage.follow(slot)
        if slot.deal:
            # For a screen with no room to name it all the time.
            caption = f"DEAL {slot.deal}|D {slot.deal}"
            self.stage.panel.flash(Sign(caption, [capitals("DEAL"), digits(slot.deal)]))
        elif self.context.layout.panel and not (
            self.context.has("b") or slot.begun or slot.past_records.games
        ):
            advice = Sign("", [capitals("HOLD #"), capitals("MENU")])
            layout = self.context.layout
            if (
                (label := self.context.label("b"))
                and layout.panel_is_beside
                and layout.is_full_size
            ):
                # It may be declared and never soldered, so a first game tells of the other way.
                advice.middle = [capitals(f"NO {label}?"), capitals("HOLD #"), capitals("MENU")]
            self.stage.panel.put_up(advice, _MENU_ADVICE_MS)

    def handle(self, action: Action) -> Outcome:
        if ending := self._confirm_move():
            return ending
        if action.name == "a":
            return self._undo(action)
        if action.name == "b":
            return self._open_hint(action) if action.held else self._open_menu()
        return self._move(action)

    def hold(self, action: Action) -> Outcome:
        if self.context.has("b"):
            return None
        if self._unconfirmed:
            self._unconfirmed = None
            self.session.take_back()
        return self._open_menu()

    def update(self) -> Outcome:
        if self._must_ask_about_nvm:
            self._must_ask_about_nvm = False
            return link("question", "about_foreign_data")
        if self.session.is_first_start:
            from handheld.scenes.welcome import Welcome

            return Welcome(self.context)
        if self.session.preferences.remembered("in_puzzle"):
            return link("puzzle_choice", "PuzzleChoice")
        if self._unconfirmed:
            is_down = self.context.buttons.is_down(self._unconfirmed.direction)
            return None if is_down else self._confirm_move()
        if self.session.slot.game.over:
            return self._open_loss(has_just_lost=False)
        return None

    def _move(self, action: Action) -> Outcome:
        # A press may have waited in the queue since before this scene was made.
        thinking_ms = max(0, ms_between(self._moved_at, action.at))
        turn = self.session.move(action.name, thinking_ms)
        self._moved_at = action.at
        may_be_taken_back = bool(turn) and not self.context.has("b")
        self.stage.play(turn, withhold=may_be_taken_back)
        self.context.sound(turn)
        if may_be_taken_back:
            self._unconfirmed = turn
            return None
        return self._remark_on(turn)

    def _confirm_move(self) -> Outcome:
        """Shows the unconfirmed move's new tile, and checks for a win or a loss."""
        turn = self._unconfirmed
        if not turn:
            return None
        self._unconfirmed = None
        self.stage.reveal()
        return self._remark_on(turn)

    def _remark_on(self, turn: Turn) -> Outcome:
        """Opens a win or a loss, or else flashes a first tile or a new best."""
        slot = self.session.slot
        milestone = self.session.claim_milestone(turn)
        if turn.wins:
            self.session.record_win()
            from handheld.scenes.win import Win

            return Win(self.context)
        if slot.game.over:
            return self._open_loss(has_just_lost=True)
        if milestone:
            caption = f"YOUR FIRST {milestone}|FIRST {milestone}|{milestone}!"
            lines = [capitals("FIRST"), digits(milestone)]
            self.stage.panel.flash(Sign(caption, lines, bright=True))
        elif slot.beats_best and slot.game.score - turn.points <= slot.past_records.best_of(
            slot.deal
        ):
            lines = [capitals("NEW"), capitals("BEST")]
            self.stage.panel.flash(Sign("NEW BEST|BEST", lines, bright=True))
        return None

    def _undo(self, action: Action) -> Outcome:
        session = self.session
        if action.repeated and not session.slot.history:
            # Holding A stops at the oldest move, and does not run on into the game before.
            return None
        if session.undo_new_game():
            return Notice(self.context, "Your game is back")
        if not session.preferences["aids"]:
            return Notice(self.context, _AIDS_OFF)
        if session.slot.beats_best and session.slot.history:
            return link("question", "before_first_aid", "Undo", action)
        was_aided = session.slot.aided
        turn = session.undo()
        if not turn:
            return Notice(self.context, "Nothing to undo")
        self.stage.rewind(turn)
        if not was_aided:
            self.stage.panel.flash(Sign("* AIDED|*AIDED", [icon("*"), capitals("AIDED")]))
        return None

    def _open_hint(self, action: Action) -> Outcome:
        """Opens the hint, or after a loss the review."""
        if self.session.slot.game.over:
            return link("review", "Review")
        if not self.session.preferences["aids"]:
            return Notice(self.context, _AIDS_OFF)
        if self.session.slot.beats_best:
            return link("question", "before_first_aid", "Hint", action)
        if memory.IS_SOURCE:
            # Compiling the hint needs the tiles' memory.
            self.stage.put_away()
            memory.collect()
        from handheld.scenes.coach import Hint

        return Hint(self.context)

    def _open_menu(self) -> Outcome:
        return link("menu", "MainMenu")

    def _open_loss(self, has_just_lost: bool) -> Scene:
        from handheld.scenes.endings import LOOK_MS, Loss

        loss = Loss(self.context)
        if has_just_lost:
            loss.settle_for(LOOK_MS)
        return loss
