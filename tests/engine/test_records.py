from engine import Game
from engine.rules import DIRECTIONS
from pocket2048.virtual.nvm import Nvm, open_session, peek_session


def lose(session):
    while any(session.move(direction) for direction in DIRECTIONS):
        pass
    slot = session.slot
    return slot.game.score, max(slot.game.cells), slot.moves, slot.aided


def test_the_five_best_games_are_kept_in_order():
    nvm, results = Nvm(), []
    session = open_session(nvm)
    for seed in range(9):
        session.slot.start(Game(4, seed))
        if seed % 3 == 0:
            session.note_hint()
        results.append(lose(session))
        assert session.slot.best_games() == sorted(results, reverse=True)[:5]
        session.new_game()
        session.commit()
    assert peek_session(nvm).slot.best_games() == sorted(results, reverse=True)[:5]


def test_a_rescued_game_keeps_its_unaided_result_once():
    session = open_session(Nvm(), seed=1)
    unaided = lose(session)
    for back in (3, 9, 20):
        session.retry(back)
        aided = lose(session)
    session.new_game()
    assert sorted(session.slot.best_games()) == sorted([unaided, aided])
    assert (unaided[3], aided[3]) == (False, True)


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
    assert (slot.best_games(), slot.best, slot.games, slot.game.snapshot()) == ([], 0, 0, snapshot)
    assert saved.journal.slot_of(4).best_games() == [other]
