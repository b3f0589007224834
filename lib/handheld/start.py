"""Starts the screen, then the game, and starts them again after a fault.

The screen comes first, and the rest is imported after it, so that a later fault can be shown.
"""

from __future__ import annotations

import gc
import os
import sys

import supervisor
from micropython import const

from board_config.wiring import Wiring, WiringError, require_recent
from handheld.hardware.screen import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from handheld.app import App

_HERE = __file__.rsplit("/", 1)[0]


def run(wiring: Wiring) -> None:
    screen = Screen(wiring)
    recovery = None
    kept = _memory_that_survives_a_reload()
    was_reloaded = supervisor.runtime.run_reason == supervisor.RunReason.SUPERVISOR_RELOAD
    locked = was_reloaded and kept[0] == 1
    while True:
        app = None
        try:
            app = _start(wiring, screen, locked)
            app.run()
        except Exception as error:
            # Ctrl-C and auto-reload are not Exceptions, so they pass through.
            if app:
                locked = app.stack.top.is_lock
            if app and isinstance(error, MemoryError):
                # Only a reload gives back an unbroken heap. The game resumes from its save.
                kept[0] = int(locked)
                print("Out of memory: starting again.")
                supervisor.reload()
            from handheld.recovery import Recovery

            recovery = recovery or Recovery(wiring, screen)
            if not recovery.recover(error):
                raise
        finally:
            screen.leave()


def _start(wiring: Wiring, screen: Screen, locked: bool) -> App:
    screen.connect()
    require_recent(wiring.board.board_id, sys.implementation.version[:3])
    _require_one_version()
    from handheld.view.layout import layout_for

    layout = layout_for(screen.width, screen.height, screen.is_colour)
    is_source = __file__.endswith(".py")
    if is_source:
        # Source takes seconds to compile.
        from handheld.view.page import message_page

        screen.show(message_page(layout, "Loading..."))
        screen.refresh()
        # Loaded during play, they would break up the room that compiling needs.
        layout.theme.load_fonts()
    from handheld.app import App

    if is_source:
        _meet_every_name()
    return App(wiring, screen, layout, locked)


def _meet_every_name() -> None:
    """Compiles the files that play will load later, and throws the result away.

    CircuitPython keeps each name that it meets for good. Met during play, those of source would
    lie strewn over what is left of the heap, and leave no gap in which to compile the next scene.
    """
    # These are the paths by which an import knows them, because a path is kept like a name.
    for folder in ("engine/hint", _HERE + "/scenes", _HERE + "/view"):
        package = folder.replace("/lib/", "").replace("/", ".")
        for name in os.listdir(folder):
            is_module = name.endswith(".py") and name[0] not in "._"
            if is_module and f"{package}.{name[:-3]}" not in sys.modules:
                path = f"{folder}/{name}"
                with open(path) as file:
                    compile(file.read(), path, "exec")
                gc.collect()


def _memory_that_survives_a_reload() -> bytearray:
    """Its first byte says whether the game was locked."""
    try:
        from alarm import sleep_memory
    except ImportError:
        # This chip has none, and a locked game is the safe one to come back to.
        return bytearray((1,))
    return sleep_memory  # type: ignore[return-value]


def _require_one_version() -> None:
    """CircuitPython imports x.py before x.mpy, so old source can hide a newer compiled game."""
    try:
        # It says "source" or "compiled", for whichever form was copied last.
        with open(_HERE + "/form.txt") as form:
            if form.read().strip() != "compiled":
                return
    except OSError:
        return
    stale = [path for top in ("/board_config", "/engine", _HERE) for path in _hiding_sources(top)]
    if stale:
        names = ", ".join(sorted(path.lstrip("/") for path in stale))
        raise WiringError(f"Old files hide the new game: run pocket2048 flash, or delete {names}.")


def _hiding_sources(folder: str) -> list[str]:
    found = []
    try:
        names = os.listdir(folder)
    except OSError:  # not a folder
        return []
    for name in names:
        if name.endswith(".py") and name[:-2] + "mpy" in names and not name.startswith("."):
            found.append(f"{folder}/{name}")
        elif "." not in name:
            found += _hiding_sources(f"{folder}/{name}")
    return found
