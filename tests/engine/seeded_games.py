"""Prints seeded games. test_micropython.py runs this on two interpreters and compares."""

import sys

sys.path.append(sys.argv[1])


def games():
    from engine import Game
    from engine.rules import DIRECTIONS

    for size in (3, 4, 5):
        for seed in (0, 7, -3, 2**40):
            game = Game(size, seed)
            for step in range(400):
                turn = game.move(DIRECTIONS[step * step // 3 % 4])
            print(game.rows(), game.score, game.over, turn.paths, game.snapshot()[3])


def saves():
    from engine.rules import DIRECTIONS
    from engine.session import Session

    memory = bytearray(b"\xff" * 2048)  # small, so that it is rewritten too
    session = Session(memory, True, 5)
    for step in range(900):
        if session.slot.game.over:
            session.new_game()
        session.move(DIRECTIONS[step % 4])
        session.commit()
    session.journal = session.slot = None  # its heap is needed for the next
    print(sum(memory), Session(memory, True).slot.game.rows())


def old_saves():
    from engine.session import Session

    with open("data/save-v2.bin", "rb") as old:
        print(Session(bytearray(old.read()), True).slot.game.rows())


def damaged_saves():
    from engine.session import Session

    with open("data/whole.bin", "rb") as file:
        whole = file.read()
    for at in (3, 776, 778, 800):
        damaged = bytearray(whole)
        damaged[at] ^= 0x21
        session = Session(damaged, True)
        print(session.slot.game.rows(), session.slot.best, session.journal.was_damaged)
        del session, damaged


def hints():
    from engine import Game
    from engine.hint.network import Network
    from engine.hint.search import best_move

    game = Game(4, 5)
    with open(sys.argv[1] + "/engine/weights.bin", "rb") as weights:
        network = Network(weights)
        for _ in range(80):
            game.move(best_move(game.cells, network))
    print(game.rows())


globals()[sys.argv[2]]()
