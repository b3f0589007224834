"""What the game has to say over the board: a brief notice, a win, or a loss."""

from __future__ import annotations

from micropython import const

from engine.rules import DIRECTIONS, winning_rank
from engine.slot import Slot
from handheld.base import Action, ms_between, ms_since, ticks_ms
from handheld.scenes import HOME, Context, Scene
from handheld.view.banner import Cheer, notice, trophy
from handheld.view.panel import Card, Sign, card, score_card

TYPE_CHECKING = False
if TYPE_CHECKING:
    from handheld.scenes import Outcome

_NOTICE_MS = const(2500)
# After a win or a loss, a direction counts once the player has had time to look, and has paused.
_LOOK_MS = const(800)
_PAUSE_MS = const(350)
_PAUSE_BEFORE_AB_MS = const(200)
_PLACES = ("1ST", "2ND", "3RD", "4TH", "5TH")


class Notice(Scene):
    """A few words over the game. Any action takes them away, and is then played."""

    def __init__(self, context: Context, text: str) -> None:
        super().__init__(context)
        self._text = text

    def enter(self) -> None:
        stage = self.context.stage
        stage.follow(self.context.session.slot)
        stage.cover(notice(stage.grid, stage.layout.theme, self._text))
        self._shown_at = ticks_ms()

    def handle(self, action: Action) -> Outcome:
        return action

    def update(self) -> Outcome:
        return HOME if ms_since(self._shown_at) > _NOTICE_MS else None


class Ending(Scene):
    """Presses that were already under way when the game ended do not count."""

    def __init__(self, context: Context, at: int | None) -> None:
        """`at` is the time of the press that ended the game, if one just did."""
        super().__init__(context)
        self.stage = context.stage
        self.ended_at = self._last_press_at = ticks_ms() - _LOOK_MS if at is None else at

    def handle(self, action: Action) -> Outcome:
        is_direction = action.name in DIRECTIONS
        if action.held and is_direction:
            return action
        pause = ms_between(self._last_press_at, action.at)
        self._last_press_at = action.at
        if pause < (_PAUSE_MS if is_direction else _PAUSE_BEFORE_AB_MS):
            return None
        if is_direction and ms_between(self.ended_at, action.at) < _LOOK_MS:
            return None
        return self.answer(action)

    def answer(self, action: Action) -> Outcome:
        raise NotImplementedError


class Win(Ending):
    """The tile is cheered, and then its number is shown large until a press."""

    _cheered = _announced = False

    def answer(self, action: Action) -> Outcome:
        return action if action.name == "b" and not action.held else HOME

    def update(self) -> Outcome:
        stage, slot, theme = self.stage, self.stage.slot, self.stage.layout.theme
        if stage.moving or self._announced:
            return None
        rank = winning_rank(slot.game.size)
        if not self._cheered:
            self._cheered = self.busy = True
            cells = slot.game.cells
            stage.animate(lambda board: Cheer(board, theme, cells, cells.index(rank)))
        elif ms_since(self.ended_at) >= _LOOK_MS:
            self._announced, self.busy = True, False
            stage.follow(slot, Sign(card("*", "YOU", "WIN", lift=1, caption="* YOU WIN *")))
            stage.cover(trophy(stage.grid, theme, 1 << rank))
        return None


class Loss(Ending):
    """Gives the game's rank, and then in turn what each button will do. Directions do nothing."""

    _announced = False

    def answer(self, action: Action) -> Outcome:
        return None if action.name in DIRECTIONS else action

    def update(self) -> Outcome:
        stage = self.stage
        if not (stage.moving or self._announced):
            self._announced = True
            over = card("GAME", "OVER", plated=True, lift=2)
            below = _rank_card(stage.slot) + _advice(self.context)
            stage.follow(stage.slot, Sign(over, top=(score_card(stage.slot),), bottom=below))
        return None


def _rank_card(slot: Slot) -> tuple[Card, ...]:
    best_games, result = slot.records().best_games, slot.result()
    if result not in best_games:
        return (card("BEST", slot.best, caption=f"BEST {slot.best}|{slot.best}"),)
    return (card(_PLACES[best_games.index(result)], "BEST", lift=6),)


def _advice(context: Context) -> tuple[Card, ...]:
    cards = []
    if context.may_have("b"):
        cards.append(card("TAP B", "NEW", "GAME", lift=1, caption="B: NEW GAME"))
        cards.append(card("HOLD B", "REVIEW", lift=6, caption="HOLD B: REVIEW|HOLD B:REVIEW"))
    if not context.has("b"):
        cards.append(card("HOLD #", "NEW", "GAME", lift=1, caption="HOLD #: NEW GAME|HOLD #: NEW"))
    if not context.may_have("b"):
        cards.append(card("HOLD #", "REVIEW", lift=6, caption="HOLD #: REVIEW|HOLD #: MENU"))
    if context.may_have("a") and context.session.preferences["aids"]:
        cards.append(card("TAP A", "UNDO", lift=6, caption="A: UNDO"))
    return tuple(cards)
