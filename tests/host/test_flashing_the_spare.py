"""The installer and spare.txt, in which a power cut can leave the only copy of the save."""

import pytest

from pocket2048.install.spare import SPARE
from support.drive import backups, contents, put
from support.handheld import GAME, Handheld, save_of

TEXT = GAME[SPARE]
HOLD = b"""
import microcontroller
from handheld.hardware import spare
spare.hold(microcontroller.nvm[:4096])
"""


def with_sector(sector, at=1536):
    return TEXT[:at] + sector + TEXT[at + 4096 :]


@pytest.fixture(scope="module")
def copy():
    """The sector as the firmware writes it."""
    with Handheld(save_of(), files=GAME | {"code.py": HOLD}) as device:
        device.run(1000)
    return bytes(device.nvm.spare)


@pytest.fixture(autouse=True)
def flashed(cli, drive):
    cli("flash", drive)


@pytest.mark.parametrize("at", [0, 1536, 12_288])
@pytest.mark.slow
def test_a_copy_outlives_flash_and_uninstall(cli, drive, data_folder, copy, at):
    put(drive, {SPARE: with_sector(copy, at)})
    assert cli("check", drive)[0] == 0
    assert "0 files written" in cli("flash", drive)[1]
    assert cli("flash", drive, "--source")[0] == 0
    assert "left your saved games in it" in cli("uninstall", drive)[1]
    assert contents(drive).keys() == {SPARE, "boot_out.txt"}
    assert cli("flash", drive)[0] == 0
    assert (contents(drive)[SPARE], backups(data_folder)) == (with_sector(copy, at), [])


@pytest.mark.parametrize("command", ["flash", "uninstall"])
def test_half_a_copy_is_no_edit_of_the_owners(cli, drive, data_folder, copy, command):
    put(drive, {SPARE: with_sector(copy[:256].ljust(4096, b"\xff"))})
    assert cli("check", drive)[0] == 0
    assert "edited" not in cli(command, drive)[1]
    wanted = TEXT if command == "flash" else None
    assert (contents(drive).get(SPARE), backups(data_folder)) == (wanted, [])


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (None, "is missing"),
        (TEXT.replace(b"\n", b"\r\n"), "has 16640 bytes, not 16384"),
        (b"x" + TEXT[1:-1] + b"x", "is damaged"),
    ],
    ids=["missing", "with CRLF", "damaged"],
)
def test_check_names_one_that_will_not_do_and_flash_mends_it(cli, drive, data, words):
    (drive / SPARE).unlink()
    put(drive, {SPARE: data} if data else {})
    status, output = cli("check", drive)
    assert status == 1
    assert output.startswith(f"{SPARE} {words}")
    cli("flash", drive)
    assert contents(drive)[SPARE] == TEXT


def test_a_bundle_has_it_and_the_glyphs_byte_for_byte(cli, tmp_path):
    cli("bundle", tmp_path / "game")
    data = {name: GAME[name] for name in GAME if name == SPARE or name.endswith(".bin")}
    assert contents(tmp_path / "game").items() > data.items()
