"""The button test, for checking the wiring."""

from micropython import const

from engine.rules import DIRECTIONS
from handheld.common import ms_since, ticks_ms
from handheld.scenes import HOME, Context, Outcome, Scene
from handheld.view import ARROWS, CAPITALS, ICONS, SENTENCES, SOLID, THIN
from handheld.view.splash import Splash

# Leaving takes no button, because any of them may be the faulty one.
_LEAVE_MS = const(5000)


class ButtonTest(Scene):
    """Lights a tile for each button that is down."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.names = list(DIRECTIONS) + sorted(context.buttons.labels)
        self.splash = Splash(context.layout, "BUTTON TEST", len(self.names))
        self.splash.show_footer([(CAPITALS, "WAIT 5 S TO LEAVE|ENDS IN 5 S")])
        self.group = self.splash.group
        self.shown: list[str] | None = None
        self.started = ticks_ms()

    def update(self) -> Outcome:
        down = sorted(self.context.buttons.held)
        if down != self.shown:
            self.shown = down
            self.started = ticks_ms()
            print("Buttons down:", " ".join(down) or "none")
            for index, name in enumerate(self.names):
                rank = SOLID if name in down else THIN
                face = (
                    (ICONS, ARROWS[name])
                    if name in ARROWS
                    else (SENTENCES, self.context.label(name))
                )
                self.splash.show_tile(index, face, rank)
        return HOME if ms_since(self.started) > _LEAVE_MS else None
