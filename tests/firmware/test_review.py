import pytest

from engine import Game
from engine.hint.review import review
from pocket2048.learn.autoplay import load_network
from pocket2048.sim.inspection import scene_name
from pocket2048.virtual import script
from pocket2048.virtual.nvm import Nvm
from support.handheld import NEARLY_LOST, lost_save, save_of
from support.saves import DATA

NETWORK = load_network()


def listed(slot):
    """The first mistake that is found, and then the costliest."""
    points = {}
    for _, found in review(slot.history, NETWORK):
        points |= {point.moves_ago: point for point in found}
    return list(points.values())


def reviewing(handheld, nvm, **options):
    device = handheld(nvm, **options)
    device.run(1000)
    device.hold("b", 600)
    device.run(6000)
    return device


def board_at(slot, point):
    game = Game()
    game.restore(slot.history[-point.moves_ago].before)
    return game.rows()


def rows_after(slot, point, direction):
    game = Game()
    game.restore(slot.history[-point.moves_ago].before)
    turn = game.move(direction)
    return game.rows(), turn


def test_it_lists_the_costliest_moves_and_looking_changes_nothing(handheld):
    nvm = lost_save()
    before = bytes(nvm.contents)
    device = reviewing(handheld, nvm)
    slot = device.saved.slot
    points = listed(slot)
    assert len(points) > 1
    for point in points:
        assert all(map(device.shows, (point.verdict.title(), f"{point.moves_ago} ago >")))
        device.tap("a")
        assert (device.rows(), device.arrow()) == (board_at(slot, point), point.better)
        device.tap("b down")
    device.tap("b")
    assert device.rows() == slot.game.rows()
    assert device.shows("OVER")
    assert nvm.contents == before


def test_the_better_move_plays_itself_once_and_again_on_up(handheld):
    device = reviewing(handheld, lost_save())
    slot = device.saved.slot
    point = listed(slot)[0]
    outcome, turn = rows_after(slot, point, point.better)
    row, column = divmod(turn.spawn[0], 4)
    outcome[row][column] = 0
    for key, wait in (("a", 1200), ("up", 700)):
        device.tap(key, gap=wait)
        assert device.rows() == outcome
        device.run(1500)
        changes = len(device.panel.changes)
        device.run(6000)
        assert (device.rows(), len(device.panel.changes)) == (board_at(slot, point), changes)


@pytest.mark.parametrize("buttons", ["ab", ""])
@pytest.mark.parametrize("wait", [300, 1200], ids=["at the position", "during the better move"])
@pytest.mark.parametrize(
    ("direction", "scene"),
    [("up", "Position"), ("down", "Position"), ("left", "Review"), ("right", "Question")],
)
def test_no_direction_retries_unasked(handheld, direction, scene, wait, buttons):
    device = handheld(nvm := lost_save(buttons=buttons))
    before = bytes(nvm.contents)
    device.tap("up down right")
    device.run(6000)
    device.tap("right", gap=wait)
    device.hold(direction, 1200)
    assert scene_name(device) == scene
    assert nvm.contents == before


def test_left_goes_back_even_when_it_is_the_better_move(handheld):
    device = handheld(Nvm((DATA / "lost-left.bin").read_bytes()))
    keys = "wait:1000 b wait:600 down a wait:8000 right wait:2500"
    script.play(device, script.parse_keys(keys), gap=300)
    assert device.arrow() == "left"
    device.tap("left")
    assert scene_name(device) == "Review"
    assert device.saved.slot.game.over
    assert not device.saved.slot.aided


@pytest.mark.parametrize("buttons", ["ab", ""])
def test_a_retry_that_is_agreed_to_plays_the_better_move(handheld, buttons):
    device = handheld(lost_save(buttons=buttons))
    device.tap("up down right")
    device.run(6000)
    lost = device.saved.slot
    point = listed(lost)[0]
    device.tap("right right right")
    assert scene_name(device) == "Position"
    device.tap("right down")
    device.hold("right", 1200)
    slot = device.saved.slot
    assert device.rows() == slot.game.rows() == rows_after(lost, point, point.better)[0]
    assert slot.aided
    assert slot.records().best_games == lost.records().best_games


def test_the_smallest_screens_say_how_long_ago(handheld):
    device = reviewing(handheld, lost_save(), board="thumby")
    assert device.shows(f"{listed(device.saved.slot)[0].moves_ago} ago")


def test_it_shows_that_it_is_thinking_and_a_press_cancels_it(handheld):
    device = handheld(lost_save())
    device.tap("b")
    device.pick("Review")
    assert device.shows("Thinking")
    device.tap("b")
    assert scene_name(device) == "GameResult"
    assert not device.saved.slot.aided


def test_the_first_mistake_can_be_opened_while_the_rest_are_sought(handheld):
    device = handheld(lost_save())
    slot = device.saved.slot
    points = listed(slot)
    device.tap("b")
    device.pick("Review")
    while not device.shows(" ago >"):
        device.run(50)
    first_row = device.panel.image().crop((0, 16, 128, 28))
    device.run(600)
    assert device.shows("Thinking")
    device.tap("a")
    assert device.rows() == board_at(slot, points[0])
    device.tap("b")
    while device.shows("Thinking"):
        assert device.panel.image().crop((0, 16, 128, 28)) == first_row
        device.run(100)
    assert device.panel.image().crop((0, 16, 128, 28)) == first_row
    assert all(device.shows(f"{point.moves_ago} ago >") for point in points)


def test_a_loss_that_could_not_be_helped_has_no_mistakes(handheld):
    # Left and up are the only moves, and both lose.
    device = handheld(save_of(NEARLY_LOST))
    device.tap("left", gap=1500)
    device.hold("b", 600)
    assert device.shows("No mistakes")
