import random
from collections import Counter

import pytest

from engine import Game
from engine.hint.search import best_move
from engine.records import UNKNOWN, Records, Result
from engine.rules import DIRECTIONS
from engine.slot import Slot
from pocket2048.virtual.nvm import Nvm, open_session, peek_session
from support.hint import network_for
from support.state import play_of


def lose(session):
    while any(session.move(direction) for direction in DIRECTIONS):
        pass
    slot = session.slot
    return Result(slot.game.score, slot.unaided_score, max(slot.game.cells), slot.moves, slot.deal)


def test_the_five_best_games_are_kept_in_order():
    nvm, results = Nvm(), []
    session = open_session(nvm)
    for seed in range(9):
        session.slot = Slot(Game(4, seed), session.slot.records())
        if seed % 3 == 0:
            session.mark_aided()
        results.append(lose(session))
        assert list(session.slot.records().best_games) == sorted(results, reverse=True)[:5]
        session.new_game()
        session.commit()
    assert list(peek_session(nvm).slot.records().best_games) == sorted(results, reverse=True)[:5]


def test_a_rescued_game_has_one_place_and_keeps_its_unaided_score():
    session = open_session(Nvm(), seed=1)
    unaided = lose(session)
    session.retry(20)
    while session.slot.game.score <= unaided.score:
        session.slot.game.cells = Game(4, 1).cells
        lose(session)
    aided = session.slot.game.score
    session.new_game()
    records = session.slot.records()
    assert [result[:2] for result in records.best_games] == [(aided, unaided.score)]
    assert records.best == unaided.score
    assert records.aided_best == aided
    assert records.games == 1


def test_moves_and_time_are_saved_with_each_move():
    nvm = Nvm()
    session = open_session(nvm, seed=1)
    # The wait before the first move is not play, and an hour away counts as half a minute.
    for milliseconds in (9000, 400, 400, 400, 13_500, 3_600_000, 1000):
        assert any(
            session.move(way, milliseconds) for way in DIRECTIONS if session.slot.preview(way)
        )
        session.commit()
    session.undo()
    session.commit()
    slot = peek_session(nvm).slot
    assert (slot.moves, slot.seconds) == (6, 1 + 12 + 30 + 1)


def test_clearing_leaves_the_game_and_the_other_sizes():
    nvm = Nvm()
    session = open_session(nvm, seed=1)
    other = lose(session)
    session.switch_size(3)
    lose(session)
    session.new_game()
    snapshot = session.slot.game.snapshot()
    session.clear_records()
    session.commit()
    saved = peek_session(nvm)
    slot = saved.slot
    assert slot.records().best_games == ()
    assert slot.best == 0
    assert slot.records().games == 0
    assert slot.game.snapshot() == snapshot
    assert saved.saved_slot(4).records().best_games == (other,)


def played(session, moves):
    for _ in range(moves):
        any(session.move(direction) for direction in DIRECTIONS)
    session.commit()


@pytest.mark.parametrize("moves", [40, 1000], ids=["running", "lost"])
def test_undo_after_new_game_brings_the_old_one_back_through_a_power_cycle(moves):
    nvm = Nvm()
    session = open_session(nvm, seed=1)
    lose(session)
    session.new_game()
    played(session, moves)
    before = play_of(session.slot)
    session.new_game()
    session.new_game(deal=7)
    session.commit()
    session = open_session(nvm)
    assert session.undo_new_game()
    session.commit()
    assert play_of(session.slot) == play_of(peek_session(nvm).slot) == before
    assert not session.slot.aided
    assert not session.undo_new_game()


def test_the_old_game_is_given_up_at_the_new_ones_second_move():
    session = open_session(Nvm(), seed=1)
    played(session, 20)
    for moves, comes_back in ((1, True), (2, False)):
        session.new_game()
        played(session, moves)
        while session.undo():
            pass
        assert session.undo_new_game() == comes_back


def test_a_deal_is_the_game_of_that_seed_and_has_a_best_of_its_own():
    nvm, bests = Nvm(), {}
    session = open_session(nvm)
    for deal in (1, 2, 3, 4, 2, 5, 9999):
        session.new_game(deal)
        assert session.slot.game.state() == Game(4, seed=deal).state()
        assert session.slot.best == bests.get(deal, 0)
        bests[deal] = lose(session).score
    session.commit()
    records = peek_session(nvm).slot.records()
    assert records.deal_bests == tuple((deal, bests[deal]) for deal in (9999, 5, 2, 4, 3))
    assert records.best == 0
    assert records.aided_best == 0
    assert records.games == 7
    assert all(bests[game.deal] == game.score for game in records.best_games)


