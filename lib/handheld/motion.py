"""Animations. A frame is a function of the turn and the time since it began."""

from __future__ import annotations

from engine.session import SPEED
from handheld import ticks
from handheld.tiles import BARE_UP_TO, BUD, POP

TYPE_CHECKING = False
if TYPE_CHECKING:
    import displayio

    from engine import Turn
    from handheld.app import App
    from handheld.screen import Screen
    from handheld.stage import Stage

ARRIVED = 256
# By the SPEED preference: normal, fast, off, slow.
_SLIDE_MS = (100, 60, 0, 180)
# A frame is drawn for when it will be seen; the first would otherwise show no movement.
_LEAD_MS = 12
# A moving tile also dirties the neighbour that it replaces, and displayio draws that twice.
# When this many framed tiles take a step this long, repainting the whole screen is cheaper.
_CROWD = 9
_LONG_STEP = 40
_NUDGE_MS = 60
_NUDGES = {"up": (0, -2), "down": (0, 2), "left": (-2, 0), "right": (2, 0)}


def animate(app: App, direction: str, turn: Turn) -> None:
    """Shows a turn that the engine has already played, ending the one before."""
    stage, slide_ms = app.stage, _SLIDE_MS[app.session.preferences[SPEED]]
    if not slide_ms:
        stage.show()
        return
    if stage.motion:
        stage.show(turn.before)
    stage.motion = Slide(stage, app.screen, turn, slide_ms) if turn else Nudge(stage, direction)


class Motion:
    sliding = False

    def __init__(self, stage: Stage, pushes: list[tuple[int, int, int]]) -> None:
        """Each push is a cell and how far across and down its tile goes."""
        self.stage = stage
        self._flights: list[tuple[displayio.TileGrid, int, int, int, int]] = []
        for cell, dx, dy in pushes:
            sprite = stage.board.sprites[cell]
            self._flights.append((sprite, sprite.x, sprite.y, dx, dy))
        self._started = ticks.now()

    def elapsed(self) -> int:
        return ticks.since(self._started) + _LEAD_MS

    def fly(self, progress: int) -> None:
        """From 0 to ARRIVED. This allocates nothing, so no collection can start in a slide."""
        for sprite, x, y, dx, dy in self._flights:
            if dx:
                sprite.x = x + (dx * progress + 128 >> 8)
            else:
                sprite.y = y + (dy * progress + 128 >> 8)


class Slide(Motion):
    """Tiles slide, easing out. Then merged tiles pop and the new one grows in."""

    def __init__(self, stage: Stage, screen: Screen, turn: Turn, slide_ms: int) -> None:
        centres = stage.layout.centres
        pushes = []
        for source, target in turn.slides:
            (x, y), (to_x, to_y) = centres[source], centres[target]
            pushes.append((source, to_x - x, to_y - y))
        super().__init__(stage, pushes)
        self._screen, self._turn, self._slide_ms = screen, turn, slide_ms
        self._crowded = (
            len(pushes) >= _CROWD
            and sum(turn.before[source] > BARE_UP_TO for source, _ in turn.slides) >= _CROWD
        )
        self.sliding = True
        self.progress = 0
        self._landed = False

    def update(self) -> None:
        if self.sliding:
            left = max(0, ARRIVED - self.elapsed() * ARRIVED // self._slide_ms)
            step = ARRIVED - left * left // ARRIVED - self.progress
            self.progress += step
            self.sliding = self.progress < ARRIVED
            self.fly(self.progress)
            if self._crowded and step > _LONG_STEP:
                self._screen.repaint()
        elif self.elapsed() >= self._slide_ms * 8 // 5:
            self.stage.show()
        elif not self._landed:
            self.land()
            poses = dict.fromkeys(self._turn.merges, POP)
            if self._turn.spawn:
                poses[self._turn.spawn[0]] = BUD
            self.stage.draw(self.stage.slot.game.cells, poses)

    def land(self) -> None:
        """Hands each tile to its new cell, so that only merged ones need redrawing."""
        if self._landed:
            return
        self._landed = True
        self.fly(ARRIVED)
        board = self.stage.board
        for source, target in self._turn.slides:
            sprite = board.sprites.pop(source)
            if target in board.sprites:
                board.retire(sprite)
            else:
                board.sprites[target], board.looks[target] = sprite, board.looks[source]
            board.looks[source] = 0


class Nudge(Motion):
    """A blocked move bumps the leading tiles into the wall."""

    def __init__(self, stage: Stage, direction: str) -> None:
        game = stage.slot.game
        leaders = [line[0] for line in game.lines[direction] if game.cells[line[0]]]
        super().__init__(stage, [(cell,) + _NUDGES[direction] for cell in leaders])
        self.fly(ARRIVED)

    def update(self) -> None:
        if self.elapsed() >= _NUDGE_MS:
            self.stage.show()

    def land(self) -> None:
        self.fly(0)
