"""`pocket2048 bundle`: a folder or zip whose contents can be dragged onto the drive."""

import zipfile
from pathlib import Path

from pocket2048 import UserError
from pocket2048.drive.files import Files
from pocket2048.install.plan import MANIFEST, digest, manifest_of


def bundle(out: Path, game: Files) -> None:
    files = {MANIFEST: manifest_of({name: [digest(data)] for name, data in game.items()})} | game
    is_zip = out.suffix.lower() == ".zip"
    if out.exists() and (is_zip or not out.is_dir() or any(out.iterdir())):
        raise UserError(f"{out} already exists. Remove it, or choose another name.")
    if is_zip:
        out.parent.mkdir(parents=True, exist_ok=True)
        with zipfile.ZipFile(out, "x", zipfile.ZIP_DEFLATED) as archive:
            for name, data in files.items():
                archive.writestr(name, data)
    else:
        for name, data in files.items():
            (out / name).parent.mkdir(parents=True, exist_ok=True)
            (out / name).write_bytes(data)
    print(f"Wrote {out}. Drag its contents onto CIRCUITPY, with code.py last.")
    print("Merge lib with the one on the drive: Finder's Replace would delete other libraries.")
