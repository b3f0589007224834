"""What keeps a game safe from a pocket, and from a slip."""

import random

import pytest

from engine.rules import DIRECTIONS
from pocket2048.sim.inspection import scene_name
from pocket2048.virtual import script
from pocket2048.virtual.nvm import open_session
from support.handheld import NEARLY_LOST, OPENING, files_with, lost_save, save_of
from support.state import play_of

CODE = "up down left right"
BUTTONS = (*DIRECTIONS, "a", "b")


def preferring(nvm=None, **choices):
    session = open_session(nvm := nvm or save_of())
    for key, choice in choices.items():
        session.prefer(key, choice)
    session.commit()
    return nvm


def again(handheld, device, **options):
    device.power_off()
    return handheld(device.nvm, **options)


def test_once_b_has_been_pressed_no_direction_opens_the_menu_even_after_power_off(handheld):
    device = handheld(save_of(buttons=""))
    device.tap("left b b")
    device = again(handheld, device)
    keys = "wait:130000 right hold:right right down hold:right"
    script.play(device, script.parse_keys(keys), gap=300)
    assert (scene_name(device), device.saved.slot.history[0].direction) == ("Play", "left")


def test_the_button_test_is_the_way_back_for_a_broken_b(unstarted):
    device = unstarted()
    device.press("up", hold=4000)
    device.run(11_000)
    device.hold("left", 1200)
    assert device.shows("New game")


def test_undo_after_new_game_brings_back_the_game_and_its_records(handheld):
    device = handheld()
    device.tap("left down right")
    before = device.saved.slot
    device.choose("New game")
    device.tap("down a")
    assert not device.saved.slot.begun
    device = again(handheld, device)
    device.tap("a")
    assert device.shows("Your game is")
    after = device.saved.slot
    assert play_of(after) == play_of(before)
    assert not after.aided
    device.tap("a a a")
    assert device.rows() == OPENING


def test_lock_sleeps_at_once_and_opens_to_the_directions_shown(handheld):
    device = handheld()
    device.choose("Lock")
    device.run(1500)
    assert not device.panel.on
    device.tap("a", gap=900)
    assert device.shows("LOCKED")
    device.tap(CODE)
    assert device.rows() == OPENING
    assert not device.saved.slot.begun


def test_after_a_wrong_press_the_lock_waits_for_a_pause(handheld):
    device = handheld()
    device.choose("Lock")
    device.tap(f"b {CODE} {CODE}")
    assert device.shows("WAIT")
    device.run(1500)
    device.tap(CODE)
    assert device.rows() == OPENING


@pytest.mark.parametrize("setting", [0, 1])
def test_a_setting_locks_at_every_sleep(handheld, setting):
    device = handheld(preferring(auto_lock=setting))
    for _ in range(2):
        device.run(125_000)
        device.tap("a")
        assert device.shows("LOCKED") == setting
        device.tap(CODE)


def gets_through(device, chance):
    """Whether 200 random presses open the lock. A fifth are holds, and a tenth follow a pause."""
    for _ in range(200):
        hold = chance.uniform(600, 3000) if chance.random() < 0.2 else chance.uniform(40, 200)
        pause = chance.uniform(1500, 10_000) if chance.random() < 0.1 else chance.uniform(60, 800)
        device.press(chance.choice(BUTTONS), hold)
        device.run(hold + pause)
        if scene_name(device) != "Lock":
            return True
    return False


@pytest.mark.slow
def test_a_pocket_seldom_opens_the_lock(handheld, pytestconfig):
    """`--pockets 150 -s` prints how many pockets opened the lock."""
    pockets, opened = pytestconfig.getoption("pockets"), 0
    for seed in range(pockets):
        device = handheld()
        device.choose("Lock")
        opened += gets_through(device, random.Random(seed))
        device.power_off()
    print(f"{opened} of {pockets} pockets opened the lock")
    assert opened <= pockets // 20


def test_the_star_shows_as_soon_as_a_game_is_aided(handheld):
    device = handheld()
    device.tap("left")
    device.tap("a", gap=150)
    assert all(map(device.shows, ("SCORE*", "AIDED")))


@pytest.mark.parametrize("buttons", ["ab", ""])
def test_with_aids_off_nothing_makes_a_game_aided(handheld, buttons):
    device = handheld(preferring(save_of(NEARLY_LOST, buttons=buttons), aids=0))
    if buttons:
        device.hold("b", 600)
        assert device.shows("are off")
    device.tap("left", gap=1500)
    device.tap("a", gap=3000)
    device.tap("up")
    assert device.shows("Review")
    assert not device.shows("Undo")
    assert device.saved.slot.game.over
    assert not device.saved.slot.aided


def test_review_is_offered_only_after_a_loss(handheld):
    device = handheld(save_of(NEARLY_LOST))
    device.tap("b")
    for _ in range(10):
        assert not device.shows("Review")
        device.tap("down")
    device.tap("b left", gap=1500)
    device.tap("b")
    assert device.shows("Review")


def test_holding_down_runs_to_the_end_of_a_list_and_stops(handheld):
    device = handheld()
    device.tap("b")
    device.hold("down", 3000)
    device.tap("a")
    assert device.shows("LOCKED")


def test_holding_a_undoes_to_the_first_move_and_no_further(handheld):
    device = handheld()
    device.tap("left")
    device.choose("New game", "Yes")
    fresh = device.rows()
    assert any(device.tap(way) or device.saved.slot.begun for way in DIRECTIONS)
    device.hold("a", 2000)
    assert device.rows() == fresh
    device.tap("left down right down left up")
    device.hold("a", 2000)
    assert device.rows() == fresh


def test_reset_everything_leaves_a_new_handheld(handheld):
    device = handheld(preferring(brightness=0))
    device.tap("left")
    device.choose("Board", "3x3")
    device.tap("left down")
    device.choose("Settings", "Reset everything")
    assert device.shows("Reset everything?")
    device.tap("down a")
    assert device.shows("P O C K E T")
    assert device.panel.contrast == 255
    device = again(handheld, device)
    assert device.shows("P O C K E T")
    assert (device.saved.preferences.chosen, device.saved.saved_slot(3)) == ({}, None)


def test_sound_starts_on_with_a_wired_piezo_and_can_be_switched_off(handheld):
    files = files_with('POCKET2048_SPEAKER = "GP8"')
    device = handheld(files=files)
    device.tap("left")
    assert device.circuit.tones
    device.tap("a")
    device.choose("Settings", "Sound")
    device = again(handheld, device, files=files)
    device.tap("left")
    assert not device.circuit.tones


def test_with_aids_off_the_review_retries_nothing(handheld):
    device = handheld(preferring(lost_save(), aids=0))
    device.hold("b", 600)
    device.run(6000)
    device.tap("a up down right left", gap=600)
    assert device.whereabouts()[0] == "Review"
    assert not device.saved.slot.aided
