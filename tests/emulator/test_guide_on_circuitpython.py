import pytest

from pocket2048.bench.player import ConsolePlayer
from pocket2048.drive.game import compile_game
from support.emulator import NEEDS_IMAGE, emulator, started, watched
from support.guide import AGAINST_THE_WALL, assert_has_both_changes, followed
from support.handheld import save_of

pytestmark = NEEDS_IMAGE


@pytest.mark.parametrize("form", [dict, compile_game], ids=["source", "compiled"])
def test_the_result_of_the_guide_plays(form):
    with started(emulator(save_of(AGAINST_THE_WALL), watched(followed()), True, form)) as device:
        device.run(6000)
        assert_has_both_changes(ConsolePlayer(device))
