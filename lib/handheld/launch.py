"""The start, step by step. Each step imports what it needs, so the picture comes soonest."""

import os
import sys

import board
import microcontroller
import supervisor
from micropython import const

import handheld
from handheld import memory

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from engine.session import Session
    from handheld.app import App
    from handheld.hardware import Hardware, Screen
    from handheld.hardware.buttons import Buttons
    from handheld.view.layout import Layout
    from handheld.view.stage import Stage

_FOLDER = __file__.rsplit("/", 1)[0]
# Nobody edits the package's own file, so as source it stands for a whole install.
_IS_SOURCE = handheld.__file__.endswith(".py")
# The scenes, views and parts of the hint that are loaded by the start, or else hardly ever.
_NOT_LOADED_IN_PLAY = const(
    (
        "board",
        "colour",
        "layout",
        "measure",
        "motion",
        "older",
        "one_bit",
        "page",
        "panel",
        "play",
        "stage",
        "text",
    )
)


def start() -> "App":
    """Returns the game, ready to run. A fault is explained instead, and ends in a reload."""
    if _IS_SOURCE and _was_compiled_last():
        _refuse_old_source()
    from handheld.hardware import Hardware

    hardware = Hardware()
    app = None
    try:
        app = _take_steps(hardware)
    except Exception as error:
        # Ctrl-C and auto-reload are not Exceptions, so they pass through.
        _explain_and_reload(hardware, error)
    finally:
        if not app:
            hardware.leave()
    return app  # type: ignore[return-value]


def _take_steps(hardware: "Hardware") -> "App":
    _cache_built_in_modules()
    screen, buttons = _wire(hardware)
    _free_wiring_code()
    layout = _lay_out(screen)
    if _IS_SOURCE:
        _prepare_for_source(screen, layout)
    session = _open_save(hardware, layout)
    stage = _draw_board(screen, layout, session)
    return _load_the_rest(hardware, screen, buttons, stage, session)


def _cache_built_in_modules() -> None:
    """A file may replace these, so each import would search the whole drive for them again."""
    for name in ("binascii", "collections"):
        sys.modules[name] = __import__(name)


def _wire(hardware: "Hardware") -> "tuple[Screen, Buttons]":
    """Starts the screen, the buttons and any extras, as the board file and settings.toml say."""
    from board_config.settings import AMPLE_HEAP, MOST_PIXELS_BESIDE_SOURCE
    from board_config.wiring import Wiring
    from handheld.hardware.connect import connect

    wiring = Wiring(board, os.getenv)
    screen, buttons = connect(hardware, wiring)
    width, height = screen.display.width, screen.display.height
    is_large = width * height > MOST_PIXELS_BESIDE_SOURCE
    if _IS_SOURCE and is_large and memory.free_bytes() < AMPLE_HEAP:
        raise wiring.fault("source too large", (), width, height)
    return screen, buttons


def _free_wiring_code() -> None:
    memory.discard(
        "adafruit_",
        "board_config",
        "handheld.hardware.connect",
        "handheld.hardware.display",
        "handheld.hardware.wired_lcd",
    )


def _lay_out(screen: "Screen") -> "Layout":
    from handheld.view.measure import layout_for, theme_for

    theme = theme_for(screen.is_colour)
    layout = layout_for(screen.display.width, screen.display.height, screen.is_colour, theme)
    memory.discard("handheld.view.measure")
    return layout


