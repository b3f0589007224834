"""No slip of the thumb costs a record game its standing."""

import pytest

from pocket2048.sim.inspection import scene_name
from pocket2048.virtual import script
from pocket2048.virtual.nvm import Nvm
from support.handheld import ADD_ON, files_with, save_of
from support.saves import DATA


@pytest.fixture
def played(handheld):
    """Returns the handheld, and its game as it was before the keys."""

    def play(name, keys):
        device = handheld(Nvm((DATA / name).read_bytes()))
        before = device.saved.slot
        script.play(device, script.parse_keys(keys), gap=300)
        return device, before

    return play


@pytest.mark.parametrize(
    ("name", "keys", "scene"),
    [
        ("beating-best.bin", "wait:130000 a a", "Play"),
        ("beating-best.bin", "wait:130000 left left down", "Play"),
        ("beating-best.bin", "hold:b:520", "Question"),
        ("beating-best.bin", "a a", "Play"),
        ("beating-best.bin", "hold:a:3000", "Question"),
        ("lost.bin", "wait:1500 b down a wait:20000 a wait:3000 left", "Review"),
    ],
)
def test_a_slip_changes_nothing(played, name, keys, scene):
    device, before = played(name, keys)
    slot = device.saved.slot
    assert scene_name(device) == scene
    assert not slot.aided
    assert slot.game.state() == before.game.state()


@pytest.mark.parametrize(
    ("keys", "undone"), [("a down a", 1), ("a down a a", 2), ("hold:b down a", 0)]
)
def test_an_aid_is_given_once_it_is_agreed_to(played, keys, undone):
    device, before = played("beating-best.bin", keys)
    slot = device.saved.slot
    assert slot.aided
    assert slot.moves == before.moves - undone
    assert slot.best == before.best
    assert bool(device.arrow()) == (not undone)


def test_a_retry_asks_too(played):
    device, before = played("lost.bin", "wait:1500 b down a wait:20000 a wait:3000")
    device.tap("a")
    assert scene_name(device) == "Question"
    assert not device.saved.slot.aided
    device.tap("down a")
    assert scene_name(device) == "Play"
    assert device.saved.slot.moves < before.moves


@pytest.mark.parametrize(
    ("options", "is_known"),
    [({"board": "sprig"}, True), ({"files": files_with(ADD_ON)}, True), ({}, False)],
)
def test_only_a_wired_handheld_doubts_its_b(handheld, options, is_known):
    device = handheld(save_of(buttons=""), **options)
    assert device.shows("NO B?") != is_known
    device.hold("left")
    assert scene_name(device) == ("Play" if is_known else "MainMenu")


def test_the_menu_tells_of_the_hint(handheld):
    device = handheld()
    device.choose()
    device.point_at("Hint")
    assert device.shows("hold B")
    device.tap("a", gap=2000)
    assert device.arrow()
