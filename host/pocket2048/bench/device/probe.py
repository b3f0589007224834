"""Wraps parts of the firmware from outside, so that the firmware needs no measuring hooks."""

from report import report, report_heap

from engine.game import Turn
from handheld.common import Action
from handheld.hardware import Screen
from handheld.idle import Idle
from handheld.scenes.listing import Listing
from handheld.scenes.play import Play
from handheld.view.motion import Slide
from handheld.view.stage import Stage

_update, _advice, _collect, _refresh = (
    Slide.update,
    Play._open_hint,
    Idle._collect_garbage,
    Screen.refresh,
)
_enter, _play = Listing.enter, Stage.play
_jumping = False
_drawing: Slide | None = None


def update(self: Slide) -> bool:
    global _drawing
    if self.progress == 0:
        report_heap("S")
    if self.sliding:
        _drawing = self
        report("F")
    return _update(self)


def play(self: Stage, turn: Turn, withhold: bool = False) -> None:
    global _jumping
    if turn and not self.slide_ms(turn):
        # Its tiles go to their cells in one frame.
        _jumping = True
        report_heap("S")
        report("F")
    _play(self, turn, withhold)


def refresh(self: Screen, landed: bool = False) -> None:
    global _drawing, _jumping
    _refresh(self, landed)
    if _jumping:
        _jumping = False
        report("f")
        report_heap("s")
    if _drawing:
        report("f")
        if not _drawing.sliding:
            report_heap("s")
        _drawing = None


def advice(self: Play, action: Action) -> object:
    """The first thing that happens when the hint or the review is asked for."""
    report("H")
    return _advice(self, action)


def enter(self: Listing) -> None:
    _enter(self)
    if getattr(self, "_points", None):
        report("L")


def collect(self: Idle) -> None:
    report_heap("C")
    report("G")
    _collect(self)
    report("g")
    report_heap("c", "K")


for owner, name, wrapper in (
    (Slide, "update", update),
    (Play, "_open_hint", advice),
    (Listing, "enter", enter),
    (Stage, "play", play),
    (Idle, "_collect_garbage", collect),
    (Screen, "refresh", refresh),
):
    setattr(owner, name, wrapper)
