"""Everything that the firmware does about CircuitPython's heap.

The heap is about 160 KB on an RP2040, and the code of every scene does not fit in it at once.
Its garbage collector never moves an object, so the heap fragments: an allocation fails when no
one gap is large enough, however much is free in all. Three habits keep it in order.

1. Modules that are not needed are unloaded: those that only start the game, and closed scenes.
2. Whatever must last is made early, or just after a collection. Made among garbage, it would be
   left standing in the middle of a gap.
3. Every name in the code is an interned string (a "qstr"), which is never freed, even when its
   module is. So the table of them gets its full size at the start.
"""

import gc
import os
import sys

from micropython import const

# Whether the board compiles the game as it loads it, which takes memory.
IS_SOURCE = __file__.endswith(".py")
# More than the game can use. A chip with more may need the rest for its own drivers.
_ENOUGH_BYTES = const(180_000)
# With the names that the compiled game has met by then, these pass 1,260.
_FILLER_STRINGS = const(260)

_anchor: list[None] = []
_resident: set[str] = set()
_awaited: list[str] = []


def claim_heap() -> None:
    """Makes CircuitPython take all of its heap at once, in one piece.

    By itself it starts with 8 KB, and adds a piece each time that it runs out. No object can
    span two pieces, and many pieces take longer to collect.
    """
    global _anchor
    size = min(free_bytes(), _ENOUGH_BYTES)
    while not _anchor:
        try:
            # A long list is repeated much faster than a short one.
            _anchor = [None] * 64 * (size // 256)
        except MemoryError:
            size -= 1024
    # CircuitPython gives a piece back unless more than its first 16 bytes are in use.
    _anchor.clear()
    _anchor.extend([None] * 8)


def free_bytes() -> int:
    """In all, however small the gaps are."""
    return int(gc.mem_free())  # type: ignore[attr-defined]


def collect() -> None:
    """Collects garbage now, so that what is made next fills the lowest gaps."""
    gc.collect()


def keep_loaded_modules() -> None:
    """From now on, `unload_scenes` leaves the modules that are loaded at this moment."""
    _resident.update(sys.modules)


def keep_later(*names: str) -> None:
    """These modules will be kept too. They are loaded at the first pause, if not before."""
    _resident.update(names)
    _awaited.extend(names)


def tidy() -> None:
    """Uses a pause to load what `keep_later` has named, and to collect garbage."""
    while _awaited:
        __import__(_awaited.pop())
    gc.collect()


def unload_scenes() -> None:
    """Unloads every module that play does not need. An open scene keeps its own code alive."""
    _unload([name for name in sys.modules if name not in _resident])


def discard(*prefixes: str) -> None:
    """Unloads the modules whose names begin like this, and empties them. None may be in use.

    The collector takes any word on the processor's stack for a pointer, so a stale one could
    otherwise keep a whole module alive.
    """
    names = [name for name in sys.modules if any(map(name.startswith, prefixes))]
    for name in names:
        sys.modules[name].__dict__.clear()
    _unload(names)


def _unload(names: list[str]) -> None:
    for name in names:
        del sys.modules[name]
        # A package holds each of its modules as an attribute too.
        package, _, attribute = name.rpartition(".")
        if hasattr(sys.modules.get(package), attribute):
            delattr(sys.modules[package], attribute)
    gc.collect()


def grow_string_table() -> None:
    """Interns throwaway strings, until the table of interned strings has had to grow.

    It grows at the 1,260th string, by 8 KB in one piece, which the heap may not have later. It
    then has room for 2,540.
    """
    for code in range(256, 256 + _FILLER_STRINGS):
        # CircuitPython interns every string of one character.
        chr(code)


def intern(strings: list[str]) -> None:
    """Interns these, so that each later copy takes no memory of its own."""
    for string in strings:
        # Looking for an attribute interns its name.
        hasattr(gc, string)


def intern_names_in(folder: str, but_for: tuple[str, ...]) -> None:
    """Compiles the source files in a folder and throws the results away, which leaves the names.

    Compiling a scene in mid-play would otherwise strew new names over the gaps that the next
    scene needs. Spell `folder` as an import does, because paths are interned too.
    """
    for name in os.listdir(folder):
        if name.endswith(".py") and name[0] not in "._" and name[:-3] not in but_for:
            path = f"{folder}/{name}"
            with open(path) as file:
                compile(file.read(), path, "exec")
            gc.collect()
