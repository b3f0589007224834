import pytest

from pocket2048.drive.game import compile_game
from support.guide import AGAINST_THE_WALL, PARTS, assert_has_both_changes, followed, steps_in
from support.handheld import save_of


@pytest.mark.parametrize("part", PARTS[:3], ids=["preference", "scene", "page"])
def test_each_change_touches_two_files(part):
    assert len({path for path, _ in steps_in(part)}) == 2


@pytest.mark.parametrize("form", [dict, compile_game], ids=["source", "compiled"])
def test_the_result_plays(handheld, monkeypatch, form):
    """The simulator runs the source behind bytecode. The emulator's test runs the bytecode."""
    monkeypatch.setattr("pocket2048.drive.game.game_files", followed)
    assert_has_both_changes(handheld(save_of(AGAINST_THE_WALL), files=form(followed())))
