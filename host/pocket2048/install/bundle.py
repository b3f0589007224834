"""`pocket2048 bundle`: a folder or zip to drag onto the drive, or a UF2 to drag onto the board."""

import zipfile
from pathlib import Path

from pocket2048 import UserError
from pocket2048.drive import fat
from pocket2048.drive.files import BOOT_OUT, SETTINGS, Files, boot_out
from pocket2048.drive.game import HOW_TO_COMPILE, game_files, is_source
from pocket2048.drive.settings_file import NO_SAFE_MODE_DELAY, entries
from pocket2048.install import rehearsal, settings_check
from pocket2048.install.finding import OLDEST, dotted, too_old
from pocket2048.install.leaflet import leaflet
from pocket2048.install.manifest import MANIFEST, Manifest
from pocket2048.paths import draft_of, read_limited
from pocket2048.virtual import uf2
from pocket2048.virtual.boards import BOARDS

_NEWEST_LAYOUT = 10
_SAFE_MODE_KEY = entries(NO_SAFE_MODE_DELAY)[0].key
_BOOT_DRIVES = {"RP2040": "RPI-RP2", "RP2350": "RP2350"}
# CircuitPython puts these on a drive that it formats, to keep laptops from filling it.
_KEEP_OFF = (".fseventsd/no_log", ".metadata_never_index", ".Trashes", ".Trash-1000")


def bundle(out: Path, game: Files) -> None:
    files, is_zip = _with_papers(game), out.suffix.lower() == ".zip"
    if is_zip or not out.is_dir() or any(out.iterdir()):
        require_new(out)
    out.parent.mkdir(parents=True, exist_ok=True)
    # An empty folder may be a mount point or the working folder, so it is filled and not replaced.
    with draft_of(out / "bundle" if out.is_dir() else out) as draft:
        if is_zip:
            with zipfile.ZipFile(draft, "x", zipfile.ZIP_DEFLATED) as archive:
                for name, data in files.items():
                    archive.writestr(name, data)
        else:
            for name, data in files.items():
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                (draft / name).write_bytes(data)
        filling = out.is_dir()
    if filling:
        for path in sorted((out / "bundle").iterdir()):
            path.rename(out / path.name)
        (out / "bundle").rmdir()
    print(f"Wrote {out}. Drag its contents onto CIRCUITPY, with code.py last.")
    print("Merge lib with the one on the drive: Finder's Replace would delete other libraries.")


def bundle_uf2(out: Path, game: Files, firmware: uf2.Firmware, settings: Path | None) -> None:
    board, version = firmware.board, firmware.version
    if board is BOARDS["generic"]:
        raise UserError(
            f"That image is for {firmware.name}, whose flash layout is not known here. "
            "Install it, then run `pocket2048 flash`."
        )
    if not version or version < OLDEST or version[0] > _NEWEST_LAYOUT:
        raise UserError(
            f"That image is CircuitPython {dotted(version or ()) or 'of no known version'}. "
            f"Use one from {dotted(OLDEST)} to {_NEWEST_LAYOUT}.x, whose flash layout is known."
        )
    if reason := too_old(version, board.id):
        raise UserError(reason)
    # A byte-order mark would hide the first key from the device.
    text = (
        read_limited(settings, "a settings file").removeprefix(b"\xef\xbb\xbf") if settings else b""
    )
    trial = game_files() | {SETTINGS: text, BOOT_OUT: boot_out(version, board.id)}
    if problems := settings_check.problems(trial):
        raise UserError("\n".join([f"{settings} needs mending first.", *problems]))
    if is_source(game) and (problem := rehearsal.source_problem(trial)):
        raise UserError(f"{problem} {HOW_TO_COMPILE}")
    if all(entry.key != _SAFE_MODE_KEY for entry in entries(text)):
        # First, since a [section] would hide it.
        text = NO_SAFE_MODE_DELAY + text
    files = dict.fromkeys(_KEEP_OFF, b"") | {SETTINGS: text} | _with_papers(game)
    out.parent.mkdir(parents=True, exist_ok=True)
    with draft_of(out) as draft:
        draft.write_bytes(uf2.joined(firmware, fat.image_of(files, board.drive_size)))
    print(f"Wrote {out}: CircuitPython {dotted(version)} and the game, for {firmware.name}.")
    print(
        f"Start the board's bootloader, and drag it onto the drive {_BOOT_DRIVES[firmware.chip]}."
    )
    print("On a Pico, that is done by holding BOOTSEL while plugging it in.")
    print(
        "This REPLACES THE WHOLE CIRCUITPY DRIVE: copy your files off first. Saved games are kept."
    )


def _with_papers(game: Files) -> Files:
    files = leaflet() | game
    return {MANIFEST: Manifest.of(files).encode()} | files


def require_new(out: Path) -> None:
    if out.exists():
        raise UserError(f"{out} already exists. Remove it, or choose another name.")
