"""Saves that releases 1.0, 1.1 and 1.2 wrote. data/README.md says how they were made."""

import json
import zlib
from pathlib import Path

import pytest

from engine.records import UNKNOWN, is_aided
from engine.rules import DIRECTIONS
from engine.save import scan
from pocket2048.virtual.nvm import SIZE, Nvm, PowerCut, open_session, slots_of

DATA = Path(__file__).with_name("data")
FIXTURE = (DATA / "save-v1.bin").read_bytes()
SAVES = json.loads((DATA / "saves-v1.json").read_text())
PLAYED = json.loads((DATA / "saves-played.json").read_text())
# Its release stopped at the bit, and so showed less than it holds.
FLIPPED = PLAYED.pop([save["name"] for save in PLAYED].index("1.1, a flipped bit"))
REPORTED = json.loads((DATA / "saves-v2.json").read_text()) + PLAYED


def contents_of(save):
    if "nvm" in save:
        return zlib.decompress(bytes.fromhex(save["nvm"]))
    return (DATA / save["name"]).read_bytes()


def _thawed(snapshot):
    return list(snapshot[0]), *snapshot[1:]


def totals(records):
    wins = records.wins + records.aided_wins
    return records.best, records.aided_best, records.top_rank, records.games, wins


def best_games(slot):
    return [(r.score, r.top_rank, r.moves, is_aided(r)) for r in slot.records().best_games]


def whole(nvm):
    """All that version 1 knew, in the shape that release 1.0 reported it."""
    session = open_session(Nvm(bytes(nvm.contents)))
    games = {
        str(size): [
            slot.game.snapshot(),
            [_thawed(slot.history[0].before), [way for _, way in slot.history]]
            if slot.history
            else [],
            [*totals(slot.records()), slot.aided],
        ]
        for size, slot in slots_of(session).items()
    }
    choices = [session.preferences.choice(p) for p in ("slide_ms", "brightness", "sound")]
    return json.loads(json.dumps([session.slot.game.size, choices, games]))


@pytest.mark.parametrize("save", SAVES, ids=[save["name"] for save in SAVES])
def test_it_opens_whole_and_migrates_in_one_rewrite_at_the_first_change(save):
    contents = contents_of(save)
    nvm = Nvm(contents)
    session = open_session(nvm)
    session.flush()
    session.journal.rewrite_if_worn()
    assert (nvm.contents, whole(nvm)) == (contents, save["opens as"])
    session.journal.queue_change()
    session.commit()
    assert scan.version_of(nvm.contents) == 3
    assert nvm.erases == 1
    assert whole(nvm) == save["opens as"]
    session.new_game()
    session.commit()
    assert nvm.erases == 1


@pytest.mark.parametrize("size", (3, 4, 5))
def test_any_size_can_be_the_first_to_change(size):
    nvm = Nvm(FIXTURE)
    expected = whole(nvm)
    session = open_session(nvm)
    session.switch_size(size)
    session.commit()
    assert (whole(nvm), nvm.erases) == ([size, *expected[1:]], 1)


@pytest.mark.parametrize("migrated", [False, True])
def test_what_it_did_not_record_is_unknown_and_its_bests_are_among_the_five(migrated):
    nvm = Nvm(FIXTURE)
    if migrated:
        open_session(nvm).journal.rewrite()
    slots = slots_of(open_session(nvm))
    assert (slots[4].moves, slots[4].seconds) == (UNKNOWN, UNKNOWN)
    assert best_games(slots[4]) == [(424, UNKNOWN, UNKNOWN, False), (116, 4, UNKNOWN, True)]
    assert best_games(slots[5]) == [(328, 5, UNKNOWN, False)]
    session = open_session(nvm, seed=1)
    assert any(session.move(direction, 2000) for direction in DIRECTIONS)
    assert session.slot.moves == UNKNOWN
    session.new_game()
    assert (session.slot.moves, session.slot.seconds) == (0, 0)


