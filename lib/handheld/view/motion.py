"""Animations. A frame is a function of the turn and the time since it began."""

from micropython import const

from engine.game import Turn
from handheld.common import ms_since, ticks_ms
from handheld.view.board import BUD, POP, BoardView

_ARRIVED = const(256)
# A frame is drawn for when it will be seen; the first would otherwise show no movement.
_LEAD_MS = const(12)
_NUDGE_MS = const(60)
_NUDGES = {"up": (0, -2), "down": (0, 2), "left": (-2, 0), "right": (2, 0)}


class Motion:
    sliding = False

    def __init__(self, board: BoardView, pushes: list[tuple[int, int, int]]) -> None:
        """Each push is a cell and how far across and down its tile goes."""
        self.board = board
        self._flights = []
        for cell, across, down in pushes:
            sprite = board.sprites[cell]
            self._flights.append((sprite, sprite.x, sprite.y, across, down))
        self.started = ticks_ms()

    def update(self) -> bool:
        """Draws the frame for this moment, or returns False once it is over."""
        raise NotImplementedError

    def land(self) -> None:
        """Leaves every sprite on the cell that the board has it on."""
        self.fly(0)

    def elapsed(self) -> int:
        return ms_since(self.started) + _LEAD_MS

    def fly(self, progress: int) -> None:
        """`progress` runs from 0 to _ARRIVED."""
        for sprite, x, y, across, down in self._flights:
            if across:
                sprite.x = x + (across * progress + _ARRIVED // 2) // _ARRIVED
            else:
                sprite.y = y + (down * progress + _ARRIVED // 2) // _ARRIVED


class Glide(Motion):
    """The tiles of a turn travel, easing out."""

    def __init__(self, board: BoardView, turn: Turn, slide_ms: int) -> None:
        pushes = []
        for source, target in turn.slides:
            x, y = board.grid.centre(source)
            to_x, to_y = board.grid.centre(target)
            pushes.append((source, to_x - x, to_y - y))
        super().__init__(board, pushes)
        self.turn = turn
        self.slide_ms = slide_ms
        self.sliding = True
        self.progress = 0

    def advance(self) -> int:
        left = max(0, _ARRIVED - self.elapsed() * _ARRIVED // self.slide_ms)
        self.progress = _ARRIVED - left * left // _ARRIVED
        self.sliding = self.progress < _ARRIVED
        return self.progress


class Slide(Glide):
    """Once the tiles have arrived, merged ones pop and the new one grows in."""

    landed = False

    def update(self) -> bool:
        turn = self.turn
        if self.sliding:
            self.fly(self.advance())
        elif self.elapsed() >= self.slide_ms * 8 // 5:
            return False
        elif not self.landed:
            self.land()
            poses = dict.fromkeys(turn.merges, POP)
            if turn.spawn:
                poses[turn.spawn[0]] = BUD
            self.board.show(turn.after, poses)
        return True

    def land(self) -> None:
        if not self.landed:
            self.landed = True
            self.fly(_ARRIVED)
            self.board.hand_over(self.turn.slides)


class Rewind(Glide):
    """The board already shows the position before the turn. Its tiles come back from afar."""

    def update(self) -> bool:
        self.fly(_ARRIVED - self.advance())
        return self.sliding


class Nudge(Motion):
    """A blocked move bumps the leading tiles into the wall."""

    def __init__(self, board: BoardView, lines: list[tuple[int, ...]], direction: str) -> None:
        leaders = [line[0] for line in lines if line[0] in board.sprites]
        super().__init__(board, [(cell,) + _NUDGES[direction] for cell in leaders])
        self.fly(_ARRIVED)

    def update(self) -> bool:
        return self.elapsed() < _NUDGE_MS
