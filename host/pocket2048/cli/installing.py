"""The commands that put the game on a board, and take it off."""

from argparse import Namespace
from pathlib import Path

from pocket2048 import UserError
from pocket2048.drive import compiler
from pocket2048.drive.files import BOOT_OUT, Files, identify, read_if_there
from pocket2048.drive.game import compile_game, game_files
from pocket2048.drive.settings_file import Version
from pocket2048.install import finding


def flash(options: Namespace) -> None:
    from pocket2048.install import bootloader
    from pocket2048.install import flash as flashing

    drive = finding.find_drive_or_bootloader(options.drive)
    if finding.is_bootloader(drive):
        new = bootloader.install(drive, options.board, options.uf2, options.yes, options.dry_run)
        if new is None:
            return
        drive = new
    else:
        board_id = identify(read_if_there(drive / BOOT_OUT))[1]
        if options.board and board_id and bootloader.board_id_of(options.board) != board_id:
            raise UserError(
                f"{drive} has CircuitPython for {board_id}, not {options.board}. Leave out "
                "--board, or to replace CircuitPython hold BOOTSEL while you plug the board in."
            )
        if options.uf2:
            print("Note: --uf2 is not used, because the board is not in its bootloader.")
    game = chosen_form(options.source, finding.require_circuitpython(drive))
    flashing.flash(drive, game, _both_forms(), options.dry_run, options.verbose)


def check(options: Namespace) -> int:
    from pocket2048.install import check as checking

    drive = finding.find_drive(options.drive)
    game = game_files()
    problems = checking.problems(drive, game)
    print(*(problems or checking.verdict(drive, game)), sep="\n")
    return int(bool(problems))


def bundle(options: Namespace) -> None:
    from pocket2048.install import bundle as bundling
    from pocket2048.install import parts
    from pocket2048.virtual.boards import find_board
    from pocket2048.virtual.uf2 import read_uf2

    if options.out.suffix.lower() != ".uf2":
        if options.uf2 or options.settings:
            raise UserError("--uf2 and --settings are for a bundle whose name ends in .uf2.")
        game = chosen_form(options.source)
        if options.board:
            game = parts.for_board(game, find_board(options.board))
        bundling.bundle(options.out, game)
        return
    if not (options.board or options.uf2):
        raise UserError("A .uf2 needs --board NAME, or --uf2 with your board's CircuitPython.")
    bundling.require_new(options.out)
    firmware = read_uf2(chosen_image(options.board, options.uf2, ("RP2040", "RP2350")))
    bundling.bundle_uf2(options.out, chosen_form(options.source), firmware, options.settings)


def uninstall(options: Namespace) -> int:
    from pocket2048.install import uninstall as removing

    drive = finding.find_drive(options.drive)
    return int(not removing.uninstall(drive, _both_forms(), options.dry_run, options.verbose))


def _both_forms() -> list[Files]:
    source = game_files()
    return [source] if compiler.obstacle() else [source, compile_game(source)]


def chosen_form(source: bool, circuitpython: Version | None = None) -> Files:
    if source:
        return game_files()
    if reason := compiler.mismatch(circuitpython) or compiler.obstacle():
        print(f"Note: using source, which starts more slowly, because {reason}.")
        return game_files()
    return compile_game(game_files())


def chosen_image(name: str | None, file: Path | None, chips: tuple[str, ...]) -> Path:
    """The file, or else the official image of the named board, which must have one of `chips`."""
    from pocket2048.install import official
    from pocket2048.virtual import uf2
    from pocket2048.virtual.boards import SOLD, find_board

    if file and not name:
        return file
    board = find_board(name or "pico")
    suitable = {short: each for short, each in SOLD.items() if each.platform in chips}
    if board not in suitable.values():
        raise UserError(
            f"That needs a board with an {' or '.join(chips)}: one of {', '.join(suitable)}."
        )
    if file:
        official.require_board(uf2.read(file), board.id)
    return file or official.image_for(board.id)
