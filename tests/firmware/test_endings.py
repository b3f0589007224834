import pytest

from engine import Game
from engine.records import Records, Result
from pocket2048.virtual.nvm import open_session
from support.handheld import MODULES, NEARLY_LOST, NEARLY_WON, OPENING, files_with, save_of
from support.reading import read_board

BOARDS = pytest.mark.parametrize("board", ["pico", "thumby"])


@BOARDS
def test_the_winning_tile_is_cheered_and_then_shown_large(handheld, board):
    device = handheld(save_of(NEARLY_WON), board=board)
    device.tap("left", gap=250)
    pictures = []
    while not device.shows("PLAY ON") and len(pictures) < 60:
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
    assert device.shows("PLAY ON")
    won = device.saved.slot.game.rows()
    assert device.saved.slot.moves == 1
    device.tap("down")
    assert device.rows() == device.saved.slot.game.rows() != won


@pytest.mark.parametrize("board", ["sprig", "picosystem"])
def test_a_colour_win_fades_the_board_until_play_goes_on(handheld, board):
    device = handheld(save_of(NEARLY_WON), board=board)
    device.tap("left", gap=3000)
    assert all(map(device.shows, ("YOU WIN", 2048, "SLIDE TO PLAY ON")))
    device.tap("a", gap=1000)
    assert device.rows() == device.saved.slot.game.rows()
    assert not device.shows("YOU WIN")
    assert not device.saved.slot.aided


def test_a_win_after_a_hint_is_a_win_with_a_small_star(handheld):
    device = handheld(save_of(NEARLY_WON))
    assert not device.shows("SCORE*")
    device.hold("b", 900)
    device.tap("left", gap=2000)
    assert all(map(device.shows, ("YOU", "WIN", "TIME*")))
    assert (device.saved.slot.records().wins, device.saved.slot.records().aided_wins) == (0, 1)


@pytest.mark.parametrize("screen", ["ssd1306 128x64", "ssd1306 64x48"])
def test_a_new_best_is_marked_when_it_happens(handheld, screen):
    nvm = save_of([[0] * 4, [2, 2, 0, 0], [0] * 4, [0] * 4], score=100)
    session = open_session(nvm)
    session.slot.past_records.best = 102
    session.journal.checkpoint()
    device = handheld(nvm, files=files_with(MODULES[screen]))

    def marked():
        return device.shows("NEW")

    device.tap("up")
    assert not marked()
    device.tap("left")
    assert marked()


@pytest.mark.parametrize("screen", ["ssd1306 72x40", "ssd1306 64x48"])
def test_a_small_screen_keeps_its_board_readable_beside_a_sign(handheld, screen):
    device = handheld(save_of([[64, 64, 0, 0], *OPENING[1:]]), files=files_with(MODULES[screen]))
    device.tap("left")
    assert device.rows(edge=True) == device.saved.slot.game.rows()
    device.run(2000)
    assert device.rows() == device.saved.slot.game.rows()
    device.hold("b", 900)
    assert device.rows(edge=True) == device.saved.slot.game.rows()


@pytest.mark.parametrize("board", ["pico", "thumby", "sprig"])
def test_a_loss_stands_still(handheld, board):
    device = handheld(save_of(NEARLY_LOST), board=board)
    device.tap("left up right down left up right down", gap=150)
    assert device.rows(edge=board == "thumby") == device.saved.slot.game.rows()
    changes = len(device.panel.changes)
    device.run(20_000)
    assert (device.whereabouts()[0], len(device.panel.changes)) == ("Loss", changes)
    device.tap("a", gap=2500)
    assert device.rows() == NEARLY_LOST


def lost_after(handheld, scores, deal=0, aided=False, **options):
    """Loses with 777 points."""
    session, records = open_session(nvm := save_of(NEARLY_LOST, score=777)), Records()
    for score in scores:
        records = records.including(Result(score, score, 7, 99, 0), False, False)
    session.slot.past_records, session.slot.deal, session.slot.aided = records, deal, aided
    session.journal.rewrite()
    device = handheld(nvm, **options)
    device.tap("left", gap=1500)
    return device


