import pytest

from pocket2048 import UserError
from pocket2048.bench.soak import BUILDS, ODDS, SETUPS, Soak
from support.handheld import after


@pytest.mark.slow
@pytest.mark.parametrize(("index", "setup"), list(enumerate([*SETUPS[::7], ("thumby", 4, None)])))
def test_a_short_soak(index, setup):
    counts = Soak(*setup, seed=index // 4, build=BUILDS[index % 4]).run(200)
    assert counts["screens checked"] > 0


def test_the_soak_notices_a_stale_tile():
    files = after("from handheld.view.board import BoardView; BoardView._remove = lambda *_: None")
    with pytest.raises(UserError, match="stale screen"):
        Soak("pico", 4, None, seed=1, files=files).run(200)


@pytest.mark.slow
def test_the_soak_cuts_rewrites_and_notices_when_there_is_no_spare(monkeypatch):
    monkeypatch.setitem(ODDS, "cut", 100)
    assert Soak("pico", 4, None, seed=1).run(40)["cuts that fell in a rewrite"] > 0
    files = after("from handheld.hardware import spare; spare.hold = lambda image: False")
    with pytest.raises(UserError, match=r"lost game|taken for damage"):
        Soak("pico", 4, None, seed=1, files=files).run(400)


@pytest.mark.slow
def test_the_soak_notices_a_game_discarded_unasked():
    files = after("""
        from handheld.scenes.menu import MainMenu
        MainMenu._new_game = lambda self: self.context.session.new_game()
    """)
    with pytest.raises(UserError, match="discarded unasked"):
        Soak("pico", 3, None, seed=1, files=files).run(1000)


def test_the_soak_notices_a_lock_that_lets_a_move_through():
    locked = after("""
        from handheld.scenes.lock import Lock
        from handheld.scenes.play import Play
        Play.update = lambda self: Lock(self.context)
        Lock.handle = lambda self, action: self.context.session.move("left") and None
    """)
    with pytest.raises(UserError, match="locked game that changed"):
        Soak("pico", 4, None, seed=1, files=locked).run(20)
