import random

import pytest

from engine.rules import DIRECTIONS
from pocket2048.sim.simulator import Reload
from support.handheld import NEARLY_WON, OPENING, after, save_of
from support.state import play_of

ROOMY = [[2, 0, 0, 0, 0], *[[0] * 5] * 3, [0, 0, 4, 0, 0]]


def moves_played(device):
    return [direction for _, direction in device.saved.slot.history]


@pytest.mark.parametrize(
    ("hold", "bounce"), [(22, 10), (60, 5)], ids=["taps", "overlapping presses"]
)
def test_twenty_bouncing_presses_a_second_are_all_played_in_order(handheld, hold, bounce):
    device, chance = handheld(save_of(ROOMY)), random.Random(hold)
    game, last = device.saved.slot.game, None
    for _ in range(200):
        last = chance.choice([d for d in DIRECTIONS if d != last or hold < 25])
        device.press(last, hold, bounce=bounce)
        device.run(50)
        game.move(last)
    device.run(400)
    assert device.saved.slot.game.snapshot() == game.snapshot()
    assert device.rows(5) == game.rows()


def test_presses_that_waited_in_the_queue_do_not_turn_the_next_tap_into_a_hold(handheld):
    device = handheld(save_of(ROOMY))
    # One scan finds both, so one waits while the other is read.
    device.press("left", 20, bounce=0)
    device.press("down", 20, bounce=0)
    device.run(400)
    device.tap("b")
    device.run(1000)
    assert device.whereabouts()[0] == "MainMenu"


def test_the_worst_bounce_is_one_press(handheld):
    """Closed for a while, open until 10 ms have passed, then closed for good, and the reverse."""
    device = handheld(save_of(ROOMY))
    game = device.saved.slot.game
    for step in range(60):
        direction = DIRECTIONS[step % 4]
        for start, down in ((0, True), (80, False)):
            for delay, closed in ((0, down), (1 + step % 8, not down), (10, down)):
                device.schedule_contact(
                    device.now + start + delay, device.rig.buttons[direction], closed
                )
        device.run(170.3)
        game.move(direction)
    device.run(300)
    assert device.saved.slot.game.snapshot() == game.snapshot()


def test_a_press_ends_the_running_animation(handheld):
    device = handheld(save_of(speed=3))
    device.tap("right", gap=50)
    device.tap("down", gap=370)
    assert moves_played(device) == ["right", "down"]
    assert device.rows() == device.saved.slot.game.rows()


def test_holding_never_repeats(handheld):
    device = handheld()
    device.tap("b b")
    device.hold("right", 5000)
    assert moves_played(device) == ["right"]
    assert device.rows() == device.saved.slot.game.rows()


@pytest.mark.parametrize(
    ("delay", "bounce", "played"), [(5, 0, 1), (20, 10, 1), (30, 3, 1), (45, 0, 2)]
)
def test_a_thumb_on_the_diagonal(handheld, delay, bounce, played):
    device = handheld()
    device.press("right", hold=150, bounce=0)
    device.press("down", hold=150, delay=delay, bounce=bounce)
    device.run(500)
    assert moves_played(device) == ["right", "down"][:played]


def test_a_full_queue_does_no_harm(handheld):
    device = handheld(save_of(ROOMY))
    for step in range(50):
        device.press(DIRECTIONS[step % 4], hold=70, delay=100 + step * 50)
    device.clock.spend(4000)  # as if the firmware were stalled
    device.run(7000)
    assert device.rows(5) == device.saved.slot.game.rows() != ROOMY
    game = device.saved.slot.game
    device.tap("up left")
    game.move("up"), game.move("left")
    assert device.rows(5) == game.rows()


@pytest.mark.parametrize("button", ["left", "a", "b"])
def test_a_button_held_at_power_on_does_nothing(unstarted, button):
    device = unstarted(save_of())
    device.press(button, hold=1800)
    device.run(3000)
    assert device.rows() == OPENING


def test_holding_a_direction_opens_the_menu_with_the_game_as_it_was(handheld):
    device = handheld(save_of(NEARLY_WON, buttons=""))
    device.tap("down")
    before = play_of(device.saved.slot)
    device.hold("left", 1200)
    assert device.shows("New game")
    assert play_of(device.saved.slot) == before
    device.tap("left")
    assert device.rows() == device.saved.slot.game.rows()
    assert not device.saved.slot.aided


@pytest.mark.parametrize("board", ["pico", "thumby"])
def test_the_button_test(unstarted, board):
    device = unstarted(board=board)
    device.press("up", hold=2500)
    device.run(3000)
    assert device.shows("BUTTON TEST")
    assert device.shows("5 S")
    resting = device.panel.image()
    for button in device.rig.buttons:
        device.press(button, hold=200)
        device.run(100)
        assert device.panel.image() != resting
        assert device.console.endswith(f"Buttons down: {button}\n")
        device.run(300)
        assert device.panel.image() == resting
    device.run(5500)
    assert device.rows() == OPENING


def test_a_reload_is_not_a_power_on(handheld):
    device = handheld()
    device.run(3000)
    device.press("a", hold=5000)
    device.run(100)
    device.clock.interrupt(Reload)
    device.run(4000)
    assert device.rows() == OPENING


def test_clearing_the_queue_does_not_leave_it_an_event_behind(handheld):
    """A chip that dozes wakes to a press whose release is already waiting, and clears that."""
    device = handheld(board="pico2")
    device.run(130_000)
    for button in ("up", "down"):
        device.press(button, hold=20, delay=1, bounce=0)
    device.run(1000)
    device.press("left", hold=600)
    device.run(300)
    assert moves_played(device) == ["left"]


@pytest.mark.parametrize("calls", [1, 5], ids=["in a reset", "in a read"])
def test_ctrl_c_just_after_interrupts_go_off_leaves_them_on(unstarted, calls):
    """CircuitPython raises it as any call returns."""
    program = f"""
        import microcontroller
        def then_ctrl_c(disable=microcontroller.disable_interrupts, calls=[]):
            calls.append(disable())
            if len(calls) == {calls}:
                raise KeyboardInterrupt
        microcontroller.disable_interrupts = then_ctrl_c
    """
    device = unstarted(files=after(program))
    device.run(2000)
    assert "KeyboardInterrupt" in device.console
    assert device.circuit.interrupts_are_enabled
    device.console = ""