def _prepare_for_source(screen: "Screen", layout: "Layout") -> None:
    """Says that the game is loading, and does now what would fragment the heap in mid-play."""
    from handheld.view import SENTENCES, Box
    from handheld.view.page import Page

    page = Page(layout)
    room = Box(0, (layout.height - layout.line) // 2, layout.width, layout.line)
    page.write(SENTENCES, "Loading...", room)
    screen.show(page.group)
    screen.refresh()
    for folder in ("engine/hint", _FOLDER + "/view"):
        memory.intern_names_in(folder, but_for=_NOT_LOADED_IN_PLAY)
    layout.theme.load_fonts()


def _open_save(hardware: "Hardware", layout: "Layout") -> "Session":
    """Reads the saved games, and repairs a save that is old or damaged."""
    from engine.save.v3 import field_names
    from engine.session import Session
    from handheld.view.layout import Grid

    if _IS_SOURCE or layout.is_colour:
        # This spares 2 KB, which the compiled game on an OLED can afford, and takes 30 ms.
        memory.intern(field_names())
    nvm: bytearray | None = microcontroller.nvm  # type: ignore[assignment]
    # Only the RP2040 and RP2350 can add to nvm without erasing it, and have a spare sector.
    if sys.platform.upper().startswith("RP2"):
        from handheld.hardware import spare

        session = Session(nvm, appends=True, spare=spare)
    else:
        session = Session(nvm, appends=False)
    if session.repair() and hardware.may_reload():
        # Only a reload frees the names that the repair's code has interned.
        supervisor.reload()
    memory.discard(
        "engine.save.opening", "engine.save.scan", "engine.save.mend", "engine.save.older"
    )
    if not Grid(layout, session.slot.game.size).readable:
        # A save from a larger screen.
        session.switch_size(4)
    if not hardware.is_ready_made:
        # Whoever wired a speaker wants to hear it. A ready-made handheld starts silent.
        session.preferences.defaults["sound"] = 1
    if hardware.has_known_buttons:
        session.preferences.defaults.update({"has_a": 1, "has_b": 1})
    return session


def _draw_board(screen: "Screen", layout: "Layout", session: "Session") -> "Stage":
    """Shows the saved game while the rest loads. Presses wait in their queue meanwhile."""
    from handheld.view.stage import Stage

    stage = Stage(layout, session.preferences)
    if not (session.is_first_start or session.preferences.remembered("in_puzzle")):
        stage.follow(session.slot)
        screen.set_brightness(session.preferences["brightness"])
        screen.show(stage.group)
        screen.refresh()
    return stage


def _load_the_rest(
    hardware: "Hardware", screen: "Screen", buttons: "Buttons", stage: "Stage", session: "Session"
) -> "App":
    """Loads the main loop, and the other code that stays in the heap for good."""
    if _IS_SOURCE:
        memory.intern_names_in(_FOLDER + "/scenes", but_for=_NOT_LOADED_IN_PLAY)
    from handheld.app import App

    memory.keep_loaded_modules()
    if not _IS_SOURCE:
        memory.grow_string_table()
        if not stage.layout.is_colour:
            # Most scenes are lists, so where there is the memory their code is kept at hand.
            memory.keep_later("handheld.scenes.listing", "handheld.view.rows")
    return App(hardware, screen, buttons, stage, session)


def _explain_and_reload(hardware: "Hardware", error: Exception) -> None:
    """Shows what has stopped the start, in the memory that the game had taken so far."""
    hardware.free_picture()
    memory.discard("engine", "handheld.app", "handheld.scenes", "handheld.view")
    from handheld.recovery import recover

    recover(hardware, error)
    supervisor.reload()


def _was_compiled_last() -> bool:
    """form.txt says "source" or "compiled", for whichever form was last copied to the drive."""
    try:
        with open(_FOLDER + "/form.txt") as form:
            return form.read().strip() == "compiled"
    except OSError:
        return False


def _refuse_old_source() -> None:
    """CircuitPython imports x.py before x.mpy, so an old install's source hides the new game."""
    sentence = (
        "Old files hide the new game: run pocket2048 flash, or delete every .py that has an .mpy "
        "beside it."
    )
    try:
        # These are the old files.
        from board_config.wiring import WiringError
        from handheld.hardware import Hardware
        from handheld.recovery import recover

        hardware = Hardware()
        _wire(hardware)
        recover(hardware, WiringError(sentence))
    except Exception:  # they are too old to show it on the screen
        print(sentence)
    raise SystemExit
