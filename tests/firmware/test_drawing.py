"""Every screen on every panel: nothing raises, is clipped or touches a frame."""

import pytest

from engine.puzzles import Puzzle
from engine.records import Records, Result
from engine.rules import SIZES, winning_rank
from pocket2048.bench.soak import DISPLAYS, SETUPS, screen_settings
from pocket2048.sim.inspection import app_of, scene_name
from pocket2048.sim.wiring import rig_for
from pocket2048.virtual.boards import BOARDS
from pocket2048.virtual.nvm import Nvm, open_session
from support.handheld import GAME, files_with, lost_save, save_of
from support.lettering import Lettering, forbid_cutting
from support.reading import glyphs

# One of each size of screen.
SCREENS = {f"{panel[1]}x{panel[2]}": ("pico", panel) for panel in reversed(DISPLAYS)} | {
    board: (board, None) for board in ("sprig", "thumby_color", "picosystem", "ugame22")
}
WIRED = {f"{w}x{h}": ("pico", ("st7789", w, h)) for w, h in ((240, 135), (320, 172), (280, 240))}
SCREENS |= WIRED | {"160x80": ("pico", ("st7735r", 160, 80))}
GAMES = [(name, size) for name, (board, panel) in SCREENS.items() for size in SIZES
         if name in WIRED or (board, size, panel) in SETUPS]  # fmt: skip
GAMES += [("160x80", 3), ("160x80", 4)]
# No game on 6x6 can score more digits than this.
SCORES = [int("8" * digits) for digits in range(1, 14)]


@pytest.fixture
def lettering(monkeypatch):
    return Lettering(monkeypatch)


@pytest.fixture
def on(handheld, lettering):
    def start(screen, nvm):
        board, panel = SCREENS[screen]
        device = handheld(nvm, board=board, files=files_with(panel and screen_settings(*panel)))
        forbid_cutting(device)
        return device

    return start


def rows_of(values, size):
    values = [*values, *[0] * size**2]
    return [values[row * size :][:size] for row in range(size)]


@pytest.mark.parametrize(("screen", "size"), GAMES)
@pytest.mark.slow
def test_every_tile_in_every_pose(on, lettering, screen, size):
    device = on(screen, save_of(rows_of([2], size)))
    stage, cells = app_of(device).stage, size * size
    for lowest in (1, 2):
        ranks = [*range(lowest, lowest + cells - 1), 0] if lowest == 1 else [cells, cells + 1]
        stage.slot.game.cells = [*ranks, *[0] * cells][:cells]
        # Every tile can pop, but only a 2 or a 4 is ever a bud.
        stage.board.show(stage.slot.game.cells, dict.fromkeys(range(len(ranks) - 2 + lowest), 1))
        stage.board.show([1, 2, *[0] * (cells - 2)], {0: 2, 1: 2})
        stage.follow(stage.slot)
        device.run(700)
        assert lettering.faults(device) == []


def test_two_524288s_merge_on_5x5(on, lettering):
    device = on("128x64", save_of(rows_of([524288, 524288], 5)))
    device.tap("left", gap=2500)
    assert (device.rows(5)[0][0], lettering.faults(device)) == ("1M", [])


@pytest.mark.slow
@pytest.mark.parametrize("screen", SCREENS)
def test_every_score(on, lettering, screen):
    device = on(screen, save_of())
    device.tap("left")
    app = app_of(device)
    for score in SCORES:
        slot = app.session.slot
        slot.game.score = slot.past_records.best = score
        slot.aided = score % 3 == 0
        app.stage.follow(slot)
        device.run(450)
        assert lettering.faults(device) == [], score
        device.tap("b", gap=600)
        assert lettering.faults(device) == [], score
        device.tap("b", gap=600)


