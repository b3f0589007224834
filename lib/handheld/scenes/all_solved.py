"""The scene for having solved every puzzle."""

from micropython import const

from engine.preferences import ALONE
from handheld.common import Action, ms_since, ticks_ms
from handheld.scenes import BACK, Context, Outcome, Scene
from handheld.view import CUP, capitals, digits, icon
from handheld.view.splash import Splash

_TILE_EVERY_MS = const(250)
# The first tile looks like a 128, and each after it like a higher one.
_FIRST_RANK = const(7)


class AllSolved(Scene):
    """Their number comes up between two cups, a tile at a time, to a rising tune."""

    busy = True

    def __init__(self, context: Context, count: int) -> None:
        super().__init__(context)
        self._faces = [icon(CUP)] + [digits(int(digit)) for digit in str(count)] + [icon(CUP)]
        title = "EVERY PUZZLE SOLVED!|ALL SOLVED!"
        self._splash = Splash(context.layout, title, len(self._faces))
        self.group = self._splash.group
        mark_of = self.session.preferences.puzzle_mark
        alone = sum(1 for number in range(1, count + 1) if mark_of(number) == ALONE)
        words = f"{alone} WITHOUT A HINT|{alone} UNAIDED"
        self._splash.show_footer(
            [capitals("ALL WITHOUT A HINT|UNAIDED" if alone == count else words)]
        )
        self._tiles_shown = 0
        self._opened_at = ticks_ms()
        self.settle_for(_TILE_EVERY_MS * len(self._faces))

    def handle(self, action: Action) -> Outcome:
        return BACK

    def update(self) -> Outcome:
        index = self._tiles_shown
        if self.busy and ms_since(self._opened_at) >= index * _TILE_EVERY_MS:
            self._splash.show_tile(index, self._faces[index], _FIRST_RANK + index % 4)
            self.context.play_tone(_FIRST_RANK + index)
            self._tiles_shown += 1
            self.busy = self._tiles_shown < len(self._faces)
        return None
