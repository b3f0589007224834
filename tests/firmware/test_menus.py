import pytest

from engine import VERSION
from pocket2048.sim.inspection import app_of
from pocket2048.virtual.nvm import SIZE, Nvm
from support.handheld import MODULES, OPENING, files_with, save_of
from support.reading import shows_sentence

NO_A = 'POCKET2048_A = "none"'


def tile_count(rows):
    return sum(bool(value) for row in rows for value in row)


def test_new_game_asks_first_and_keeps_the_best(handheld):
    device = handheld()
    device.tap("left")
    playing = device.rows()
    device.choose("New game")
    assert device.shows("New game?")
    device.tap("a")
    assert device.rows() == playing
    device.choose("New game", "Yes")
    assert tile_count(device.rows()) == 2
    assert device.numbers() == ("0", "", "4")
    assert device.rows() == device.saved.slot.game.rows()


def test_new_game_does_not_ask_before_the_first_move(handheld):
    device = handheld()
    device.choose("New game")
    assert tile_count(device.rows()) == 2


def test_each_size_keeps_its_game(handheld):
    device, boards = handheld(), {}
    for _ in range(2):
        for size in (3, 6, 5, 4):
            device.choose("Board", f"{size}x{size}")
            assert device.rows(size) == boards.get(size, device.saved.slot.game.rows())
            device.tap("left down")
            boards[size] = device.rows(size)
        device.power_off()
        device = handheld(device.nvm)


def test_the_thumby_offers_no_5x5_and_has_the_score_in_its_menu(handheld):
    device = handheld(save_of(score=54321), board="thumby")
    device.tap("b")
    assert device.shows(54321)
    device.pick("Board")
    assert device.shows("4x4")
    assert not device.shows("5x5")


@pytest.mark.parametrize("board", ["pico", "thumby"])
def test_a_seven_digit_score_is_whole_in_the_menu(handheld, board):
    device = handheld(save_of(score=3_932_100), board=board)
    device.tap("b")
    assert device.shows(3932100)


def test_brightness_applies_at_once_and_is_kept(handheld):
    device = handheld()
    device.choose("Settings")
    assert not device.shows("Sound")
    device.pick("Brightness")
    assert device.shows("Low")
    low = device.panel.contrast
    assert 0 < low < 255
    device.power_off()
    assert handheld(device.nvm).panel.contrast == low


def test_help_names_the_controls_and_leads_back(handheld):
    device = handheld()
    device.choose("Help")
    assert all(map(device.shows, ("Join equal tiles.", "A: undo")))
    device.tap("down")
    assert all(map(device.shows, ("B: menu", "Hold B: hint")))
    assert not device.shows("Hold D-pad")
    device.tap("down")
    assert all(map(device.shows, ("Puzzle: no new tiles", "Join them into one.")))
    device.tap("up up up")
    assert device.shows(f"Version {VERSION}")
    device.tap("b b")
    assert device.rows() == OPENING


@pytest.mark.parametrize("board", ["thumby", "macropad"])
def test_tones_are_off_at_first_then_brief_and_rising(handheld, board):
    device = handheld(save_of([[4, 4, 8, 16], [0] * 4, [0] * 4, [0] * 4]), board=board)
    device.tap("left")
    assert not device.circuit.tones
    device.choose("Settings", "Sound")
    device.tap("b b left left")
    (start, low), (end, silence), (_, high), _ = device.circuit.tones
    assert 0 == silence < low < high
    assert end - start < 100


def test_the_glow_follows_the_highest_tile(handheld):
    def glow(tile):
        return handheld(save_of([[tile, 0, 0, 0], *[[0] * 4] * 3]), board="feather").circuit.glow

    grey, orange, purple, green = map(glow, (2, 128, 1024, 2048))
    assert 0 < max(grey) - 1 <= min(grey)
    assert orange[0] > orange[1] > orange[2]
    assert purple[2] > purple[0] > purple[1]
    assert green[1] > 3 * max(green[0], green[2])