@pytest.mark.slow
def test_with_no_spare_a_cut_in_the_migration_leaves_only_games_that_were_there():
    games, survived = whole(Nvm(FIXTURE))[2], 0
    for cut in [*range(0, SIZE, 97), *range(SIZE, SIZE + 400)]:
        nvm = Nvm(FIXTURE)
        session = open_session(nvm)
        nvm.cut_after = cut
        with pytest.raises(PowerCut):
            session.journal.rewrite()
        after = open_session(nvm)
        # What half an erase leaves may look like another program's data, so the game asks.
        assert after.problem is None or (cut < SIZE and after.is_first_start)
        if cut >= SIZE and not after.is_first_start:
            found = whole(nvm)[2]
            assert all(games[n] == found[n] for n in found)
            survived += found == games
    assert survived


def test_a_version_2_save_opens_whole():
    slots = slots_of(open_session(Nvm((DATA / "save-v2.bin").read_bytes())))
    found = {n: (s.game.score, s.moves, s.seconds, best_games(s)[1]) for n, s in slots.items()}
    assert found == {
        3: (216, 36, 86, (228, 5, 37, True)),
        4: (436, 64, 136, (436, 6, 64, False)),
        5: (752, 100, 193, (560, 6, 70, True)),
    }


def test_a_flipped_bit_that_release_1_1_stopped_at_is_put_right():
    session = open_session(Nvm(contents_of(FLIPPED)))
    assert FLIPPED["opens as"]["games"]["3"]["snapshot"][1] == 36
    assert session.slot.game.score == 188
    assert session.journal.was_damaged


# The score and the highest tile's rank of each game that release 1.3 played.
PAIRS = [(392, 6), (80, 4), (192, 5), (208, 5), (288, 5)]


def recent_games(nvm):
    return open_session(nvm).slot.records().recent_games()


def test_the_recent_games_of_release_1_3_keep_their_tiles():
    assert recent_games(Nvm((DATA / "tiles-1.3.bin").read_bytes()))[:5] == PAIRS


@pytest.mark.parametrize("name", ["tiles-then-1.2.bin", "tiles-then-1.2-rewritten.bin"])
def test_scores_that_release_1_2_added_leave_the_tiles_unknown(name):
    nvm = Nvm((DATA / name).read_bytes())
    *earlier, playing = recent_games(nvm)
    assert earlier[:5] == [(score, UNKNOWN) for score, _ in PAIRS]
    # The last may still be a game that undo can bring back, and then its tile is known.
    assert earlier[5:8] == [(4, UNKNOWN), (120, UNKNOWN), (188, UNKNOWN)]
    assert earlier[8] in ((216, 5), (216, UNKNOWN))
    session = open_session(nvm, seed=1)
    assert session.repair()
    session.new_game()
    session.commit()
    assert recent_games(nvm) == [*earlier, playing]


def test_twenty_games_that_end_at_the_same_tile_keep_their_tiles():
    session = open_session(nvm := Nvm(), seed=1)
    for _ in range(24):
        for direction in DIRECTIONS:
            session.move(direction)
        session.slot.game.score += session.slot.past_records.games
        session.slot.history.length = 0
        session.new_game()
        session.commit()
    assert UNKNOWN not in dict(recent_games(nvm)).values()


@pytest.mark.parametrize("save", REPORTED, ids=lambda save: save["name"])
def test_a_save_shows_what_its_release_showed_before_and_after_a_rewrite(save):
    nvm = Nvm(contents_of(save))
    expected = save["opens as"] | {"games": with_todays_lists(save["opens as"]["games"], save)}
    session = open_session(nvm)
    assert only_like(report(session), expected) == expected
    session.journal.rewrite()
    assert (scan.version_of(nvm.contents), nvm.erases) == (3, 1)
    assert only_like(report(open_session(nvm)), expected) == expected


