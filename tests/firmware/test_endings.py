import pytest

from engine.records import Records, Result
from pocket2048.virtual.nvm import open_session
from support.handheld import NEARLY_LOST, NEARLY_WON, OPENING, read_board, save_of

BOARDS = pytest.mark.parametrize("board", ["pico", "thumby"])


@BOARDS
def test_the_winning_tile_is_cheered_and_then_shown_large(handheld, board):
    device = handheld(save_of(NEARLY_WON), board=board)
    device.tap("left", gap=250)
    pictures = []
    while not device.shows("WIN") and len(pictures) < 60:
        pictures.append(device.panel.image())
        device.run(50)
    assert 800 <= len(pictures) * 50 < 3000
    assert len({picture.tobytes() for picture in pictures}) >= 8
    assert sum(read_board(picture)[0][0] == 2048 for picture in pictures) >= 6
    assert device.shows(2048)


@BOARDS
def test_the_win_banner_outlasts_presses_under_way(handheld, board):
    device = handheld(save_of(NEARLY_WON), board=board)
    device.tap("left a down right up down left right up down left right", gap=120)
    device.run(5000)
    assert device.shows("WIN")
    won = device.saved.slot.game.rows()
    device.tap("down")
    assert device.rows() == won
    device.tap("down")
    assert device.rows() == device.saved.slot.game.rows() != won


def test_a_win_after_a_hint_is_a_win_with_a_small_star(handheld):
    device = handheld(save_of(NEARLY_WON))
    assert not device.shows("SCORE*")
    device.hold("b", 900)
    device.tap("left", gap=2000)
    assert all(map(device.shows, ("YOU", "WIN", "SCORE*")))
    assert (device.saved.slot.records().wins, device.saved.slot.records().aided_wins) == (0, 1)


@BOARDS
def test_a_new_best_is_marked_when_it_happens(handheld, board):
    nvm = save_of([[0] * 4, [2, 2, 0, 0], [0] * 4, [0] * 4], score=100)
    session = open_session(nvm)
    session.slot.earlier.best = 102
    session.journal.checkpoint()
    device = handheld(nvm, board=board)

    def marked():
        return device.shows("NEW")

    device.tap("up")
    assert not marked()
    device.tap("left")
    assert marked()


@BOARDS
def test_a_loss_says_so_with_its_rank_and_then_unasked_how_to_go_on(handheld, board):
    nvm = save_of(NEARLY_LOST, score=777)
    session = open_session(nvm)
    session.slot.earlier = Records().including(Result(900, 900, 7, 99, 0), False, False)
    session.journal.rewrite()
    device = handheld(nvm, board=board)
    device.tap("left up right down left up right down", gap=150)
    for words in ("OVER", 777, "2ND", "NEW", "REVIEW", "UNDO", "OVER"):
        assert device.comes_to_show(words), words
        assert device.rows(captioned=board == "thumby") == device.saved.slot.game.rows()
    device.tap("a", gap=1300)
    assert device.rows() == NEARLY_LOST


def test_the_thumby_says_demo_throughout(handheld):
    device = handheld(board="thumby")
    device.choose("Watch")
    for _ in range(10):
        device.run(700)
        assert device.shows("DEMO")
    device.tap("b b")
    assert device.rows() == OPENING


def test_undo_after_game_over_and_a_power_cycle(handheld):
    device = handheld(save_of(NEARLY_LOST))
    device.tap("left")
    over = device.panel.image()
    device.power_off()
    device = handheld(device.nvm)
    assert device.panel.image() == over
    device.tap("a")
    assert device.rows() == NEARLY_LOST
    device.tap("left")
    assert (device.shows("OVER"), device.rows()) == (True, read_board(over))
