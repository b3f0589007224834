import pytest

from handheld_kit import edited
from pocket2048 import UserError
from pocket2048.bench.soak import SETUPS, Soak


@pytest.mark.parametrize(("board", "size"), [*SETUPS[::4], ("thumby", 4)])
def test_a_short_soak(board, size):
    counts = Soak(board, size, seed=SETUPS.index((board, size))).run(200)
    assert counts["screens and saves checked"] > 0


def test_the_soak_notices_a_stale_tile():
    files = edited("lib/handheld/view/board.py", "sprite.hidden = True", "pass")
    with pytest.raises(UserError, match="stale screen"):
        Soak("pico", 4, seed=1, files=files).run(200)
