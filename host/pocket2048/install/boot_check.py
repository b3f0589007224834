"""Finds the calls in a boot.py that get in the way of the game or of these tools."""

import ast

_HIDES_DRIVE = (
    "can hide this drive from the next reset on: remove its disable_usb_drive or storage=False. "
    "Once it is hidden, safe mode shows it again."
)
_HIDES_CONSOLE = (
    "can turn off the serial console, which `pocket2048 save backup` needs: remove its "
    "usb_cdc.disable or console=False."
)
_RUNS_ANOTHER = "runs another program instead of the game: remove its set_next_code_file."


def problems(name: str, source: bytes) -> list[str]:
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):  # then the device runs none of it
        return []
    meanings = _meanings_in(tree)
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    faults = [_fault_of(call, _full_names(call.func, meanings)) for call in calls]
    return [f"{name} {fault}" for fault in dict.fromkeys(faults) if fault]


def _fault_of(call: ast.Call, names: set[str]) -> str | None:
    given = {each.arg: each.value for each in call.keywords}
    off = {key for key, value in given.items() if ast.unparse(value) in ("False", "0")}
    functions = {name.rpartition(".")[2] for name in names}
    # bootcfg is KMK's.
    if "disable_usb_drive" in functions or ("bootcfg" in functions and "storage" in off):
        return _HIDES_DRIVE
    if "usb_cdc.disable" in names or ("usb_cdc.enable" in names and "console" in off):
        return _HIDES_CONSOLE
    if "bootcfg" in functions and "cdc_console" in off:
        return _HIDES_CONSOLE
    if "set_next_code_file" in functions:
        file = call.args[0] if call.args else given.get("filename", ast.Constant(None))
        if not (isinstance(file, ast.Constant) and file.value in (None, "code.py", "/code.py")):
            return _RUNS_ANOTHER
    return None


def _meanings_in(tree: ast.AST) -> dict[str, set[str]]:
    """What each name is imported or assigned as. "*" has the modules that are imported whole."""
    meanings: dict[str, set[str]] = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                full_name = prefix + alias.name.removesuffix("*")
                meanings.setdefault(alias.asname or alias.name, set()).add(full_name)
    for node in ast.walk(tree):
        if isinstance(node, ast.Assign):
            for target in node.targets:
                names = _full_names(node.value, meanings)
                meanings.setdefault(ast.unparse(target), set()).update(names)
    return meanings


def _full_names(node: ast.expr, meanings: dict[str, set[str]]) -> set[str]:
    if isinstance(node, ast.Attribute):
        owners = _full_names(node.value, meanings) or {""}
        return {f"{owner}.{node.attr}" for owner in owners}
    if isinstance(node, ast.Name):
        from_stars = {module + node.id for module in meanings.get("*", ())}
        return meanings.get(node.id, {node.id} | from_stars)
    return set()
