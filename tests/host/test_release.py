"""`make release`, with CircuitPython from a server on this computer."""

import hashlib
import zipfile

import pytest

from engine import VERSION
from generators.release import CHECKSUMS, release
from pocket2048 import UserError
from pocket2048.virtual.boards import SOLD
from pocket2048.virtual.uf2 import read_uf2
from support.drive import contents, put


@pytest.mark.slow
def test_it_has_a_download_for_each_board_and_their_checksums(server, tmp_path):
    dist = tmp_path / "dist"
    put(dist, {"pocket2048-0.9.0-pico.uf2": b"old", "notes.txt": b"mine"})
    release(dist)
    files = contents(dist)
    assert files.pop("notes.txt") == b"mine"
    sums = dict(line.split("  ")[::-1] for line in files.pop(CHECKSUMS).decode().splitlines())
    assert sums == {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
    zips = [f"{name}.zip" for name in (*SOLD, "any-board", "source")]
    images = [f"{name}.uf2" for name in SOLD if name not in ("pybadge", "pygamer")]
    assert set(files) == {f"pocket2048-{VERSION}-{name}" for name in zips + images}
    for name in images:
        firmware = read_uf2(dist / f"pocket2048-{VERSION}-{name}")
        assert (firmware.board, bool(firmware.drive)) == (SOLD[name.removesuffix(".uf2")], True)
    with zipfile.ZipFile(dist / f"pocket2048-{VERSION}-source.zip") as source:
        assert "engine/rules.py" in source.namelist()


def test_a_failed_download_leaves_the_last_release(server, tmp_path):
    put(dist := tmp_path / "dist", old := {"pocket2048-0.9.0-pico.uf2": b"old"})
    server.images.clear()
    with pytest.raises(UserError, match="404"):
        release(dist)
    assert contents(dist) == old
