import binascii
import io
import json
import re

import pytest
import serial

from pocket2048.install import console
from pocket2048.virtual.nvm import BLANK
from support.drive import backups
from support.handheld import OPENING, lost_save, save_of
from support.saves import DATA
from support.serial import port_to

VERSION_1 = DATA / "save-v1.bin"
THEIRS, OURS = bytes(save_of().contents), bytes(lost_save().contents)


class Board:
    """Just enough of a raw REPL. tests/emulator talks to the real one."""

    def __init__(self, nvm=THEIRS, unplug_at=None):
        self.names = vars(binascii) | {"nvm": bytearray(nvm), "print": self._print}
        self.unplug_at, self.commands = unplug_at, 0
        self._code = None

    def __call__(self, typed):
        reply = b"".join(map(self._take, typed))
        return None if self.commands == self.unplug_at else reply

    def _take(self, byte):
        if byte == 1:
            reply = b"R\x00" if self._code == b"\x05A" else b"raw REPL; CTRL-B to exit\r\n>"
            self._code = b""
            return reply
        if byte == 2:
            self._code = None
            return b">>> "
        if self._code is None:
            return b""
        if byte != 4:
            self._code += bytes([byte])
        else:
            code, self._code, self._output = self._code, b"", io.StringIO()
            self.commands += 1
            if b"import" not in code:
                exec(code, self.names)
            return b"OK" + self._output.getvalue().encode() + b"\x04\x04>"
        return b""

    def _print(self, *values):
        print(*values, file=self._output)


@pytest.fixture(autouse=True)
def save(tmp_path, monkeypatch):
    monkeypatch.setattr(console, "PATIENCE_SECONDS", 2)
    (path := tmp_path / "save.bin").write_bytes(OURS)
    return path


def test_backup_overwrites_only_when_asked(cli, save):
    with port_to(Board()) as port:
        assert "--force" in cli("save", "backup", save, "--port", port)[1]
        assert save.read_bytes() == OURS
        assert cli("save", "backup", save, "--port", port, "--force")[0] == 0
    assert save.read_bytes() == THEIRS


def test_a_board_with_no_save_leaves_the_file(cli, save):
    with port_to(Board(BLANK)) as port:
        assert "no saved game" in cli("save", "backup", save, "--port", port, "--force")[1]
    assert save.read_bytes() == OURS


def test_restore_backs_up_what_it_replaces(cli, save, data_folder):
    with port_to(board := Board()) as port:
        assert cli("save", "restore", save, "--port", port)[0] == 0
    assert (board.names["nvm"], backups(data_folder)) == (OURS, [("save.bin", THEIRS)])


@pytest.mark.parametrize("unplug_at", [1, 2, 4, 7, 8, 9, 10])
def test_a_pulled_cable_loses_nothing(cli, save, data_folder, unplug_at):
    with port_to(board := Board(unplug_at=unplug_at)) as port:
        status, output = cli("save", "restore", save, "--port", port)
    assert status == 1
    assert "check the cable" in output
    if board.names["nvm"] != THEIRS:
        assert (board.names["nvm"], backups(data_folder)) == (OURS, [("save.bin", THEIRS)])
        assert "Nothing was changed" not in output


def test_a_silent_board_a_busy_port_and_no_port(cli, save, monkeypatch):
    with port_to(lambda typed: b"") as port:
        assert "press one of its buttons" in cli("save", "restore", save, "--port", port)[1]
        with serial.Serial(port, exclusive=True):
            assert "Close any editor" in cli("save", "restore", save, "--port", port)[1]
    monkeypatch.setattr(console, "repl_comports", list)
    assert "--port" in cli("save", "restore", save)[1]


@pytest.mark.parametrize("command", ["save restore", "save show", "review"])
@pytest.mark.parametrize(
    "contents", [b"", b"hello", BLANK, bytes(4096), b"P2048\x04\xfb".ljust(4096)], ids=len
)
def test_a_file_that_is_not_a_save(cli, save, command, contents):
    save.write_bytes(contents)
    status, output = cli(*command.split(), save)
    assert status == 1
    assert output.count("\n") == 1
    assert "Pocket 2048" in output


def test_show(cli, save):
    save.write_bytes(save_of(score=36).contents)
    games = json.loads(cli("save", "show", save, "--json")[1])["games"]
    assert list(games) == ["4"]
    assert games["4"]["rows"] == OPENING
    assert games["4"]["score"] == 36
    games = json.loads(cli("save", "show", VERSION_1, "--json")[1])["games"]
    assert (list(games), games["4"]["moves"]) == (["3", "4", "5"], None)
    assert "1. score 424, highest tile unknown, moves unknown" in cli("save", "show", VERSION_1)[1]


def test_show_says_when_a_save_is_damaged(cli, save):
    whole, flipped = (DATA / name for name in ("whole.bin", "one-bit-flipped.bin"))
    warning, rest = cli("save", "show", flipped)[1].split("\n", 1)
    assert "was damaged" in warning
    assert rest == cli("save", "show", whole)[1]
    found, sound = (json.loads(cli("save", "show", path, "--json")[1]) for path in (flipped, whole))
    assert found == sound | {"damaged": True}
    assert not sound["damaged"]
    save.write_bytes(OURS[:7].ljust(4096, b"\x00"))
    assert "is a damaged Pocket 2048 save" in cli("save", "show", save)[1]


def test_review(cli, save):
    points = json.loads(cli("review", save, "--json")[1])["turning_points"]
    assert 1 <= len(points) <= 3
    assert list(points[0]) == ["moves_ago", "played", "better", "verdict", "cost", "rows"]
    text = cli("review", save)[1]
    assert "You played {played}; {better} was better".format(**points[0]) in text
    shown = re.findall(r"(\d+) moves? ago: -(\d+)% future points", text)
    assert shown == [(str(point["moves_ago"]), str(point["cost"])) for point in points]
    assert "no 5x5 game" in cli("review", save, "--size", 5)[1]
    assert save.read_bytes() == OURS
    save.write_bytes(THEIRS)
    assert json.loads(cli("review", save, "--json")[1])["turning_points"] == []


def test_review_of_a_6x6_game(cli, save):
    save.write_bytes(lost_save(6).contents)
    found = json.loads(cli("review", save, "--size", 6, "--json")[1])
    assert found["size"] == 6
    assert found["moves"] == 32
    assert len(found["turning_points"][0]["rows"]) == 6


def test_show_gives_the_progress_in_puzzles(cli):
    save = DATA / "puzzle-130.bin"
    assert "Puzzles: 129 solved, 129 alone and 0 with a hint" in cli("save", "show", save)[1]
    puzzles = json.loads(cli("save", "show", save, "--json")[1])["puzzles"]
    assert puzzles == {"alone": list(range(1, 130)), "helped": [], "last_played": None}