def test_absent_parts_load_nothing(handheld):
    device = handheld()
    device.run(3000)
    device.choose("Settings")
    unwanted = {f"handheld.hardware.{name}" for name in ("speaker", "light", "battery")}
    assert not unwanted & device.imported


def test_a_5x5_save_opens_as_4x4_on_the_thumby(handheld):
    device = handheld(save_of([[65536, 0, 0, 0, 0], *[[0] * 5] * 4]), board="thumby")
    assert device.rows() == device.saved.slot.game.rows()
    assert device.saved.saved_slot(5).game.rows()[0][0] == 65536


def test_undo_and_hint_take_rows_only_until_their_buttons_have_been_pressed(handheld):
    device = handheld(save_of(buttons=""))
    device.hold("left", 1100)
    assert all(map(device.shows, ("Undo", "Hint")))
    device.tap("left b")
    assert all(map(device.shows, ("Puzzles", "Records")))
    assert "Undo" in [row.text for row in app_of(device).stack.top.rows()][4:]
    device.tap("b a b")
    assert "Undo" not in [row.text for row in app_of(device).stack.top.rows()]


@pytest.mark.parametrize(
    "screen", ["ssd1306 128x64", "ssd1306 128x32", "ssd1306 72x40", "ssd1306 64x48"]
)
def test_help_splits_no_sentence_between_pages(handheld, screen):
    device = handheld(save_of(buttons=""), files=files_with(MODULES[screen]))
    device.choose("Help")
    pages = app_of(device).stack.top._pages
    for page in pages:
        assert page[0][0].isupper()
        assert all(shows_sentence(device.panel.image(), line) for line in page)
        device.tap("down")


@pytest.mark.parametrize(
    ("settings", "seen", "advice", "after_a_tap"),
    [
        ("", "ab", "press A", "press A"),
        ("", "b", "A or hold >", "keep holding"),
        (NO_A, "ab", "hold right", "keep holding"),
    ],
)
def test_a_question_names_its_button_and_shows_a_hold_filling_up(
    handheld, settings, seen, advice, after_a_tap
):
    device = handheld(save_of(buttons=seen), files=files_with(settings))
    device.tap("left b right down")
    assert device.shows(advice)
    device.tap("right")
    assert device.shows(after_a_tap)
    device.press("right", hold=1100)
    lit = []
    for _ in range(4):
        device.run(220)
        lit.append(device.panel.image().histogram()[-1])
    assert lit == sorted(set(lit), reverse=True)
    device.run(500)
    assert tile_count(device.rows()) == 2


@pytest.mark.parametrize("row", ["Board", "Records", "Settings", "Deal", "Watch", "Help"])
@pytest.mark.parametrize("back", ["b", "left"])
def test_back_returns_to_the_row_that_was_chosen(handheld, row, back):
    device = handheld()
    device.tap("b")
    device.point_at(row)
    before = device.panel.image()
    device.tap("a")
    assert device.panel.image() != before
    while device.whereabouts()[0] != "MainMenu":
        device.tap(back)
    assert device.panel.image() == before


@pytest.mark.parametrize("buttons", ["", "b"])
def test_the_cursor_stays_on_its_row_when_a_row_above_it_goes(handheld, buttons):
    device = handheld(save_of(buttons=buttons))
    device.tap("b") if buttons else device.hold("up")
    device.point_at("Settings")
    device.tap("a b")
    assert device.whereabouts() == ("MainMenu", "Settings|Options")


def test_the_last_row_survives_the_loss_of_another(handheld):
    device = handheld(Nvm(b"P2048\x04\xfb".ljust(SIZE, b"\x42")))
    device.run(4000)
    device.tap("b up up a b")
    assert device.whereabouts() == ("MainMenu", "Erase save|Erase")
    assert device.shows("Erase save")
