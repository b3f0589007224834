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
    """An animation of some of a board's tiles. `sliding` is true until a move's have arrived."""

    sliding = False

    def __init__(self, board: BoardView, pushes: list[tuple[int, int, int]]) -> None:
        """Takes the pushes: each is a cell, and how far across and down its tile goes."""
        self.board = board
        self._flights = []
        for cell, across, down in pushes:
            sprite = board.sprites[cell]
            self._flights.append((sprite, sprite.x, sprite.y, across, down))
        self._began_at = ticks_ms()

    def update(self) -> bool:
        """Draws the frame for this moment, or returns False once it is over."""
        raise NotImplementedError

    def land(self) -> None:
        """Leaves every sprite on the cell that the board has it on."""
        self._fly(0)

    def elapsed(self) -> int:
        """The milliseconds from its start to when the frame being drawn will be seen."""
        return ms_since(self._began_at) + _LEAD_MS

    def _fly(self, progress: int) -> None:
        """Puts the tiles part of the way along. `progress` runs from 0 to _ARRIVED."""
        for sprite, x, y, across, down in self._flights:
            if across:
                sprite.x = x + (across * progress + _ARRIVED // 2) // _ARRIVED
            else:
                sprite.y = y + (down * progress + _ARRIVED // 2) // _ARRIVED


class _Glide(Motion):
    """The tiles of a turn travel, easing out."""

    def __init__(self, board: BoardView, turn: Turn, slide_ms: int) -> None:
        pushes = []
        for source, target in turn.slides:
            x, y = board.grid.centre(source)
            to_x, to_y = board.grid.centre(target)
            pushes.append((source, to_x - x, to_y - y))
        super().__init__(board, pushes)
        self._turn = turn
        self._slide_ms = slide_ms
        self.sliding = True
        self.progress = 0

    def _advance(self) -> int:
        """Works out how far the tiles have come by now."""
        left = max(0, _ARRIVED - self.elapsed() * _ARRIVED // self._slide_ms)
        self.progress = _ARRIVED - left * left // _ARRIVED
        self.sliding = self.progress < _ARRIVED
        return self.progress


class Slide(_Glide):
    """A move. Once the tiles have arrived, merged ones pop and the new one grows in."""

    _landed = False

    def update(self) -> bool:
        turn = self._turn
        if self.sliding:
            self._fly(self._advance())
        elif self.elapsed() >= self._slide_ms * 8 // 5:
            return False
        elif not self._landed:
            self.land()
            poses = dict.fromkeys(turn.merges, POP)
            if turn.spawn:
                poses[turn.spawn[0]] = BUD
            self.board.show(turn.after, poses)
        return True

    def land(self) -> None:
        if not self._landed:
            self._landed = True
            self._fly(_ARRIVED)
            self.board.hand_over(self._turn.slides)


class Rewind(_Glide):
    """An undo: the tiles of the position before the turn glide back into their cells."""

    def update(self) -> bool:
        self._fly(_ARRIVED - self._advance())
        return self.sliding


class Nudge(Motion):
    """A blocked move bumps the leading tiles into the wall."""

    def __init__(self, board: BoardView, lines: list[tuple[int, ...]], direction: str) -> None:
        leaders = [line[0] for line in lines if line[0] in board.sprites]
        super().__init__(board, [(cell,) + _NUDGES[direction] for cell in leaders])
        self._fly(_ARRIVED)

    def update(self) -> bool:
        return self.elapsed() < _NUDGE_MS
