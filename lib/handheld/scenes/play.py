"""The scene in which the game is played."""

from micropython import const

from engine.game import Turn
from handheld.common import Action, ms_between, ticks_ms
from handheld.scenes import Context, Notice, Outcome, Scene
from handheld.view import Text, capitals, digits, icon
from handheld.view.panel import Sign

_AIDS_OFF = const("Undo and hint are off")
_MENU_ADVICE_MS = const(5000)


class Play(Scene):
    repeats = ("a",)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.moved_at = ticks_ms()
        # With no B, a press may yet become a hold for the menu, which takes its move back. Until
        # the button is up, the move is open: its new tile and any ending do not show.
        self.open_move: tuple[Action, Turn] | None = None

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
            if label := self.context.label("b"):
                # It may be declared and never soldered, so a first game tells of the other way.
                advice.top = [capitals(f"NO {label}?")]
            self.stage.panel.put_up(advice, _MENU_ADVICE_MS)

    def handle(self, action: Action) -> Outcome:
        if ending := self.close():
            return ending
        if action.name == "a":
            return self.undo(action)
        if action.name == "b":
            return self.hint(action) if action.held else self.menu()
        return self.move(action)

    def hold(self, action: Action) -> Outcome:
        if self.open_move and action.at == self.open_move[0].at:
            self.open_move = None
            self.session.take_back()
            self.enter()
        elif ending := self.close():
            return ending
        return None if self.context.has("b") else self.menu()

    def update(self) -> Outcome:
        if self.session.is_first_start:
            from handheld.scenes.welcome import Welcome

            return Welcome(self.context)
        if self.open_move:
            return None if self.open_move[0].name in self.context.buttons.held else self.close()
        if self.session.slot.game.over:
            return self.loss(None)
        return None

    def move(self, action: Action) -> Outcome:
        session = self.session
        turn = session.move(action.name, ms_between(self.moved_at, action.at))
        self.moved_at = action.at
        stays_open = bool(turn) and not self.context.has("b")
        self.stage.play(turn, withhold=stays_open)
        self.context.sound(turn)
        if stays_open:
            self.open_move = action, turn
            return None
        return self.remark_on(turn, action.at)

    def close(self) -> Outcome:
        """Lets an open move stand."""
        if not self.open_move:
            return None
        action, turn = self.open_move
        self.open_move = None
        self.stage.reveal()
        return self.remark_on(turn, action.at)

    def remark_on(self, turn: Turn, at: int) -> Outcome:
        slot = self.session.slot
        milestone = self.session.claim_milestone(turn)
        if turn.wins:
            self.session.record_win()
            from handheld.scenes.win import Win

            return Win(self.context, at)
        if slot.game.over:
            return self.loss(at)
        if milestone:
            caption = f"* FIRST {milestone} *|FIRST {milestone}|*{milestone}"
            lines: list[Text] = [capitals("FIRST"), digits(milestone)]
            self.stage.panel.flash(Sign(caption, lines, bright=True))
        elif slot.beats_best and slot.game.score - turn.points <= slot.past_records.best_of(
            slot.deal
        ):
            lines = [capitals("NEW"), capitals("BEST")]
            self.stage.panel.flash(Sign("NEW BEST|BEST", lines, bright=True))
        return None

    def undo(self, action: Action) -> Outcome:
        session = self.session
        if action.repeated and not session.slot.history:
            # Holding A stops at the oldest move, and does not run on into the game before.
            return None
        if session.undo_new_game():
            return Notice(self.context, "Your game is back")
        if not session.preferences["aids"]:
            return Notice(self.context, _AIDS_OFF)
        if session.slot.beats_best and session.slot.history:
            return self.ask("Undo", action)
        was_aided = session.slot.aided
        turn = session.undo()
        if not turn:
            return Notice(self.context, "Nothing to undo")
        self.stage.rewind(turn)
        if not was_aided:
            self.stage.panel.flash(Sign("* AIDED|AIDED", [icon("*"), capitals("AIDED")]))
        return None

    def hint(self, action: Action) -> Scene:
        """After a loss, it is the review."""
        if self.session.slot.game.over:
            self.make_way()
            from handheld.scenes.review import Review

            return Review(self.context)
        if not self.session.preferences["aids"]:
            return Notice(self.context, _AIDS_OFF)
        if self.session.slot.beats_best:
            return self.ask("Hint", action)
        from handheld.scenes.coach import Hint

        return Hint(self.context)

    def ask(self, text: str, action: Action) -> Scene:
        """The first aid ends a game's claim to Best, which a slip of the thumb must not do."""
        from handheld.scenes.question import Question

        def agree() -> Action:
            self.session.mark_aided()
            return Action(action.name, held=action.held)

        return Question(self.context, f"{text}? Best stops here|{text}? Best stops|{text}?", agree)

    def menu(self) -> Scene:
        self.make_way()
        from handheld.scenes.menu import MainMenu

        return MainMenu(self.context)

    def loss(self, at: int | None) -> Scene:
        from handheld.scenes.endings import Loss

        return Loss(self.context, at)
