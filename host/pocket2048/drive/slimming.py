"""Rewrites the game's source, just before it is compiled, so that it takes less heap.

CircuitPython keeps every name that it has ever loaded, in pools that double. The pool after the
1,260th name takes 9 KB, which a Pico W cannot spare. Lines and function names stay as they are, so
tracebacks still lead to the source.
"""

import ast
import re

_PRIVATE = re.compile(r"\b_[A-Za-z]\w*")
_PRIVATE_NUMBER = re.compile(r"^(_[A-Z][A-Z_0-9]*) = ([0-9][0-9_.]*|0x[0-9A-F]+)$", re.MULTILINE)


def slimmed(source: bytes) -> bytes:
    try:
        tree = ast.parse(source)
    except SyntaxError:
        return source  # the compiler says where
    text = source.decode().replace("\r\n", "\n")
    # Only type checkers read these.
    text = text.replace("\nif TYPE_CHECKING:", "\nif False:")
    text = text.replace("\nfrom __future__ import annotations", "\n")
    # The compiler puts each such number where it is used.
    text = _PRIVATE_NUMBER.sub(r"\1 = const(\2)", text)
    # Every module then uses the same few names.
    short = {name: f"_{number}" for number, name in enumerate(_private_variables(tree))}
    return _PRIVATE.sub(lambda match: short.get(match[0], match[0]), text).encode()


def _private_variables(tree: ast.Module) -> list[str]:
    nodes = list(ast.walk(tree))
    classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
    # A base class in another module has short names of its own. Scene has no private ones.
    bases = {ast.unparse(base) for each in classes for base in each.bases}
    inherits = bases - {"Scene", "Exception", "Protocol", *(each.name for each in classes)}
    names: set[str] = set()
    kept: set[str] = set()
    for node in nodes:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            (kept if inherits else names).add(node.attr)
        elif isinstance(node, ast.FunctionDef):
            kept.add(node.name)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str | bytes):
            kept.update(_PRIVATE.findall(str(node.value)))
    return sorted(filter(_PRIVATE.fullmatch, names - kept))
