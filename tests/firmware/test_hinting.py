import pytest

from engine import Game
from engine.hint.search import best_move
from pocket2048.learn.autoplay import load_network
from pocket2048.sim.inspection import app_of, scene_name
from support.handheld import GAME, OPENING, files_with, save_of


def test_holding_b_points_the_way(handheld):
    device, network, seen = handheld(), load_network(), set()
    while len(seen) < 4:
        direction = best_move(device.saved.slot.game.cells, network)
        if direction not in seen:
            device.hold("b", 600)
            assert device.arrow() == direction
            assert device.rows() == device.saved.slot.game.rows()
            seen.add(direction)
        device.tap(direction)
        assert device.arrow() is None
    assert device.saved.slot.best == 0
    assert device.saved.slot.aided


def test_the_menu_gives_the_same_hint(handheld):
    device = handheld(save_of(buttons=""))
    device.hold("left", 1100)
    device.pick("Hint")
    device.run(500)
    assert device.arrow() == best_move(Game.from_rows(OPENING).cells, load_network())


def test_a_press_while_it_thinks_cancels_it_and_is_played(handheld):
    device = handheld()
    device.press("b", hold=700)
    while scene_name(device) != "Hint":
        device.run(1)
    device.tap("right", gap=1000)
    assert device.arrow() is None
    assert [direction for _, direction in device.saved.slot.history] == ["right"]
    assert not device.saved.slot.aided


@pytest.mark.parametrize("ask", ["Hint", "Watch"])
@pytest.mark.parametrize("cause", ["missing", "damaged"])
def test_without_a_hint_the_game_says_why_and_goes_on(handheld, cause, ask):
    files = files_with()
    if cause == "missing":
        del files["engine/weights.bin"]
    elif cause == "damaged":
        files["engine/weights.bin"] = GAME["engine/weights.bin"][:-2]
    device = handheld(files=files)
    device.choose(ask) if ask == "Watch" else device.hold("b", 600)
    assert device.shows("No hint")
    assert device.shows(cause)
    device.tap("right")
    assert device.rows() == device.saved.slot.game.rows() != OPENING


@pytest.mark.parametrize("size", [3, 5])
def test_every_size_has_a_hint_and_watch_plays_it(handheld, size):
    device = handheld(save_of([[2, 4] + [0] * (size - 2)] + [[0] * size] * (size - 1)))
    device.hold("b", 600)
    assert device.arrow() == best_move(device.saved.slot.game.cells, load_network(size))
    device.choose("Watch")
    device.run(3000)
    assert app_of(device).stage.slot.game.size == size
    assert sum(map(sum, app_of(device).stage.slot.game.rows())) > 16


def test_watch_plays_its_own_board_until_a_press(handheld):
    device = handheld(save_of([[2, 0, 0], [0] * 3, [0] * 3]))
    before, saved = device.panel.image(), bytes(device.nvm.contents)
    device.choose("Watch")
    device.run(8000)
    assert int(device.numbers()[0]) > 20
    assert device.shows("DEMO")
    device.tap("right left")
    assert (device.panel.image(), device.nvm.contents) == (before, saved)


def test_watch_stops_after_ten_minutes_so_that_the_device_can_sleep(handheld):
    device = handheld()
    device.choose("Watch")
    device.clock.spend(595_000)
    device.run(597_000)
    assert (scene_name(device), device.panel.contrast) == ("Watch", 255)
    device.run(4000)
    assert device.rows() == OPENING
    device.run(125_000)
    assert not device.panel.on
