"""Imports from a drive as CircuitPython does, seeing nothing of the laptop's own modules."""

import __future__

import builtins
from codecs import BOM_UTF8
from collections.abc import Mapping, Sequence
from functools import lru_cache
from types import CodeType, ModuleType
from typing import Any

from pocket2048.drive.files import Files

_SEARCH_PATH = ("", "lib/")
# Of the built-in modules that the game uses, those that give way to a file of their name.
REPLACEABLE = ("array", "binascii", "collections")


class UnknownBytecode(BaseException):
    """A limit of the simulator, so not an Exception that the firmware could catch."""


@lru_cache(maxsize=512)
def _compile(source: bytes | str, path: str, mode: str = "exec") -> CodeType:
    if isinstance(source, bytes) and source.startswith(BOM_UTF8):
        # CPython would skip it.
        raise SyntaxError("invalid syntax", (path, 1, 1, ""))
    # CircuitPython never evaluates annotations.
    code: CodeType = compile(source, path, mode, __future__.annotations.compiler_flag, True)
    return code


class Importer:
    def __init__(
        self, files: Files, sources: Files, native: Mapping[str, Any], **own_builtins: Any
    ) -> None:
        """`sources` is what to run in place of each .mpy file."""
        self._files, self._sources = files, sources
        tops = {path.removeprefix("lib/").replace(".", "/").split("/")[0] for path in files}
        hidden = tops.intersection(REPLACEABLE)
        self.modules = {name: module for name, module in native.items() if name not in hidden}
        self.imported: set[str] = set()
        importing = {"__import__": self._import, "compile": _compile}
        self._builtins = vars(builtins) | importing | own_builtins

    def run(self, path: str, name: str = "__main__") -> ModuleType:
        source = self._sources.get(path) if path.endswith(".mpy") else self._files[path]
        if source is None:
            raise UnknownBytecode(
                f"The simulator cannot run {path}: it is not what this version of the game "
                "compiles to. Run `pocket2048 flash` again, or use `pocket2048 emulate`."
            )
        self.imported.add(name)
        module = self.modules[name] = ModuleType(name)
        vars(module).update(__builtins__=self._builtins, __file__=f"/{path}")
        try:
            exec(_compile(source, path), vars(module))
        except BaseException:
            del self.modules[name]
            raise
        return module

    def load(self, name: str) -> Any:
        if name in self.modules:
            return self.modules[name]
        parent, _, child = name.rpartition(".")
        if parent:
            package = self.load(parent)
            if name not in self.modules:
                setattr(package, child, self._find(name))
            return self.modules[name]
        return self._find(name)

    def _find(self, name: str) -> ModuleType:
        for root in _SEARCH_PATH:
            stem = root + name.lower().replace(".", "/")
            is_package = any(path.startswith(f"{stem}/") for path in self._files)
            for suffix in (".py", ".mpy"):
                if (path := stem + "/__init__" * is_package + suffix) in self._files:
                    return self.run(path, name)
            if is_package:
                self.modules[name] = package = ModuleType(name)
                return package
        raise ImportError(f"no module named '{name}'")

    def _import(
        self,
        name: str,
        scope: dict[str, Any] | None = None,
        _: object = None,
        wanted: Sequence[str] | None = (),
        level: int = 0,
    ) -> Any:
        if level and scope:
            level -= scope["__file__"].endswith(("__init__.py", "__init__.mpy"))
            name = f"{scope['__name__'].rsplit('.', level)[0]}.{name}".rstrip(".")
        module = self.load(name)
        if not wanted:
            return self.modules[name.partition(".")[0]]
        for item in wanted:
            if item != "*" and not hasattr(module, item):
                self.load(f"{name}.{item}")
        return module
