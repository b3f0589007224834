from pocket2048.bench.player import ConsolePlayer
from pocket2048.learn.autoplay import load_network
from pocket2048.learn.review_trial import turning_points
from pocket2048.virtual.nvm import peek_session
from support.emulator import NEEDS_IMAGE, assert_shows_its_save, emulator, started, watched
from support.handheld import lost_save

pytestmark = NEEDS_IMAGE


def test_review_retry_cut_the_power_and_resume():
    nvm = lost_save()
    lost = peek_session(nvm).slot
    point = turning_points(lost, load_network())[0]
    with started(emulator(nvm, watched())) as device:
        player = ConsolePlayer(device)
        player.hold("b", 600)
        player.wait_for("Review")
        device.run(2500)
        player.tap("a a down a", gap=1000)
        slot = peek_session(nvm).slot
        assert slot.history[-1] == (lost.history[-point.moves_ago].before, point.better)
        assert slot.aided
        picture = device.panel.image()
    with started(emulator(nvm)) as device:
        assert device.panel.image() == picture
        assert_shows_its_save(device)
