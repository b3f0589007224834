"""Helps to fill and inspect folders that stand for drives."""

from pocket2048.drive.files import boot_out
from pocket2048.drive.settings_file import LATEST
from pocket2048.install import settings_check
from support.handheld import GAME


def contents(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def put(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def backups(data_folder):
    return sorted((name.split("/", 2)[2], data) for name, data in contents(data_folder).items())


def assert_plays_like_the_checkout(cli, folder, tmp_path):
    pictures = [tmp_path / "from_drive.png", tmp_path / "from_checkout.png"]
    for picture, source in zip(pictures, (["--drive", folder], []), strict=True):
        arguments = ("--headless", "--keys", "left up b", "--screenshot", picture, *source)
        assert cli("play", *arguments) == (0, "")
    assert pictures[0].read_bytes() == pictures[1].read_bytes()


def settings_problems(settings, board_id, version=LATEST):
    files = GAME | {"settings.toml": settings, "boot_out.txt": boot_out(version, board_id)}
    return settings_check.problems(files)