def veteran():
    """The longest numbers that the records can hold."""
    nvm = save_of(score=SCORES[-1])
    session, records = open_session(nvm), Records()
    for game in range(21):
        score = SCORES[game % len(SCORES)]
        result = Result(score, score // (1 + game % 2), 37 - game, 88_888_888, game % 2 * 8888)
        records = records.including(result, True, game % 2)
    records.fastest_win = 35_999, 88_888
    session.remember("solved", 2**188 - 1)
    session.remember("helped", 2**188 // 3)
    slot = session.slot
    slot.past_records, slot.deal, slot.moves, slot.seconds = records, 8888, 88_888_888, 35_999
    session.journal.rewrite()
    return nvm


# From a row of the menu, the taps that show all of its scene. Those with None have their own tests.
TOURS = {
    "New game": "down right up",
    "Puzzles": "down down up up up right",
    "Board": "down down down",
    "Records": "down " * 4 + "right right " + "down " * 12,
    "Settings": "a a a a down a a a down a a down a a down a b down a",
    "Deal": "down a left up right a",
    "Hint": None,
    "Watch": "",
    "Help": "down " * 16,
    "Lock": "up down left right",
}


@pytest.mark.slow
@pytest.mark.parametrize("screen", SCREENS)
def test_every_page_of_the_menu(on, lettering, screen):
    device = on(screen, veteran())

    def tap(key):
        device.tap(key, gap=550)
        if not app_of(device).stage.moving and scene_name(device) != "Play":
            assert lettering.faults(device) == [], device.whereabouts()

    tap("b")
    assert [row.text.split("|")[0] for row in app_of(device).stack.top.rows()] == list(TOURS)
    for keys in TOURS.values():
        for key in [] if keys is None else ["a", *keys.split()]:
            tap(key)
        while scene_name(device) not in ("MainMenu", "Play"):
            tap("b")
        tap("down")


@pytest.mark.parametrize(("screen", "size"), GAMES)
@pytest.mark.slow
def test_a_milestone(on, lettering, screen, size):
    device = on(screen, save_of([*[[0] * size] * (size - 1), [64, 64, *[0] * (size - 2)]]))
    device.tap("left", gap=750)
    assert lettering.faults(device) == []
    assert "128" in app_of(device).stage.panel.sign.caption


@pytest.mark.slow
@pytest.mark.parametrize(("screen", "size"), GAMES)
def test_a_notice_a_hint_and_a_win(on, lettering, screen, size):
    half = 1 << winning_rank(size) - 1
    device = on(screen, save_of(rows_of([half, half, *[0] * size, 4, 2], size)))
    device.tap("a", gap=700)
    assert (scene_name(device), lettering.faults(device)) == ("Notice", [])
    device.hold("b", 2500)
    assert (scene_name(device), lettering.faults(device)) == ("Hint", [])
    device.tap("left", gap=3000)
    assert (scene_name(device), lettering.faults(device)) == ("Win", [])


@pytest.mark.slow
@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize("buttons", ["ab", ""])
def test_a_loss_its_result_and_its_review(on, lettering, screen, buttons):
    device = on(screen, lost_save(buttons=buttons))
    for keys, scene in (
        ("", "Loss"),
        ("up", "GameResult"),
        ("down right", "Review"),
        ("right", "Position"),
    ):
        device.tap(keys, gap=600)
        device.run(6000)
        assert (scene_name(device), lettering.faults(device)) == (scene, [])


@pytest.mark.slow
@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize("buttons", ["ab", ""])
def test_a_puzzle_from_its_choice_to_both_of_its_endings(on, lettering, screen, buttons):
    session = open_session(nvm := save_of(buttons=buttons))
    session.remember("solved", 2**199 - 1)
    session.commit()
    device = on(screen, nvm)
    device.choose("Puzzles")
    solution = " ".join(Puzzle(GAME["puzzles.txt"].splitlines()[-1]).solution)
    device.run(100)
    assert lettering.faults(device) == []
    device.tap("a")
    if not buttons:
        app_of(device).session.preferences.chosen.update(has_a=0, has_b=0)
        app_of(device).stack.top.enter()
    for keys in ("", "left up right down " * 3, "up", solution, "up"):
        device.tap(keys, gap=150)
        device.run(1500)
        assert lettering.faults(device) == [], keys
    assert scene_name(device) == "AllSolved"


@pytest.mark.slow
@pytest.mark.parametrize("screen", SCREENS)
def test_a_deals_result_and_the_question_before_an_aid(on, lettering, screen):
    session = open_session(nvm := lost_save())
    vars(session.slot).update(deal=8888, moves=8888, seconds=9999)
    session.slot.past_records.deal_bests = ((8888, 4),)
    session.journal.rewrite()
    device = on(screen, nvm)
    for keys, scene in (("b", "GameResult"), ("down", "GameResult"), ("b a", "Question")):
        device.tap(keys, gap=900)
        assert (scene_name(device), lettering.faults(device)) == (scene, [])
        assert scene == "Question" or device.shows("DEAL 8888")


@pytest.mark.slow
@pytest.mark.parametrize("screen", SCREENS)
def test_the_welcome_and_the_button_test(unstarted, lettering, screen):
    board, panel = SCREENS[screen]
    options = {"board": board, "files": files_with(panel and screen_settings(*panel))}
    device = unstarted(Nvm(), **options).start()
    for keys in ("", "left"):
        device.tap(keys)
        device.run(2500)
        assert lettering.faults(device) == []
    device = unstarted(**options)
    device.press("a", hold=9000)
    device.run(5000)
    assert (scene_name(device), lettering.faults(device)) == ("ButtonTest", [])


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.slow
def test_a_fault_page(unstarted, screen):
    board, panel = SCREENS[screen]
    settings = screen_settings(*panel) if panel else ""
    rig = rig_for(BOARDS[board], files_with(settings))
    device = unstarted(files=files_with(settings + 'POCKET2048_UP = "JQZ_99"'), rig=rig)
    device.boot()
    words = []
    for _ in range(6):
        device.run(1000)
        image = device.upright_image()
        words += device.text().split()
        assert not image.crop((image.width - 1, 32, image.width, image.height)).getbbox()
        device.run(1600)
    assert {"board", "has", "no", "pin", "JQZ_99"} <= {word.strip(":,.") for word in words}


def test_the_capitals_have_every_letter():
    letters = glyphs("capitals")
    assert set("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789") <= set(letters)


@pytest.mark.parametrize(
    ("fault", "y"), [("touching", 2), ("at the edge", -1), ("partly hidden", 4)]
)
def test_each_fault_is_noticed(handheld, lettering, fault, y):
    """The word SCORE is moved down by `y`."""
    device = handheld(save_of(score=88888))
    app_of(device).stage.panel.group[0][0][0].y += y
    device.run(500)
    assert fault in [found for found, *_ in lettering.faults(device)]
