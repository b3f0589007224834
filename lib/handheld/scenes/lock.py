"""The lock, which keeps a pocket from playing."""

from micropython import const

from handheld.common import Action, ms_between, ms_since
from handheld.scenes import HOME, Context, Outcome, Scene
from handheld.view import ARROWS, SOLID, THIN, capitals, icon
from handheld.view.splash import Splash

# Opposite directions, which a D-pad that is rolled or leant on does not give.
_CODE = const(("up", "down", "left", "right"))
_PAUSE_MS = const(1500)
_AWAKE_MS = const(6000)
# Long enough to read LOCKED, and to let go of the button.
_GOING_TO_SLEEP_MS = const(700)


class Lock(Scene):
    """Opens to the four directions that it shows. A wrong press makes it deaf until a pause."""

    is_lock = True

    def __init__(self, context: Context, going_to_sleep: bool = False) -> None:
        super().__init__(context)
        self._splash = Splash(context.layout, "LOCKED")
        self.group = self._splash.group
        self.awake_ms = _GOING_TO_SLEEP_MS if going_to_sleep else _AWAKE_MS
        self._correct_presses = 0
        self._wrong_at: int | None = None

    def enter(self) -> None:
        # LOCKED tells the player that it is safe to switch off, so the save comes first.
        self.session.flush()

    def handle(self, action: Action) -> Outcome:
        self.awake_ms = _AWAKE_MS
        is_deaf = self._wrong_at is not None and ms_between(self._wrong_at, action.at) < _PAUSE_MS
        if is_deaf or action.held or action.name != _CODE[self._correct_presses]:
            self._correct_presses = 0
            self._wrong_at = action.at
            return None
        self._correct_presses += 1
        return HOME if self._correct_presses == len(_CODE) else None

    hold = handle

    def update(self) -> Outcome:
        is_deaf = self._wrong_at is not None and ms_since(self._wrong_at) < _PAUSE_MS
        for index, direction in enumerate(_CODE):
            rank = SOLID if index < self._correct_presses else THIN
            self._splash.show_tile(index, icon(ARROWS[direction]), rank)
        words = "WAIT A MOMENT|WAIT" if is_deaf else "PRESS THESE TO OPEN|PRESS THESE"
        self._splash.show_footer([capitals(words)])
        return None
