"""What the screen calls the A and B buttons."""

import pytest

from board_config.wiring import Wiring, WiringError
from pocket2048.virtual.boards import BOARDS
from pocket2048.virtual.rig import board_module


def labels(board, **settings):
    named = {f"POCKET2048_{key}": value for key, value in settings.items()}
    wiring = Wiring(board_module(BOARDS[board]), named.get)
    return {"a": wiring["A_LABEL"], "b": wiring["B_LABEL"]}


@pytest.mark.parametrize("board", BOARDS)
def test_each_board_has_what_is_printed_on_it(board):
    a, b = {"sprig": "LK", "ugame22": "OX"}.get(board, "AB")
    assert labels(board) == {"a": a, "b": b}


def test_settings_give_labels_in_capitals():
    assert labels("sprig", A_LABEL="sw1", B_LABEL=2) == {"a": "SW1", "b": "2"}


@pytest.mark.parametrize("label", ["start", "+", "é", "a b"])
def test_a_label_that_cannot_be_drawn_is_refused(label):
    with pytest.raises(WiringError, match="use up to three letters or digits"):
        labels("pico", A_LABEL=label)
