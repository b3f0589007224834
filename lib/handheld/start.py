"""Starts the hardware and then the game.

Play always begins from an ordinary start. A fault page, or the repair of a save, ends in a reload,
because nothing else frees the names that they bring in.
"""

import gc
import os
import sys

import microcontroller
import supervisor
from micropython import const

from board_config.settings import ADD_ONS
from board_config.wiring import Wiring, WiringError
from handheld.hardware import Hardware, Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from handheld.app import App
    from handheld.view.layout import Layout

FOLDER = __file__.rsplit("/", 1)[0]
# More than the game can use. A chip with more may need the rest for its own drivers.
_ENOUGH_BYTES = const(180_000)


def run(wiring: Wiring) -> "App":
    """Returns with the game on the screen, or not at all."""
    _heap = open_the_heap()
    hardware = Hardware()
    app = None
    try:
        app = start(wiring, hardware)
    except Exception as error:
        # Ctrl-C and auto-reload are not Exceptions, so they pass through.
        from handheld.recovery import recover

        recover(hardware, error)
    finally:
        if not app:
            hardware.leave()
    if not app:
        supervisor.reload()
    return app  # type: ignore[return-value]


def open_the_heap() -> list[None]:
    """Makes CircuitPython take all of its heap at once. Keep the result until it is in use.

    Otherwise the heap grows in pieces, and only when a collection has failed to make room.
    """
    size = min(gc.mem_free(), _ENOUGH_BYTES)  # type: ignore[attr-defined]
    while True:
        try:
            # A long list is repeated much faster than a short one.
            heap: list[None] = [None] * 64 * (size // 256)
        except MemoryError:
            size -= 4096
        else:
            heap.clear()
            # A piece of heap counts as empty unless more than its first block is in use.
            heap.extend([None] * 8)
            return heap


def start(wiring: Wiring, hardware: Hardware) -> "App | None":
    """None if the save needed repair. The imports are late, so that the screen can show a fault."""
    from handheld.hardware.connect import connect

    screen, buttons = connect(hardware, wiring)
    if names := ", ".join(_stale_sources()):
        raise WiringError(f"Old files hide the new game: run pocket2048 flash, or delete {names}.")
    from handheld.view.layout import Grid, Layout

    layout = Layout(screen.display.width, screen.display.height, screen.is_colour)
    if __file__.endswith(".py"):
        _load_source(screen, layout)
    from engine.session import Session
    from handheld.app import App

    nvm: bytearray | None = microcontroller.nvm  # type: ignore[assignment]
    # Only the RP2040 and RP2350 can add to nvm without erasing it, and have a spare sector.
    if sys.platform.upper().startswith("RP2"):
        from handheld.hardware import spare

        session = Session(nvm, appends=True, spare=spare)
    else:
        session = Session(nvm, appends=False)
    if session.repair():
        return None
    if not Grid(layout, session.slot.game.size).readable:
        # A save from a larger screen.
        session.switch_size(4)
    if wiring["DISPLAY"] != "builtin":
        # Whoever wired a speaker wants to hear it. A ready-made handheld starts silent.
        session.preferences.defaults["sound"] = 1
    if wiring["DISPLAY"] == "builtin" or wiring.file_name in ADD_ONS.values():
        # Its buttons are known to be there. A wired one's must be pressed first.
        session.preferences.defaults.update({"has_a": 1, "has_b": 1})
    app = App(hardware, screen, buttons, layout, session)
    if keys := wiring.unused():
        names = ", _".join(keys)
        print(f"POCKET2048_{names} does not apply to this display: remove it from settings.toml.")
        if app.stack.at_home:
            from handheld.scenes import Notice

            text = "Not for this display: " + keys[0].replace("_", " ")
            app.stack.follow(Notice(app.stack.top.context, text))
    return app


def _load_source(screen: Screen, layout: "Layout") -> None:
    """All that the game needs when it has been copied to the drive as source.

    CircuitPython keeps each name that it meets for good. Met during play, those of source would
    lie strewn over the heap, and leave no gap in which to compile the next scene. So the files
    that play loads are compiled while there is room, and thrown away. The fonts are read too.
    """
    from handheld.view import SENTENCES, Box
    from handheld.view.page import Page

    page = Page(layout)
    room = Box(0, (layout.height - layout.line) // 2, layout.width, layout.line)
    page.write(SENTENCES, "Loading...", room)
    screen.show(page.group)
    screen.refresh()
    for fonts in layout.theme.fonts.values():
        for font in fonts:
            font.width("0")
    # These are the paths by which an import knows them, because a path is kept like a name.
    for folder in ("engine/hint", FOLDER + "/scenes", FOLDER + "/view"):
        package = folder.replace("/lib/", "").replace("/", ".")
        for name in os.listdir(folder):
            is_module = name.endswith(".py") and name[0] not in "._"
            if is_module and f"{package}.{name[:-3]}" not in sys.modules:
                path = f"{folder}/{name}"
                with open(path) as file:
                    compile(file.read(), path, "exec")
                gc.collect()
    # The game keeps this one, and would load it only once the heap is crowded.
    __import__("handheld.scenes.listing")


def _stale_sources() -> list[str]:
    """CircuitPython imports x.py before x.mpy, so old source can hide a newer compiled game."""
    try:
        # It says "source" or "compiled", for whichever form was copied last.
        with open(FOLDER + "/form.txt") as form:
            if form.read().strip() != "compiled":
                return []
    except OSError:
        return []
    found = []
    folders = ["/board_config", "/engine", FOLDER]
    for folder in folders:
        try:
            names = os.listdir(folder)
        except OSError:  # not a folder
            continue
        for name in names:
            if "." not in name:
                folders.append(f"{folder}/{name}")
            elif name.endswith(".py") and name[:-2] + "mpy" in names and name[0] != ".":
                found.append(f"{folder[1:]}/{name}")
    return sorted(found)
