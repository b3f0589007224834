import pytest

from pocket2048 import UserError
from pocket2048.bench.soak import BUILDS, SETUPS, Soak
from support.handheld import edited


@pytest.mark.parametrize(("index", "setup"), list(enumerate([*SETUPS[::7], ("thumby", 4, None)])))
def test_a_short_soak(index, setup):
    counts = Soak(*setup, seed=index // 4, build=BUILDS[index % 4]).run(200)
    assert counts["screens checked"] > 0


def test_the_soak_notices_a_stale_tile():
    files = edited("lib/handheld/view/board.py", "sprite.hidden = True", "pass")
    with pytest.raises(UserError, match="stale screen"):
        Soak("pico", 4, None, seed=1, files=files).run(200)


def test_the_soak_notices_a_game_discarded_unasked():
    files = edited("lib/handheld/scenes/menus.py", "if not (slot.begun", "if (slot.begun")
    with pytest.raises(UserError, match="discarded unasked"):
        Soak("pico", 3, None, seed=1, files=files).run(1000)


def test_the_soak_notices_a_lock_that_lets_a_move_through():
    leaky = 'self.stack.follow(Open("lock")); self.stack.top.handle = self.stack._game.handle'
    opening = f"from handheld.scenes import Open; {leaky}; self.idle ="
    locked = edited("lib/handheld/app.py", "self.idle =", opening)
    with pytest.raises(UserError, match="locked game that changed"):
        Soak("pico", 4, None, seed=1, files=locked).run(20)
