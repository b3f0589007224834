import pytest

from pocket2048.bench.player import ConsolePlayer
from pocket2048.drive.game import compile_game
from support.emulator import NEEDS_IMAGE, emulator, started, tap, watched
from support.guide import AGAINST_THE_WALL, assert_has_both_changes, edited_on_the_drive, followed
from support.handheld import ADD_ON, save_of

pytestmark = NEEDS_IMAGE


@pytest.mark.parametrize("form", [dict, compile_game], ids=["source", "compiled"])
def test_the_result_of_the_guide_plays(form):
    with started(emulator(save_of(AGAINST_THE_WALL), watched(followed()), True, form)) as device:
        device.run(6000)
        assert_has_both_changes(ConsolePlayer(device))


def test_the_edits_on_the_drive_run_beside_the_compiled_game_and_a_colour_screen():
    nvm = save_of([[256, 256, 2, 0], *[[0] * 4] * 3])
    files = edited_on_the_drive() | {"settings.toml": ADD_ON.encode()}
    with started(emulator(nvm, files, True, dict)) as device:
        device.run(4000)
        before = dict(map(reversed, device.panel.image().getcolors()))
        tap(device, "left")
        device.run(2500)
        after = dict(map(reversed, device.panel.image().getcolors()))
        assert device.console == ""
    assert before[0, 0, 255] > 1000
    # The winning tile has grown to several times a tile's size.
    assert max(count for colour, count in after.items() if colour[0] > 240) > 6000
