import random

import pytest

from engine import Game
from engine.rules import DIRECTIONS
from pocket2048.bench.lab import recorded_game, session_with
from pocket2048.virtual.nvm import Nvm
from support.handheld import OPENING, save_of
from support.reading import read_board


def assert_shows_game(device, game, gain):
    assert device.rows(game.size) == game.rows()
    assert device.numbers()[:2] == (str(game.score), f"+{gain}" if gain else "")


@pytest.mark.slow
def test_a_whole_game_to_a_win(handheld):
    seed, moves = recorded_game()
    game = Game(4, seed)
    session, nvm = session_with(Game(4, seed))
    session.prefer("slide_ms", 1)
    session.remember("milestone", 11)
    session.commit()
    device = handheld(nvm)
    for direction in moves[:-1]:
        device.tap(direction, gap=180)
        assert_shows_game(device, game, game.move(direction).points)
    device.tap(moves[-1], gap=1500)
    assert device.shows("WIN")
    device.tap("a")
    assert_shows_game(device, game, game.move(moves[-1]).points)
    assert device.numbers()[2] == str(game.score)


def test_a_whole_game_from_a_blank_device_to_a_loss(handheld):
    device, chance = handheld(Nvm()), random.Random(1)
    device.tap("a b b")
    game, gain = device.saved.slot.game, 0
    while not game.over:
        assert_shows_game(device, game, gain)
        direction = chance.choice(DIRECTIONS)
        device.tap(direction)
        if turn := game.move(direction):
            gain = turn.points
    device.run(1000)
    assert_shows_game(device, game, 0)
    assert device.shows("OVER")


@pytest.mark.parametrize(
    ("board", "size"), [("pico", 3), ("pico", 4), ("pico", 5), ("thumby", 3), ("thumby", 4)]
)
def test_every_tile_shows_its_number(handheld, board, size):
    values = [2 << n for n in range(min(17, size * size + 1))]
    for start in range(0, len(values), size * size - 1):
        cells = (values[start:][: size * size - 1] + [0] * 25)[: size * size]
        rows = [cells[at : at + size] for at in range(0, size * size, size)]
        short = board == "thumby" or size == 5
        shortened = {v: f"{v // 1000}K" for v in values if v > (8192 if short else 65536)}
        shortened |= {131072: ".1M"} if board == "thumby" else {}
        expected = [[shortened.get(value, value) for value in row] for row in rows]
        assert handheld(save_of(rows), board=board).rows(size) == expected


@pytest.mark.parametrize("score", [0, 99_999, 123_456, 3_932_100])
def test_long_scores_fit(handheld, score):
    assert handheld(save_of(score=score)).numbers() == (str(score), "", str(score))


def frames_after(device, button, duration):
    device.press(button, bounce=0)
    frames = [(device.now, device.panel.image())]
    for _ in range(duration):
        device.run(1)
        if (image := device.panel.image()) != frames[-1][1]:
            frames.append((device.now, image))
    return frames[1:]


@pytest.mark.parametrize("start", [1000, 65_470], ids=["ordinarily", "across the tick wrap"])
def test_a_tile_slides_and_eases_out_in_about_100_ms(handheld, start):
    device = handheld(save_of([[0, 0, 0, 256], [0] * 4, [0] * 4, [0] * 4]))
    device.run_until(start)
    edges = []
    for at, image in frames_after(device, "left", 300):
        edges.append((at, image.crop((0, 3, 96, 4)).getbbox()[0]))
        if edges[-1][1] == 0:
            break
    times, xs = zip(*edges, strict=True)
    steps = [a - b for a, b in zip((72, *xs), xs, strict=False)]
    assert len(steps) >= 6
    assert min(steps) > 0
    assert steps[0] > 3 * steps[-1]
    assert 60 <= times[-1] - times[0] <= 110


def test_a_merge_pops_and_the_new_tile_grows(handheld):
    device = handheld(save_of([[0] * 4, [64, 64, 0, 0], [0] * 4, [0] * 4]))
    *_, (_, popping), (_, settled) = frames_after(device, "left", 300)
    above_the_tile = (1, 15, 22, 16)
    assert popping.crop(above_the_tile).getbbox()
    assert not settled.crop(above_the_tile).getbbox()
    assert read_board(popping)[1][0] == 128
    cell = next(
        i for i, v in enumerate(v for row in read_board(settled) for v in row) if v in (2, 4)
    )
    edge = (cell % 4 * 24, cell // 4 * 16 + 7)
    assert [bool(image.getpixel(edge)) for image in (popping, settled)] == [False, True]


def test_undo_plays_the_slide_backwards(handheld):
    device = handheld(save_of([[0, 0, 0, 256], [0] * 4, [0] * 4, [0] * 4]))
    device.tap("left")
    xs = [image.crop((0, 3, 96, 4)).getbbox()[0] for _, image in frames_after(device, "a", 300)]
    assert len(set(xs)) >= 6
    assert (xs, xs[-1]) == (sorted(xs), 72)


def test_a_blocked_move_nudges_and_changes_nothing(handheld):
    device = handheld(save_of([[8, 0, 0, 0], [0] * 4, [0] * 4, [0] * 4]))
    before, saved = device.panel.image(), bytes(device.nvm.contents)
    nudged, back = frames_after(device, "left", 300)
    assert nudged[1] != before == back[1]
    assert device.nvm.contents == saved


def test_with_animation_off_a_move_is_one_frame(handheld):
    device = handheld(save_of(speed=2))
    assert len(frames_after(device, "left", 300)) == 1
    assert device.rows() == device.saved.slot.game.rows() != OPENING


def test_nothing_to_undo_says_so_and_goes_away(handheld):
    device = handheld()
    device.tap("a")
    assert device.shows("Nothing to undo")
    device.run(3000)
    assert device.rows() == OPENING
