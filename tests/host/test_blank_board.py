"""`flash` on a board in its bootloader, with CircuitPython from a server on this computer."""

import errno
import os
import shutil

import pytest

from pocket2048 import UserError
from pocket2048.drive.files import boot_out
from pocket2048.install import bootloader
from pocket2048.virtual import uf2
from support.drive import backups, contents, put
from support.images import image, image_data

INFO = {
    "RP2040": b"UF2 Bootloader v3.0\nModel: Raspberry Pi RP2\nBoard-ID: RPI-RP2\n",
    "RP2350": b"UF2 Bootloader v1.0\nModel: Raspberry Pi RP2350\nBoard-ID: RP2350\n",
    "MicroChip SAMD51": b"UF2 Bootloader v3.16.0\r\nBoard-ID: SAMD51J19A-PyBadge-M4\r\n",
}
PICO = "raspberry_pi_pico"


class BlankBoard:
    """Once an image is flushed to it, its drive goes away and CIRCUITPY comes."""

    def __init__(self, media, monkeypatch):
        self.folder, self.drive = media / "RPI-RP2", media / "CIRCUITPY"
        self.received = None
        self.restarts = self.is_mounted_again = True
        self.old_files, self.error = {}, None
        self.plug_in("RP2040")
        self._fsync = os.fsync
        monkeypatch.setattr("os.fsync", self._flush)

    def plug_in(self, chip):
        put(self.folder, {"INFO_UF2.TXT": INFO[chip]})

    @property
    def is_untouched(self):
        return self.received is None and list(contents(self.folder)) == ["INFO_UF2.TXT"]

    def _flush(self, descriptor):
        copied = next(self.folder.glob("*.uf2"), None)
        if copied and self.error:
            raise self.error
        if not (copied and copied.stat().st_size and self.restarts):
            return self._fsync(descriptor)
        self.received = uf2.read(copied)
        shutil.rmtree(self.folder)
        if self.is_mounted_again:
            board_id = self.received.name.split()[1]
            identity = {"boot_out.txt": boot_out(self.received.version, board_id)}
            put(self.drive, self.old_files | identity)
        raise OSError("Input/output error")


@pytest.fixture
def board(media, monkeypatch):
    return BlankBoard(media, monkeypatch)


@pytest.fixture
def answer(monkeypatch):
    def type_in(*lines):
        left = list(lines)

        def read_line(question):
            if not left:
                raise EOFError
            return left.pop(0)

        monkeypatch.setattr("sys.stdin.isatty", lambda: True)
        monkeypatch.setattr("builtins.input", read_line)

    return type_in


def test_one_command_gives_a_blank_board_the_game(cli, server, board, answer, data_folder):
    board.old_files = {"code.py": b"mine"}
    answer("", "99", "1", "Y")
    status, output = cli("flash")
    assert status == 0
    assert "REPLACES ANY OTHER FIRMWARE" in output
    assert server.asked == [f"/bin/{PICO}/en_US/adafruit-circuitpython-{PICO}-en_US-10.3.1.uf2"]
    assert board.received.data == server.images[PICO]
    assert cli("check") == (0, f"No problems found on {board.drive}.\n")
    shutil.rmtree(data_folder / "circuitpython")
    assert backups(data_folder) == [("code.py", b"mine")]


@pytest.mark.parametrize(
    ("chip", "name", "board_id"),
    [
        ("RP2040", "Pico-W", "raspberry_pi_pico_w"),
        ("RP2040", "vcc_gnd_yd_rp2040", "vcc_gnd_yd_rp2040"),
        ("RP2350", "pico2", "raspberry_pi_pico2"),
        ("MicroChip SAMD51", "pybadge", "pybadge"),
        ("MicroChip SAMD51", "edgebadge", "pybadge"),
    ],
)
def test_with_no_terminal_it_takes_a_board_and_yes(cli, server, board, chip, name, board_id):
    server.images[board_id] = image_data(board_id)
    board.plug_in(chip)
    status, output = cli("flash", "--board", name, "--yes")
    assert status == 0
    assert board.received.is_for(board_id)
    assert "Warning" not in output
    assert (board.drive / "code.py").is_file()


def test_a_terminal_shows_the_downloads_progress(cli, server, board, monkeypatch):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    assert "0.00/512 " in cli("flash", "--board", "pico", "--yes")[1]


def test_a_file_needs_no_network(cli, server, board, tmp_path):
    assert cli("flash", "--uf2", image(tmp_path), "--yes")[0] == 0
    assert server.asked == []
    assert (board.drive / "code.py").is_file()


@pytest.mark.parametrize("typed", [("pico", ""), ("pico", "no"), ("pico",), ()])
def test_anything_but_yes_changes_nothing(cli, server, board, answer, typed):
    answer(*typed)
    status, output = cli("flash")
    assert status == 1
    assert output.endswith("Nothing was changed.\n")
    assert server.asked == []
    assert board.is_untouched


@pytest.mark.parametrize(
    ("options", "status", "words"),
    [
        ("", 1, "add --yes and --board NAME"),
        ("--board pico", 1, "add --yes."),
        ("--yes", 1, "with --board: pico, pico_w"),
        ("--yes --board pico2", 1, "does not suit this board's chip, RP2040"),
        ("--yes --board qtpy_m0", 1, "has no displayio"),
        ("--yes --board ../pico", 1, "There is no board"),
        ("--dry-run --board pico", 0, "would install CircuitPython 10.3.1"),
    ],
)
def test_it_stops_before_the_download(cli, server, board, options, status, words):
    result, output = cli("flash", *options.split())
    assert result == status
    assert words in output
    assert server.asked == []
    assert board.is_untouched


