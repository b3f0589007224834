"""Catches, without the emulator, what CPython accepts and CircuitPython does not.

The simulator already refuses modules and names that CircuitPython lacks.
"""

import ast

import pytest

from support.handheld import GAME

MISSING_METHODS = {
    *("rjust", "ljust", "zfill", "removeprefix", "removesuffix", "title", "capitalize"),
    *("casefold", "translate", "expandtabs", "bit_count", "_replace", "with_traceback"),
}


def faults(source):
    nodes = list(ast.walk(ast.parse(source)))
    assignments = (node for node in nodes if isinstance(node, ast.Assign))
    values = {ast.unparse(node.targets[0]): node.value for node in assignments}
    for node in nodes:
        match node:
            case ast.Match():
                yield "match"
            case ast.List(elts) | ast.Tuple(elts) if isinstance(node.ctx, ast.Load):
                yield from ("* in a literal" for item in elts if isinstance(item, ast.Starred))
            case ast.Dict(keys) if None in keys:
                yield "** in a literal"
            case ast.Call(ast.Attribute(attr=name)) if name in MISSING_METHODS:
                yield name
            case ast.Call(ast.Name("zip"), _, [_, *_]):
                yield "zip(strict=)"
            case ast.Call(ast.Name("next"), [_, _]):
                yield "next() with a default"
            case ast.Call(ast.Attribute(attr="startswith" | "endswith"), [given, *_]):
                if isinstance(values.get(ast.unparse(given), given), ast.Tuple):
                    yield "a tuple of prefixes or suffixes, which 9.2 refuses"
            case ast.Slice(step=step) if step is not None:
                yield "a stepped slice, which only lists allow"


def test_device_code_uses_nothing_that_circuitpython_lacks():
    ours = [
        name for name in GAME if name.endswith(".py") and "adafruit" not in name.split("/")[-2:][0]
    ]
    assert "lib/handheld/app.py" in ours
    assert [(name, fault) for name in ours for fault in faults(GAME[name])] == []


@pytest.mark.parametrize(
    "source",
    [
        "[*a, 1]",
        "{**a}",
        "s.zfill(3)",
        "A = ('a', 'b'); s.startswith(A)",
        "b'ab'[::-1]",
        "zip(a, b, strict=True)",
        "match a:\n case 1: pass",
    ],
)
def test_the_check_can_fail(source):
    assert len(list(faults(source))) == 1
