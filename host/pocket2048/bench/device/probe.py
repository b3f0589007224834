"""Wraps parts of the firmware from outside, so that the firmware needs no measuring hooks."""

import gc

from report import report, report_heap

from handheld.idle import Idle
from handheld.motion import Slide
from handheld.play import Play
from handheld.screen import Screen

_update, _hint, _pass_time = Slide.update, Play.hint, Idle.pass_time
_refresh = Screen.refresh
_drawing: Slide | None = None


def update(self: Slide) -> None:
    global _drawing
    if self.progress == 0:
        report_heap("S")
    if self.sliding:
        _drawing = self
        report("F")
    _update(self)


def refresh(self: Screen) -> None:
    global _drawing
    _refresh(self)
    if _drawing:
        report("f", _drawing.progress)
        if not _drawing.sliding:
            report_heap("s")
        _drawing = None


def hint(self: Play) -> None:
    report("H")
    _hint(self)


def pass_time(self: Idle) -> None:
    """Makes the collection that the firmware is about to make, and times it."""
    if self._app.made_garbage:
        self._app.made_garbage = False
        report_heap("C")
        report("G")
        gc.collect()
        report("g")
        report_heap("c")
    _pass_time(self)


for owner, name, wrapper in (
    (Slide, "update", update),
    (Play, "hint", hint),
    (Idle, "pass_time", pass_time),
    (Screen, "refresh", refresh),
):
    setattr(owner, name, wrapper)
