"""Follows docs/making-it-yours.md, and checks the result as its reader would."""

import re
from pathlib import Path

from PIL import Image

from pocket2048.drive.game import compile_game
from pocket2048.virtual.script import enlarged
from support.handheld import GAME
from support.reading import read_board, shows, shows_sentence

DOCS = Path(__file__).parents[2] / "docs"
GUIDE = (DOCS / "making-it-yours.md").read_text(encoding="utf-8")
ON_THE_DRIVE, IN_THE_REPOSITORY = GUIDE.split("\n## In the repository")
PARTS = IN_THE_REPOSITORY.split("\n## ")[1:]
# Left is blocked.
AGAINST_THE_WALL = [[2, 4, 0, 0], [64, 0, 0, 0], [0] * 4, [0] * 4]


def steps_in(text):
    return re.findall(r"```diff\n--- (\S+)\n(.*?)```", text, re.DOTALL)


def followed(text=IN_THE_REPOSITORY):
    files = dict(GAME)
    for path, change in steps_in(text):
        lines = change.splitlines(keepends=True)
        old, new = ("".join(line[1:] for line in lines if line[0] != mark) for mark in "+-")
        source = files.get(path, b"").decode()
        assert source.count(old) == 1, f"the guide's lines are not in {path}"
        files[path] = source.replace(old, new).encode()
    return files


def edited_on_the_drive():
    """The compiled game, with the source of each file that the guide edits there."""
    edited = followed(ON_THE_DRIVE)
    return compile_game(GAME) | {path: edited[path] for path, _ in steps_in(ON_THE_DRIVE)}


def assert_has_both_changes(player):
    device = player.device

    def bumps():
        device.settle()
        before = len(device.panel.changes)
        player.tap("left")
        return len(device.panel.changes) > before

    assert bumps()
    player.choose("Settings", "Wall bump")
    player.tap("b b")
    assert not bumps()
    assert b"bump" in device.nvm.contents
    assert read_board(device.panel.image()) == AGAINST_THE_WALL
    player.choose("Tally")
    device.settle()
    assert all(shows(device.panel.image(), text) for text in ("Tally", "Tiles", "Their sum"))
    assert shows_sentence(device.panel.image(), "70")
    player.tap("a")
    device.settle()
    assert shows(device.panel.image(), "EARNED!")
    with Image.open(DOCS / "medal.png") as picture:
        assert (
            enlarged(device.panel.image()).convert("L").tobytes() == picture.convert("L").tobytes()
        )
