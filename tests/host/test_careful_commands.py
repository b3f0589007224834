"""No command overwrites what it was not given to write, or chokes on something huge."""

import re

import pytest

from engine import VERSION
from pocket2048.cli import build_parser
from support.drive import put
from support.handheld import GAME, save_of


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "options",
    [
        "--save s.bin --screenshot s.bin",
        "--save s.bin --record ./link",
        "--screenshot x --record x",
        "--save new.bin --screenshot new.bin",
    ],
)
def test_one_output_never_replaces_another(cli, tmp_path, options):
    (tmp_path / "s.bin").write_bytes(save := save_of().contents)
    (tmp_path / "link").symlink_to("s.bin")
    status, output = cli("play", "--headless", "--keys", "left", *options.split())
    assert status == 1
    assert "its own file" in output
    assert {path.read_bytes() for path in tmp_path.iterdir()} == {bytes(save)}


def test_saving_touches_only_the_save(cli, tmp_path):
    (tmp_path / "g.bin.tmp").write_bytes(b"mine")
    assert cli("play", "--headless", "--keys", "left", "--save", "g.bin")[0] == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["g.bin", "g.bin.tmp"]
    assert (tmp_path / "g.bin.tmp").read_bytes() == b"mine"


@pytest.mark.parametrize(
    "command",
    [
        "play --headless --save drive/huge",
        "play --headless --drive drive",
        "autoplay --weights drive/huge",
        "emulate --uf2 drive/huge",
        "bundle x.uf2 --uf2 drive/huge",
        "save show drive/huge",
        "save restore drive/huge",
        "review drive/huge",
    ],
)
def test_a_huge_file_is_refused_in_a_sentence(cli, tmp_path, command):
    put(tmp_path / "drive", {"code.py": GAME["code.py"]})
    with open("drive/huge", "wb") as file:
        file.truncate(3_000_000_000)
    status, output = cli(*command.split())
    assert status == 1
    assert "huge" in output
    assert output.count("\n") == 1


@pytest.mark.parametrize("word", ["wait:", "hold:b:"])
@pytest.mark.parametrize("digits", [9, 400, 5000])
def test_an_endless_wait_is_refused(cli, word, digits):
    assert "a day" in cli("play", "--headless", "--keys", word + "9" * digits)[1]


@pytest.mark.parametrize(
    "command",
    ["autoplay --games", "soak --actions", "train --games", "trial --games", "play --gap"],
)
def test_an_endless_count_is_refused(cli, capsys, command):
    with pytest.raises(SystemExit):
        cli(*command.split(), 10**12)
    assert "must be at most" in capsys.readouterr().err


def test_the_version(cli, capsys):
    with pytest.raises(SystemExit):
        cli("--version")
    assert capsys.readouterr().out == f"pocket2048 {VERSION}\n"


def test_a_drive_from_an_unknown_board_plays_with_its_own_pin_names(cli, tmp_path):
    pins = ("SDA", "SCL", "UP", "DOWN", "LEFT", "RIGHT")
    settings = "".join(f'POCKET2048_{key} = "IO{8 + n}"\n' for n, key in enumerate(pins))
    boot_out = b"Adafruit CircuitPython 10.2.1\nBoard ID:waveshare_esp32_s3_zero"
    put(tmp_path / "drive", GAME | {"settings.toml": settings.encode(), "boot_out.txt": boot_out})
    # An ESP32 marks its play as unsaved until the screen dims.
    keys = "left up wait:35000"
    for name, drive in (("theirs.png", ["--drive", "drive"]), ("ours.png", [])):
        assert cli("play", "--headless", "--keys", keys, "--screenshot", name, *drive) == (0, "")
    assert (tmp_path / "theirs.png").read_bytes() == (tmp_path / "ours.png").read_bytes()


def test_help_lists_the_owners_commands_and_then_the_developers():
    owners, developers = build_parser().format_help().split("commands for developers:")
    listed = [re.findall(r"^    (\w+)", text, re.MULTILINE) for text in (owners, developers)]
    assert listed == [
        ["play", "emulate", "flash", "check", "uninstall", "bundle", "save", "review"],
        ["bench", "endure", "soak", "autoplay", "trial", "train"],
    ]
