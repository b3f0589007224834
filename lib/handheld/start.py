"""Starts the screen, then the game, and starts them again after a fault.

This file is the one loading boundary. Every import costs a collection of the whole heap, so only
what the first move needs is loaded before it.
"""

from __future__ import annotations

import gc
import os
import sys
import time

import supervisor

from board_config.wiring import Wiring
from handheld.hardware.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from handheld.coach import Coach
    from handheld.menus import Menus
    from handheld.openers import Openers
    from handheld.scenes.ending import Endings

# What the menus and the coach take together, with room to work.
_HEAP_FOR_BOTH = 60_000
# Running out of memory sooner than this would only happen again.
_SETTLED_SECONDS = 10


def run(wiring: Wiring) -> None:
    screen, loader, recovery = Screen(wiring), Loader(), None
    started = time.monotonic()
    while True:
        try:
            screen.connect()
            if "game.py" in os.listdir("/engine"):
                # It may be left from an earlier install. If not, it takes seconds to compile.
                _require_one_version()
                from handheld.view.text import pages

                screen.show(next(pages("Loading...", screen.width, screen.height)))
                screen.refresh()
            if recovery:
                loader.make_room("")
            _play(wiring, screen, loader)
        except Exception as error:
            # Ctrl-C and auto-reload are not Exceptions, so they pass through.
            if isinstance(error, MemoryError) and time.monotonic() - started > _SETTLED_SECONDS:
                # Only a reload gives back an unbroken heap. The game resumes from its save.
                print("Out of memory: starting again.")
                supervisor.reload()
            from handheld.recovery import Recovery

            recovery = recovery or Recovery(wiring, screen)
            if not recovery.recover(error):
                raise
        finally:
            screen.leave()


def _play(wiring: Wiring, screen: Screen, loader: Loader) -> None:
    from handheld.app import App

    App(wiring, screen).run(loader)


def _require_one_version() -> None:
    from handheld.stale import require_one_version

    require_one_version()


class Loader:
    """The parts that load later. A small heap, like the Pico W's, holds them by turns."""

    def __init__(self) -> None:
        self._resident: set[str] = set()
        self._roomy = True
        self._visitor = ""

    def has_room_for_all(self) -> bool:
        if not self._resident:
            self._resident = set(sys.modules)
            _require_one_version()
            gc.collect()
            self._roomy = gc.mem_free() >= _HEAP_FOR_BOTH  # type: ignore[attr-defined]
        return self._roomy

    def endings(self) -> type[Endings]:
        from handheld.scenes.ending import Endings

        return Endings

    def openers(self) -> type[Openers]:
        self.make_room("openers")
        from handheld.openers import Openers

        return Openers

    def menus(self) -> type[Menus]:
        self.make_room("menus")
        from handheld.menus import Menus

        return Menus

    def coach(self) -> type[Coach]:
        self.make_room("coach")
        from handheld.coach import Coach

        return Coach

    def make_room(self, visitor: str) -> None:
        if not self.has_room_for_all() and visitor != self._visitor:
            self._visitor = visitor
            for name in set(sys.modules) - self._resident:
                del sys.modules[name]
                package, _, module = name.rpartition(".")
                if package in self._resident:
                    delattr(sys.modules[package], module)
            gc.collect()
