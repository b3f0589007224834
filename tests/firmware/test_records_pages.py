import pytest

from engine.records import Records, Result
from engine.rules import DIRECTIONS
from pocket2048.sim.inspection import app_of, scene_name
from pocket2048.virtual.nvm import open_session
from support.handheld import MODULES, OPENING, files_with, lost_save, save_of
from support.reading import shows

GAMES = ((4000, 8), (20_000, 11), (12_000, 10))


def three_games(unknown=0):
    """The save does not know the highest tile of the first `unknown`."""
    session, records = open_session(nvm := save_of()), Records()
    for score, rank in GAMES:
        records = records.including(Result(score, score, rank, 500, 0), rank > 10, rank > 10)
    records.recent_ranks = records.recent_ranks[unknown:]
    session.slot.past_records = records
    session.journal.rewrite()
    return nvm


def test_left_and_right_turn_three_pages_and_left_from_the_first_leaves(handheld):
    device = handheld(three_games())
    device.choose("Records")
    for key, title in (
        ("right", "Last 3 games"),
        ("right", "Totals 4x4"),
        ("left", "Last 3 games"),
        ("left", "Best games 4x4"),
    ):
        device.tap(key)
        assert device.shows(title)
    device.tap("left")
    assert scene_name(device) == "MainMenu"


def test_the_chart_has_a_bar_for_each_game_and_counts_the_tiles_reached(handheld):
    device = handheld(three_games())
    device.choose("Records")
    device.tap("right")
    image = device.panel.image()
    heights = [image.crop((x, 16, x + 1, 44)).histogram()[-1] for x in range(5, 35, 6)]
    assert heights == [6, 26, 16, 1, 1]
    for column, (tile, games) in enumerate((("ALL", 3), (256, 3), (512, 2), (1024, 2), (2048, 1))):
        left = 4 + 24 * column
        assert shows(image.crop((left, 44, left + 24, 55)), tile)
        assert shows(image.crop((left, 55, left + 24, 64)), games)


def test_a_bar_has_the_colour_of_its_highest_tile_or_is_grey(handheld):
    device = handheld(three_games(unknown=1), board="picosystem")
    device.choose("Records")
    device.tap("right", gap=1000)
    theme, image = app_of(device).stage.layout.theme, device.panel.image()
    bars = [bytes(image.getpixel((24 + 10 * game, 160))) for game in range(3)]
    wanted = [theme.tile_palette(rank)[0].to_bytes(3) for rank in (1, 11, 10)]
    assert [[c >> 3 for c in each] for each in bars] == [[c >> 3 for c in each] for each in wanted]


def test_the_totals_leave_out_what_says_nothing(handheld):
    device = handheld(three_games())
    device.choose("Records")
    device.tap("right right")
    assert all(map(device.shows, ("BEST", 20_000, "HIGHEST TILE", 2048, "GAMES", "WINS")))
    assert not device.shows("AIDED")


def test_an_aided_game_is_marked_and_has_a_best_of_its_own(handheld):
    device = handheld(save_of([[64, 64, 128, 0], *OPENING[1:]]))
    device.tap("left a left left")
    slot = device.saved.slot
    assert device.numbers()[2] == str(slot.records().aided_best)
    device.choose("Records")
    assert all(map(device.shows, (slot.game.score, "AIDED", 256)))
    device.tap("right right")
    assert all(map(device.shows, ("BEST", 128, "AIDED BEST", slot.game.score)))


def test_a_new_player_is_told_that_there_is_nothing_yet(handheld):
    device = handheld()
    device.choose("Records")
    for _ in range(3):
        assert device.shows("NO GAMES YET")
        device.tap("right")


@pytest.mark.parametrize("screen", ["ssd1306 128x32", "ssd1306 72x40"])
def test_a_low_screen_scrolls_to_the_last_row_and_no_further(handheld, screen):
    device = handheld(lost_save(), files=files_with(MODULES[screen]))
    seconds = device.saved.slot.seconds
    device.choose("Records")
    device.tap("right right" + " down" * 9)
    assert all(map(device.shows, ("MOVES", f"{seconds // 60}:{seconds % 60:02}")))
    device.tap("up " * 9)
    assert device.shows("BEST")


def test_records_are_cleared_only_when_confirmed(handheld):
    device = handheld(lost_save())
    slot = device.saved.slot
    device.tap("b a")
    assert any(device.tap(way) or device.saved.slot.begun for way in DIRECTIONS)
    for keys, best in (("down right right left left left", slot.best), ("down a", 0)):
        device.choose("Settings", "Clear records")
        device.tap(keys)
        assert device.saved.slot.best == (best or device.saved.slot.game.score)
