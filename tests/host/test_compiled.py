import pytest

from pocket2048 import UserError
from pocket2048.drive import compiler
from pocket2048.drive.files import read_drive
from pocket2048.drive.game import compile_game, is_board_file
from pocket2048.install.manifest import MANIFEST, RECORD
from support.drive import assert_plays_like_the_checkout, backups, contents, put
from support.handheld import ADD_ON, GAME, Handheld, save_of

COMPILED = compile_game(GAME)


def game_on(drive):
    papers = (MANIFEST, RECORD, "boot_out.txt")
    return {name: data for name, data in contents(drive).items() if name not in papers}


def test_only_what_owners_edit_stays_source():
    readable = {name for name in COMPILED if name.endswith(".py")}
    assert readable == {"code.py", *filter(is_board_file, GAME)}
    assert "board_config/raspberry_pi_pico.py" in readable
    assert {data[:2] for name, data in COMPILED.items() if name.endswith(".mpy")} == {b"C\x06"}


def test_switching_either_way_leaves_one_copy_of_each_module(cli, drive, data_folder, tmp_path):
    for options, game in (([], COMPILED), (["--source"], GAME), ([], COMPILED)):
        assert cli("flash", drive, *options)[0] == cli("check", drive)[0] == 0
        assert game_on(drive) == game
        assert_plays_like_the_checkout(cli, drive, tmp_path)
    assert not data_folder.exists()


def test_the_owners_copy_of_a_library_is_backed_up(cli, drive, data_folder):
    theirs = {"lib/adafruit_display_text/label.py": b"theirs"}
    put(drive, theirs)
    cli("flash", drive)
    assert (game_on(drive), backups(data_folder)) == (COMPILED, list(theirs.items()))


def test_an_unknown_circuitpython_gets_source(cli, drive):
    cli("flash", drive)
    put(drive, {"boot_out.txt": b"Adafruit CircuitPython 11.0.0\nBoard ID:raspberry_pi_pico"})
    assert "not known to match" in cli("check", drive)[1]
    assert "CircuitPython 11's bytecode is not known to match" in cli("flash", drive)[1]
    assert game_on(drive) == GAME


def test_a_laptop_with_no_compiler_installs_source(cli, drive, monkeypatch):
    monkeypatch.setattr(compiler, "version", lambda _: "1.20.0")
    assert "no working compiler" in cli("flash", drive)[1]
    assert (game_on(drive), cli("check", drive)[0]) == (GAME, 0)


def test_a_syntax_error_names_its_file():
    with pytest.raises(UserError, match=r'"engine/rules.py", line 2'):
        compile_game({"engine/rules.py": b"\ndef ("})


def test_a_compiled_bundle_dragged_over_source_is_refused(cli, drive):
    put(drive, GAME | COMPILED)
    assert cli("play", "--headless", "--drive", drive)[1].startswith("Old files hide")
    assert "Old source files hide the compiled game" in cli("check", drive)[1]


def test_one_edited_source_file_runs_in_place_of_its_compiled_one(cli, drive):
    menu = "lib/handheld/scenes/menu.py"
    cli("flash", drive)
    put(drive, {menu: GAME[menu].replace(b'"New game", ""', b'"Afresh", ""')})
    status, output = cli("check", drive)
    assert status == 0
    assert f"Note: {menu} runs in place of" in output
    with Handheld(save_of(), files=read_drive(drive)).start() as device:
        device.tap("b")
        assert device.shows("Afresh")


def test_source_copied_over_a_compiled_game_plays(cli, drive, tmp_path):
    put(drive, COMPILED | GAME)
    assert cli("check", drive)[0] == 0
    assert_plays_like_the_checkout(cli, drive, tmp_path)


def test_the_simulator_names_bytecode_that_it_does_not_know(cli, drive):
    put(drive, COMPILED | {"engine/rules.mpy": compiler.compiled("engine/rules.py", b"x = 1")})
    status, output = cli("play", "--headless", "--drive", drive)
    assert status == 1
    assert "cannot run engine/rules.mpy" in output


def test_release_1_0_hides_nothing_that_the_message_about_it_needs(cli, drive):
    firmware = "__init__ app extras faults idle menus screen words wrap layout"
    old = [f"lib/handheld/{name}.py" for name in firmware.split()] + ["board_config/__init__.py"]
    put(drive, COMPILED | dict.fromkeys(old, b""))
    status, output = cli("play", "--headless", "--drive", drive)
    assert status == 0
    assert output.startswith("Old files hide")


def test_source_beside_a_large_colour_screen_is_refused_by_flash_and_named_by_check(cli, drive):
    sentence = "Source does not fit beside a 240x240 screen"
    cli("flash", drive, "--source")
    put(drive, {"settings.toml": ADD_ON.encode()})
    assert cli("check", drive)[1].startswith(sentence)
    assert cli("flash", drive)[0] == cli("check", drive)[0] == 0
    status, output = cli("flash", drive, "--source")
    assert status == 1
    assert sentence in output
    assert (drive / "engine/game.mpy").is_file()
