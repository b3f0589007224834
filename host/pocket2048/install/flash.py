"""`pocket2048 flash`: copies the game onto a CIRCUITPY drive, losing nothing."""

import os
import tempfile
from datetime import datetime
from pathlib import Path

from platformdirs import user_data_path

from pocket2048 import UserError
from pocket2048.drive.files import Files
from pocket2048.install import check
from pocket2048.install.plan import Plan, plan_for, require_possible


def flash(drive: Path, game: Files, dry_run: bool) -> None:
    plan = plan_for(drive, game)
    require_possible(drive, plan)
    if dry_run:
        for verb, names in (
            ("back up", plan.back_up),
            ("remove", plan.remove),
            ("write", plan.write),
        ):
            for name in names:
                print(f"Would {verb} {name}")
    else:
        _back_up(drive, plan.back_up)
        try:
            _carry_out(drive, plan)
        except OSError as error:
            raise UserError(
                f"The copy stopped: {error}. Plug the board in again and rerun the command."
            ) from None

    unchanged = len(game.keys() - plan.write.keys())
    outcome = "Nothing was changed on" if dry_run else "Pocket 2048 is on"
    written = "to write" if dry_run else "written"
    print(f"{outcome} {drive}: {len(game) - unchanged} files {written}, {unchanged} unchanged.")
    for name in ("main.py", "main.txt"):
        if (drive / name).is_file():
            print(f"Note: {name} is left in place, but code.py runs instead.")
    for warning in check.warnings(drive, game):
        print(f"Warning: {warning}")


def _back_up(drive: Path, names: list[str]) -> None:
    if not names:
        return
    backups = user_data_path("pocket2048") / "backups"
    backups.mkdir(parents=True, exist_ok=True)
    folder = Path(tempfile.mkdtemp(prefix=f"{datetime.now():%Y-%m-%d_%H%M%S}_", dir=backups))
    for name in names:
        _write_verified(folder / name, (drive / name).read_bytes())
        print(f"Backed up {name} to {folder / name}")


def _carry_out(drive: Path, plan: Plan) -> None:
    for name in plan.remove:
        (drive / name).unlink()
        print(f"Removed {name}")
    for count, (name, data) in enumerate(plan.write.items(), 1):
        print(f"[{count:2}/{len(plan.write)}] {name}", flush=True)
        _write_verified(drive / name, data)
        # macOS stores attributes in a ._ file beside each new file and folder.
        for part in (Path(name), *Path(name).parents[:-1]):
            (drive / part).with_name(f"._{part.name}").unlink(missing_ok=True)
    if hasattr(os, "sync"):
        os.sync()


def _write_verified(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
        if hasattr(os, "posix_fadvise"):
            # Otherwise the read below would come from the laptop's cache.
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
    if path.read_bytes() != data:
        raise OSError(f"{path} does not read back as it was written")