@pytest.mark.parametrize(
    ("served", "bytes_lost", "words"),
    [
        (
            None,
            0,
            f"404 Not Found. Nothing was changed. Get the .uf2 from https://circuitpython.org/board/{PICO}/",
        ),
        (image_data(), 512, "the link broke"),
        (b"<html>Log in to use this network</html>", 0, "not a whole UF2"),
        (image_data(f"{PICO}_w"), 0, f"not {PICO}."),
    ],
    ids=["missing", "cut short", "a login page", "another board's"],
)
def test_a_failed_download_changes_nothing(
    cli, server, board, data_folder, served, bytes_lost, words
):
    server.images, server.bytes_lost = {PICO: served} if served else {}, bytes_lost
    status, output = cli("flash", "--board", "pico", "--yes")
    assert status == 1
    assert words in output
    assert board.is_untouched
    assert contents(data_folder) == {}


def test_a_misspelt_board_is_suspected(cli, server, board):
    assert "pcio may not be a board's id" in cli("flash", "--board", "pcio", "--yes")[1]


@pytest.mark.parametrize(
    ("made_for", "options", "words"),
    [
        (("raspberry_pi_pico2",), [], "does not suit this board's chip"),
        (("pybadge",), [], "does not suit this board's chip"),
        (("hack_club_sprig",), ["--board", "pico"], f"not {PICO}"),
        ((PICO, "8.2.0"), [], "too old"),
        ((f"{PICO}_w", "9.2.4"), [], "too little memory"),
    ],
)
def test_a_wrong_file_is_not_copied(cli, board, tmp_path, made_for, options, words):
    status, output = cli("flash", "--yes", "--uf2", image(tmp_path, *made_for), *options)
    assert status == 1
    assert words in output
    assert board.is_untouched


def test_a_bundle_is_not_copied_over_the_owners_files(cli, board, tmp_path):
    cli("bundle", tmp_path / "game.uf2", "--uf2", image(tmp_path))
    status, output = cli("flash", "--yes", "--uf2", tmp_path / "game.uf2")
    assert status == 1
    assert "holds a drive" in output
    assert board.is_untouched


@pytest.mark.parametrize(
    ("fault", "words"),
    [("restarts", "still in its bootloader"), ("is_mounted_again", "open or mount the drive")],
)
def test_no_drive_comes_and_another_boards_is_left_alone(
    cli, server, board, media, monkeypatch, fault, words
):
    monkeypatch.setattr(bootloader, "PATIENCE_SECONDS", 0.1)
    put(media / "OTHER", other := {"boot_out.txt": boot_out((10, 2, 1), PICO)})
    setattr(board, fault, False)
    status, output = cli("flash", board.folder, "--board", "pico", "--yes")
    assert status == 1
    assert words in output
    assert contents(media / "OTHER") == other


@pytest.mark.parametrize(
    ("other_id", "fault"), [("hack_club_sprig", "is_mounted_again"), (PICO, "restarts")]
)
def test_a_board_that_is_plugged_in_meanwhile_is_left_alone(
    cli, server, board, media, monkeypatch, other_id, fault
):
    other = {"boot_out.txt": boot_out((10, 2, 1), other_id), "code.py": b"mine"}
    monkeypatch.setattr(bootloader, "PATIENCE_SECONDS", 0.1)
    monkeypatch.setattr(bootloader.time, "sleep", lambda _: put(board.drive, other))
    setattr(board, fault, False)
    assert (cli("flash", "--board", "pico", "--yes")[0], contents(board.drive)) == (1, other)


@pytest.mark.parametrize(
    ("number", "words"),
    [(errno.EIO, "Plug the board in"), (errno.ENOSPC, "Make room"), (errno.EROFS, "read-only")],
)
def test_a_failed_copy_is_reported_at_once(cli, server, board, number, words):
    board.error = OSError(number, os.strerror(number))
    status, output = cli("flash", "--board", "pico", "--yes")
    assert status == 1
    assert words in output
    assert "Errno" not in output
    assert "Waiting" not in output


def test_a_board_that_has_circuitpython_just_gets_the_game(cli, server, drive):
    assert "for raspberry_pi_pico, not sprig" in cli("flash", "--board", "sprig", "--yes")[1]
    assert not (drive / "code.py").exists()
    assert (cli("flash", "--board", "pico", "--yes")[0], server.asked) == (0, [])


def test_one_download_serves_flash_bundle_and_emulate(cli, server, board, tmp_path, monkeypatch):
    emulated = []
    monkeypatch.delenv("CIRCUITPYTHON_UF2", raising=False)
    monkeypatch.setattr("pocket2048.emulator.emulator.node_command", list)

    def refuse(path):
        emulated.append(path)
        raise UserError("This is no real image.")

    monkeypatch.setattr("pocket2048.cli.playing.read_uf2", refuse)
    assert cli("flash", "--board", "pico", "--yes")[0] == 0
    assert cli("bundle", tmp_path / "game.uf2", "--board", "pico")[0] == 0
    assert "no real image" in cli("emulate")[1]
    assert (len(server.asked), emulated[0].read_bytes()) == (1, server.images[PICO])
    assert uf2.read_uf2(tmp_path / "game.uf2").board.id == PICO


@pytest.mark.parametrize("name", ["pybadge", "generic"])
def test_bundle_fetches_nothing_for_a_board_that_it_cannot_serve(cli, server, tmp_path, name):
    status, output = cli("bundle", tmp_path / "game.uf2", "--board", name)
    assert status == 1
    assert "one of pico, " in output
    assert server.asked == []
