import pytest

from pocket2048 import UserError
from support.battery import WATCHER, verdicts
from support.handheld import files_with


@pytest.mark.parametrize("board", ["picosystem", "pybadge", "pygamer"])
def test_a_lithium_cell_is_low_until_it_is_charged(unstarted, board):
    device = unstarted(board=board, files=WATCHER)
    device.run(500)
    assert device.console == "fine\n"
    assert verdicts(device, 3.6, 3.35, 3.55, 3.55, 3.8, 3.6) == "fine low low low fine fine"


def test_the_thumby_color_is_low_only_in_its_last_quarter(unstarted):
    device = unstarted(board="thumby_color", files=WATCHER)
    assert verdicts(device, 3.7, 3.45, 3.25, 2.95, 3.7) == "fine fine fine low fine"


def test_the_sprigs_two_cells_and_a_pin_that_measures_nothing(unstarted):
    device = unstarted(board="sprig", files=WATCHER)
    assert verdicts(device, 3, 2.2, 1.85, 0) == "fine fine low fine"


def test_a_pico_can_measure_vsys_from_settings(unstarted):
    settings = b'POCKET2048_BATTERY = "VOLTAGE_MONITOR"\nPOCKET2048_BATTERY_DIVIDER = 3\n'
    files = WATCHER | {"settings.toml": settings + b"POCKET2048_BATTERY_LOW_MV = 3000"}
    assert verdicts(unstarted(files=files), 3.2, 2.8) == "fine low"


def test_a_pin_that_is_not_analog_is_named(unstarted):
    device = unstarted(files=files_with('POCKET2048_BATTERY = "GP2"'))
    device.run(1000)
    assert "POCKET2048_BATTERY must be a free analog pin" in device.console


def test_a_board_that_does_not_measure_has_no_voltage_to_set(unstarted):
    with pytest.raises(UserError, match="does not measure"):
        unstarted().set_battery(3)


@pytest.mark.parametrize("board", ["sprig", "picosystem", "pybadge"])
def test_the_game_marks_a_low_battery_until_it_is_charged(handheld, board):
    device = handheld(board=board)
    for volts, marked in ((4, False), (1.9 if board == "sprig" else 3.3, True), (4, False)):
        device.set_battery(volts)
        device.run(3000)
        device.tap("left right")
        assert device.shows("LOW") == marked
