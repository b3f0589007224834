"""Whatever happened to a drive, uninstall gives the owner's files back or says where they are."""

import os
import random
import re
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

from pocket2048 import UserError
from pocket2048.install import volume
from pocket2048.install.flash import flash
from pocket2048.install.uninstall import uninstall
from support.drive import contents, put

LIBRARY = "lib/adafruit_display_text"
BOARD_FILE = "board_config/raspberry_pi_pico.py"
SHARED = [f"{LIBRARY}/__init__", f"{LIBRARY}/label", "lib/adafruit_displayio_ssd1306"]
# Between these two, a folder becomes a module and a data file appears.
RELEASES = [
    (["engine/rules", "lib/handheld/base/__init__", "lib/handheld/base/ticks"], []),
    (["engine/rules", "lib/handheld/base"], ["lib/handheld/text/help.txt"]),
]
OWNERS_NAMES = [
    *("code.py", "code.py", "code.txt", "main.py", "settings.toml", "board_config.py", BOARD_FILE),
    *("engine/rules.py", "engine/mine.py", "lib/neopixel.mpy", "lib/handheld/text/help.txt"),
]


def forms_of(release):
    modules, data = RELEASES[release]
    return [
        {f"{name}{ending}": f"{name}{ending} of the game".encode() for name in SHARED}
        | {f"{name}{ending}": f"{name}{ending} {release}".encode() for name in modules}
        | {name: f"WIRING = {{'A': 'GP{release}'}}".encode() for name in (*data, BOARD_FILE)}
        | {"code.py": f"from handheld import run  # {release}".encode()}
        for ending in (".py", ".mpy")
    ]


class History:
    def __init__(self, seed, drive, monkeypatch):
        self.chance, self.drive, self.monkeypatch = random.Random(seed), drive, monkeypatch
        self.latest = contents(drive)
        self.computers = ["first", "second"][: self.chance.choice((1, 2))]

    def use(self, computer):
        folder = self.drive.parent / computer
        self.monkeypatch.setattr("pocket2048.paths.user_data_path", lambda _: folder)

    def save(self, name, data=None):
        text = self.chance.choice(["from asyncio import run # {}", "WIRING = dict(A='{}')"])
        self.latest[name] = data or text.format(self.chance.random()).encode()
        put(self.drive, {name: self.latest[name]})

    def edit(self):
        self.save(self.chance.choice(OWNERS_NAMES))

    def update_library(self, may_match=False):
        """As circup does: the old folder goes, and the new one may have the other form."""
        shutil.rmtree(self.drive / LIBRARY, ignore_errors=True)
        self.latest = {n: data for n, data in self.latest.items() if not n.startswith(LIBRARY)}
        form = self.chance.randrange(2)
        same = forms_of(0)[form] if may_match and self.chance.random() < 0.5 else {}
        for module in ("__init__", "label", "bitmap_label"):
            name = f"{LIBRARY}/{module}{('.py', '.mpy')[form]}"
            self.save(name, same.get(name))

    def browse(self):
        folders = sorted(path for path in self.drive.rglob("*") if path.is_dir())
        (self.chance.choice(folders or [self.drive]) / ".DS_Store").write_bytes(b"Bud1")

    def flash(self):
        forms = forms_of(self.chance.randrange(len(RELEASES)))
        game = self.chance.choice(forms)
        with self.perhaps_cut(45):
            flash(self.drive, game, forms, dry_run=False, verbose=False)
            assert all((self.drive / name).is_file() for name in game)
            self.assert_no_emptied_folder()

    def uninstall(self):
        with self.perhaps_cut(25):
            uninstall(self.drive, forms_of(1), dry_run=False, verbose=False)

    @contextmanager
    def perhaps_cut(self, most_steps):
        """The cable comes out at a random change to the drive, leaving any part of a write."""
        self.use(self.chance.choice(self.computers))
        steps = iter(range(self.chance.randrange(most_steps), -1, -1))
        real_write = volume.write_through

        def is_cut(path):
            return Path(path).is_relative_to(self.drive) and next(steps, 0) == 0

        def write(path, data, **options):
            if is_cut(path):
                real_write(path, data[: self.chance.choice((0, 9, len(data)))], **options)
                raise OSError("cut")
            real_write(path, data, **options)

        def unless_cut(real):
            def change(path, *rest, **options):
                if os.path.exists(path) and is_cut(path):
                    raise OSError("cut")
                return real(path, *rest, **options)

            return change

        with self.monkeypatch.context() as patch:
            patch.setattr(volume, "write_through", write)
            for name in ("unlink", "replace", "rmdir"):
                patch.setattr(os, name, unless_cut(getattr(os, name)))
            try:
                yield
            except UserError as error:
                assert re.search("stopped. cut|is not on", str(error))

    def assert_no_emptied_folder(self):
        for folder in self.drive.rglob("*/"):
            assert folder.name == "lib" or contents(folder).keys() - {".DS_Store"}, folder


@pytest.mark.parametrize("seed", range(150))
@pytest.mark.slow
def test_the_owners_latest_files_come_back_or_are_named(seed, drive, monkeypatch, capsys):
    monkeypatch.setattr(os, "sync", lambda: None, raising=False)
    history = History(seed, drive, monkeypatch)
    chance = history.chance
    for _ in range(chance.randrange(6)):
        history.edit()
    if chance.random() < 0.6:
        history.update_library(may_match=True)
    events = [history.flash, history.edit, history.update_library, history.browse]
    for event in chance.choices([*events, history.uninstall], (5, 3, 1, 1, 1), k=12):
        event()

    for computer in [*history.computers, "first"]:
        history.use(computer)
        other = drive.parent / ("second" if computer == "first" else "first")
        capsys.readouterr()
        try:
            is_complete = uninstall(drive, forms_of(1), dry_run=False, verbose=False)
        except UserError as error:
            is_complete = "is not on" in str(error)
        named = dict(re.findall(r"(\S+) is not put back: it is at (\S+)", capsys.readouterr().out))
        assert is_complete == (not named)
        for name, data in history.latest.items():
            path = other / named[name] if name in named else drive / name
            assert path.read_bytes() == data, name
        if is_complete:
            break
    assert is_complete
    assert {n: d for n, d in contents(drive).items() if ".DS_Store" not in n} == history.latest
    history.assert_no_emptied_folder()