@pytest.mark.parametrize(
    ("scores", "game", "verdict"),
    [
        ([], {}, "NEW BEST"),
        ([776], {}, "NEW BEST"),
        ([900], {}, "2ND PLACE"),
        ([776], {"aided": True}, "1ST*"),
        ([900] * 7 + [100], {}, "8TH OF 9"),
    ],
)
def test_the_result_says_how_the_game_went(handheld, scores, game, verdict):
    device = lost_after(handheld, scores, **game)
    device.tap("b")
    assert all(map(device.shows, (777, 512, verdict, "New game", "Review", "Undo")))


@pytest.mark.parametrize("key", ["b", "up", "right"])
def test_new_game_is_one_press_from_the_result_and_undo_brings_the_lost_one_back(handheld, key):
    device = lost_after(handheld, [])
    lost = device.rows()
    device.tap(f"{key} a")
    assert not device.saved.slot.begun
    assert device.numbers() == ("0", "", "777")
    device.tap("a", gap=3000)
    assert device.rows() == lost
    assert device.shows("OVER")
    assert not device.saved.slot.aided


def test_the_result_leads_to_undo_to_the_menu_and_back_to_the_board(handheld):
    device = lost_after(handheld, [])
    lost = device.panel.image()
    device.tap("b")
    device.pick("Menu")
    assert device.shows("Records")
    device.tap("b b")
    assert device.panel.image() == lost
    device.tap("b")
    device.pick("Undo")
    assert device.rows() == NEARLY_LOST


@pytest.mark.parametrize(("board", "a", "b"), [("sprig", "L", "K"), ("ugame22", "O", "X")])
def test_prompts_name_the_buttons_of_this_handheld(handheld, board, a, b):
    device = handheld(save_of(score=4), board=board)
    device.choose("New game")
    assert not device.shows("press")
    device.tap("down")
    assert device.shows(f"press {a}")
    device.tap("b")
    device.pick("Help")
    assert all(map(device.shows, (f"{a}: undo", f"Hold {b}: hint")))


def test_a_small_screen_says_demo_throughout(handheld):
    device = handheld(files=files_with(MODULES["ssd1306 64x48"]))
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
    assert device.shows("OVER")
    assert device.rows() == read_board(over)


@pytest.mark.parametrize(("row", "deal"), [("Play deal again", 4242), ("New game", 0)])
def test_a_deals_result_is_one_to_show_and_offers_the_deal_again(handheld, row, deal):
    device = lost_after(handheld, [900], deal=4242)
    device.tap("b")
    assert all(map(device.shows, ("DEAL 4242", 777, "NEW BEST", "1 MOVES", "1 MIN")))
    device.pick(row)
    slot = device.saved.slot
    assert slot.deal == deal
    assert not slot.begun
    assert (slot.game.rows() == Game(4, 4242).rows()) == bool(deal)


def won_after(handheld, seconds, fastest=(), **changes):
    session = open_session(nvm := save_of(NEARLY_WON))
    vars(session.slot).update(moves=947, seconds=seconds, **changes)
    session.slot.past_records.fastest_win = fastest
    session.journal.rewrite()
    device = handheld(nvm)
    device.tap("left", gap=2000)
    return device


def test_a_win_shows_its_moves_and_time_and_the_fastest_is_kept(handheld):
    device = won_after(handheld, 1472, fastest=(1500, 900))
    assert all(map(device.shows, (948, "24:32", "RECORD")))
    device.tap("a")
    device.choose("New game", "Yes")
    device = handheld(device.nvm)
    device.choose("Records")
    device.tap("right right down down")
    assert all(map(device.shows, ("FASTEST WIN", "24:32", 948)))


@pytest.mark.parametrize(("seconds", "game"), [(1501, {}), (9, {"aided": True}), (9, {"deal": 7})])
def test_a_slower_win_an_aided_one_and_a_deals_set_no_record(handheld, seconds, game):
    device = won_after(handheld, seconds, fastest=(1500, 900), **game)
    assert device.shows("TIME")
    assert device.saved.slot.records().fastest_win == (1500, 900)
