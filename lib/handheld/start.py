"""Starts the screen, then the game, and starts them again after a fault.

This file is the one loading boundary. Every import costs a collection of the whole heap, so the
firmware loads in three parts: the game, the menus and the coach.
"""

from __future__ import annotations

from board_config.wiring import Wiring
from handheld.hardware.screen import Screen
from handheld.recovery import Recovery
from handheld.stale import require_one_version
from handheld.view.text import pages

TYPE_CHECKING = False
if TYPE_CHECKING:
    from handheld.coach import Coach
    from handheld.menus import Menus


def run(wiring: Wiring) -> None:
    screen = Screen(wiring)
    recovery = Recovery(screen)
    while True:
        try:
            screen.connect()
            require_one_version()
            if __file__.endswith(".py"):
                # Source takes seconds to compile.
                screen.show(next(pages("Loading...", screen.width, screen.height)))
                screen.refresh()
            from handheld.app import App

            App(wiring, screen).run((_load_menus, _load_coach))
        except Exception as error:
            # Ctrl-C and auto-reload are not Exceptions, so they pass through.
            if not recovery.recover(error):
                raise


def _load_menus() -> type[Menus]:
    from handheld.menus import Menus

    return Menus


def _load_coach() -> type[Coach]:
    from handheld.coach import Coach

    return Coach