class Ledger:
    """The manual's rules, kept the long way: one entry for each game since the last clearing."""

    def __init__(self):
        self.entries = []
        self.begin(0)

    def begin(self, deal):
        self.now = {"deal": deal, "score": 0, "own": 0, "rank": 0, "own_rank": 0}
        self.aided = self.counts = False

    def observe(self, game):
        self.counts = True
        for score, rank in [("score", "rank")] + [("own", "own_rank")] * (not self.aided):
            self.now[score] = max(self.now[score], game.score)
            self.now[rank] = max(self.now[rank], *game.cells)

    def check(self, records):
        games = self.entries + [self.now] * self.counts
        plain = [game for game in games if not game["deal"]]
        assert records.games == sum(records.top_ranks) == len(games)
        assert records.best == max((game["own"] for game in plain), default=0)
        aided = [game["score"] for game in plain if game["score"] > game["own"]]
        assert records.aided_best == max(aided, default=0)
        assert records.wins == sum(game["own_rank"] >= 8 for game in games)
        assert records.wins + records.aided_wins == sum(game["rank"] >= 8 for game in games)
        assert records.recent_scores == tuple(game["score"] for game in games[-20:])
        listed = [(each.score, each.unaided_score, each.deal) for each in records.best_games]
        everything = [(game["score"], game["own"], game["deal"]) for game in games if game["score"]]
        assert [each[0] for each in listed[:4]] == sorted(e[0] for e in everything)[::-1][:4]
        assert not Counter(listed) - Counter(everything)
        assert not records.best or (records.best, 0) in [each[1:] for each in listed]


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 8))]
)
def test_the_records_add_up_whatever_the_player_does(seed):
    chance, nvm, ledger, network = random.Random(seed), Nvm(), Ledger(), network_for(3)
    session = open_session(nvm, seed)
    session.switch_size(3)
    odds = {"move": 90, "undo": 1, "hint": 0.2, "retry": 0.3, "hold": 2, "new": 0.3, "cut": 2}
    for _ in range(1500):
        slot, (act,) = session.slot, chance.choices(list(odds), list(odds.values()))
        if slot.game.over:
            act = chance.choice(("undo", "retry", "new", "new", "new", "new", "cut", "clear"))
        if act in ("move", "hold"):
            clever = seed % 2 and best_move(slot.game.cells, network)
            if not session.move(clever or chance.choice(DIRECTIONS)):
                continue
            if act == "move":
                ledger.observe(slot.game)
            else:
                session.take_back()
        elif act in ("undo", "retry") and slot.history:
            session.undo() if act == "undo" else session.retry(chance.randint(1, len(slot.history)))
            ledger.aided = True
            ledger.observe(slot.game)
        elif act == "hint":
            session.mark_aided()
            ledger.aided = True
        elif act in ("new", "clear"):
            ledger.entries += [ledger.now] * ledger.counts
            if act == "clear":
                session.clear_records()
                ledger.entries, ledger.counts = [], False
                ledger.check(slot.records())
            ledger.begin(chance.choice((0, 0, chance.randint(1, 9))))
            session.commit()
            session = open_session(nvm, chance.getrandbits(30))
            session.new_game(ledger.now["deal"])
        session.commit()
        if act == "cut":
            session = open_session(nvm)
        ledger.check(session.slot.records())


def test_clearing_during_a_won_game_leaves_one_game_and_one_win():
    session = open_session(Nvm())
    session.slot = Slot(Game.from_rows([[128, 128, 0], [0] * 3, [0] * 3]))
    session.move("left")
    session.clear_records()
    assert (session.slot.records().games, session.slot.records().wins) == (1, 1)


def test_recent_games_from_an_older_save_have_no_highest_tile():
    older = Records()
    older.recent_scores = tuple(range(100, 120))
    records = older.including(Result(500, 500, 6, 80, 0), False, False)
    assert records.recent_games()[-2:] == [(119, UNKNOWN), (500, 6)]
    assert len(records.recent_games()) == 20