@pytest.mark.parametrize("save", PLAYED, ids=lambda save: save["name"])
def test_new_game_leaves_the_records_that_it_left_in_that_release(save):
    nvm = Nvm(contents_of(save))
    expected = with_todays_lists(save["after new game"], save)
    session = open_session(nvm, seed=1)
    for size in expected:
        session.switch_size(int(size))
        session.new_game()
        session.commit()
    assert only_like(report(open_session(nvm))["games"], expected) == expected


def test_a_hint_that_led_to_no_points_sets_no_aided_best_until_one_does():
    session = open_session(Nvm((DATA / "v2-hint-then-nothing.bin").read_bytes()))
    assert totals(session.slot.records()) == (436, 0, 6, 1, 0)
    for direction in DIRECTIONS * 3:
        session.move(direction)
    records = session.slot.records()
    assert (records.best, records.aided_best) == (436, session.slot.game.score)
    assert [is_aided(result) for result in records.best_games] == [True]


def test_a_rescued_game_is_listed_once():
    slots = slots_of(open_session(Nvm((DATA / "v2-one-game.bin").read_bytes())))
    assert best_games(slots[4]) == [(684, 6, 90, False)]
    assert best_games(slots[3]) == [(244, 5, 39, False), (208, 5, 35, False)]


@pytest.mark.parametrize("name", ["a win undone", "1.1, a first move undone"])
def test_what_was_counted_and_undone_is_not_counted_again(name):
    save = next(save for save in REPORTED if save["name"] == name)
    slot = open_session(Nvm(contents_of(save))).slot
    before = slot.records()
    turns = [slot.preview(direction) for direction in DIRECTIONS]
    turn = slot.move(max(turns, key=lambda turn: (turn.wins, bool(turn))).direction)
    assert turn and turn.wins == (name == "a win undone")
    after = slot.records()
    for count in ("games", "wins", "aided_wins"):
        assert getattr(after, count) == getattr(before, count)


def report(session):
    """All that any release reported of a save, as JSON would hold it."""
    found = {
        "in_play": session.slot.game.size,
        "choices": [session.preferences.choice(p) for p in ("slide_ms", "brightness", "sound")],
        "chosen": session.preferences.chosen,
        "games": {size: describe(slot) for size, slot in slots_of(session).items()},
    }
    return json.loads(json.dumps(found))


def describe(slot):
    game, records = slot.game, slot.records()
    return {
        "rows": game.rows(),
        "score": game.score,
        "won": game.won,
        "over": game.over,
        "snapshot": game.snapshot(),
        "history": [past.direction for past in slot.history],
        "previous": slot.previous and slot.previous.game.snapshot(),
        "aided": slot.aided,
        "deal": slot.deal,
        "moves": known(slot.moves),
        "seconds": known(slot.seconds),
        "records": {
            "best": records.best,
            "aided_best": records.aided_best,
            "highest_tile": tile(records.top_rank),
            "games": records.games,
            "all_wins": records.wins + records.aided_wins,
            "wins": records.wins,
            "aided_wins": None if records.has_unsorted_wins else records.aided_wins,
        },
        "best_games": [
            {
                "score": result.score,
                "highest_tile": tile(result.top_rank),
                "moves": known(result.moves),
                "aided": is_aided(result),
                "unaided_score": result.unaided_score,
                "deal": result.deal,
            }
            for result in records.best_games
        ],
        "deal_bests": records.deal_bests,
        "recent_scores": records.recent_scores,
        "top_ranks": records.top_ranks,
    }


def known(count):
    return None if count == UNKNOWN else count


def tile(rank):
    return 1 << rank if rank > 0 else known(rank)


def with_todays_lists(games, save):
    """A list of best games follows today's rules. The changelog says where 1.1's differed."""
    lists = save.get("listed now", {})
    return games | {size: games[size] | {"best_games": lists[size]} for size in lists}


def only_like(found, expected):
    """Leaves out the keys that later releases added."""
    if isinstance(expected, dict):
        return {key: only_like(found[key], value) for key, value in expected.items()}
    if isinstance(expected, list) and len(found) == len(expected):
        return list(map(only_like, found, expected))
    return found
