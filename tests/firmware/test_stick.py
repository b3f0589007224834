import random

import pytest

from support.handheld import OPENING, STICK, files_with, save_of

ROOMY = [[0] * 5, [0] * 5, [0, 0, 2, 0, 0], [0] * 5, [0] * 5]


def moves(device):
    return [direction for _, direction in device.saved.slot.history]


def lean(device, axis, *path):
    """Each step of the path is a lean and how long it lasts."""
    for share, milliseconds in path:
        device.tilt(device.now, axis, share)
        device.run(milliseconds)


@pytest.mark.parametrize("invert", ["neither", "x", "y", "both"])
def test_one_move_for_each_push(handheld, invert):
    device = handheld(
        save_of(ROOMY), files=files_with(f'{STICK}POCKET2048_STICK_INVERT = "{invert}"')
    )
    device.tap("left up right down left")
    assert moves(device) == ["left", "up", "right", "down", "left"]


def test_jitter_at_rest_and_at_the_threshold_makes_no_extra_move(handheld):
    device, chance = handheld(save_of(ROOMY), files=files_with(STICK)), random.Random(1)
    for centre in (0, 0.5, 0):
        lean(device, 0, *((centre + chance.uniform(-0.15, 0.15), 8) for _ in range(80)))
    assert moves(device) == ["right"]


def test_springing_back_makes_no_move(handheld):
    device = handheld(save_of(ROOMY), files=files_with(STICK))
    lean(device, 1, (1, 400), (0, 4), (-0.8, 25), (0, 4), (0.55, 15), (0, 300), (-1, 100), (0, 300))
    assert moves(device) == ["down", "up"]


def test_a_diagonal_is_one_move(handheld):
    device = handheld(save_of(ROOMY), files=files_with(STICK))
    lean(device, 0, (-0.8, 20))
    lean(device, 1, (0.9, 300))
    assert moves(device) == ["left"]


def test_it_is_centred_at_start_up(unstarted):
    device = unstarted(save_of(ROOMY), files=files_with(STICK))
    device.tilt(0, 0, 0.4)
    device.start()
    lean(device, 0, (0.6, 300), (0.4, 300), (-0.2, 100), (0.4, 300))
    assert moves(device) == ["left"]


def test_holding_it_opens_the_menu_and_a_push_wakes_the_game(handheld):
    settings = STICK + 'POCKET2048_A = "none"\nPOCKET2048_B = "none"'
    device = handheld(files=files_with(settings))
    device.hold("left", 1200)
    assert device.shows("New game")
    device.tap("left")
    device.run(130_000)
    assert not device.panel.on
    device.hold("right", 150)
    assert device.rows() == OPENING
