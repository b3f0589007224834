"""Writes all that a release offers into a folder. Run `make release`."""

import hashlib
import shutil
import sys
import tempfile
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

from tqdm import tqdm

from engine import VERSION
from pocket2048 import FIRMWARE, UserError
from pocket2048.drive.game import compile_game, game_files
from pocket2048.install import bundle, official, parts
from pocket2048.virtual.boards import SOLD
from pocket2048.virtual.uf2 import read_uf2

_NAME = "pocket2048"
CHECKSUMS = "SHA256SUMS"


def release(folder: Path) -> None:
    """The folder is changed only once every file is ready. An earlier release's files go."""
    with tempfile.TemporaryDirectory() as draft:
        # Each bundle would print how to install it.
        with redirect_stdout(StringIO()):
            _write_downloads(Path(draft))
        paths = sorted(Path(draft).iterdir())
        sums = [f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.name}\n" for path in paths]
        folder.mkdir(parents=True, exist_ok=True)
        for old in [*folder.glob(f"{_NAME}-*.uf2"), *folder.glob(f"{_NAME}-*.zip")]:
            old.unlink()
        for path in paths:
            shutil.move(path, folder / path.name)
        (folder / CHECKSUMS).write_bytes("".join(sums).encode())
    print(f"Wrote {len(paths)} files and their checksums to {folder}.")


def _write_downloads(folder: Path) -> None:
    source, stem = game_files(), f"{_NAME}-{VERSION}"
    game = compile_game(source)
    bundle.bundle(folder / f"{stem}-any-board.zip", game)
    bundle.bundle(folder / f"{stem}-source.zip", source)
    for name, board in tqdm(SOLD.items(), unit="board", leave=False, disable=None):
        bundle.bundle(folder / f"{stem}-{name}.zip", parts.for_board(game, board))
        if board.is_rp2:
            firmware = read_uf2(official.image_for(board.id))
            bundle.bundle_uf2(folder / f"{stem}-{name}.uf2", game, firmware, None)


if __name__ == "__main__":
    try:
        release(FIRMWARE / "dist")
    except UserError as error:
        sys.exit(str(error))
