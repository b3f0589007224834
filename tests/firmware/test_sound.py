"""Every kind of speaker plays the piezo's tones, and is silent between them."""

import pytest

from pocket2048.virtual.boards import BOARDS
from pocket2048.virtual.nvm import open_session
from support.handheld import I2S, files_with, save_of

SPEAKERS = {board: (board, "") for board in ("sprig", "ugame22", "pybadge", "pygamer")} | {
    "thumby_color": ("thumby_color", ""),
    "wired": ("pico", I2S),
}


def with_sound(tile):
    session = open_session(nvm := save_of([[tile, tile, 0, 0], *[[0] * 4] * 3]))
    session.slot.game.won = True
    session.prefer("sound", 1)
    session.commit()
    return nvm


def tone(device):
    device.tap("left", gap=700)
    (start, hertz), (end, silence) = device.circuit.tones
    assert silence == 0
    assert 45 < end - start < 150
    return hertz


@pytest.mark.parametrize(("board", "settings"), SPEAKERS.values(), ids=SPEAKERS)
@pytest.mark.parametrize("tile", [2, 64, 2048])
def test_the_tones_are_the_piezos_and_quiet(handheld, board, settings, tile):
    piezo = handheld(with_sound(tile), board="thumby")
    device = handheld(with_sound(tile), board=board, files=files_with(settings))
    assert tone(device) == pytest.approx(tone(piezo), rel=0.006)
    assert 0 < device.circuit.volume < 0.1
    assert device.console == ""


@pytest.mark.parametrize(("board", "settings"), SPEAKERS.values(), ids=SPEAKERS)
def test_the_amplifier_has_nothing_at_the_start_between_tones_and_in_sleep(
    handheld, board, settings
):
    device = handheld(with_sound(2), board=board, files=files_with(settings))
    pins = [BOARDS[board].pins.get(name) for name in ("SPEAKER", "SPEAKER_ENABLE")]
    for wait in (0, 700, 130_000):
        device.run(wait)
        assert not device.circuit.is_clocking
        assert not any(map(device.circuit.outputs.get, pins))
        device.press("left")


@pytest.mark.parametrize("board", ["pybadge", "thumby_color"])
def test_the_amplifier_is_on_during_a_tone(handheld, board):
    device = handheld(with_sound(2), board=board)
    device.tap("left", gap=30)
    assert device.circuit.outputs[BOARDS[board].pins["SPEAKER_ENABLE"]]


def test_a_piezo_in_the_settings_takes_the_place_of_the_boards_own_speaker(handheld):
    device = handheld(with_sound(2), board="sprig", files=files_with('POCKET2048_SPEAKER = "GP2"'))
    assert tone(device) == 392
    assert "handheld.hardware.amplifiers" not in device.imported


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ('POCKET2048_I2S_DIN = "GP9"', "set POCKET2048_I2S_BCLK, _I2S_LRCLK in"),
        (I2S.replace("GP7", "GP2"), "must be sequential GPIO pins: move the speaker"),
        ('POCKET2048_SPEAKER_DAC = "GP26"', "This CircuitPython has no audioio"),
    ],
)
def test_a_wrong_setting_is_named(unstarted, settings, words):
    device = unstarted(files=files_with(settings))
    device.run(1000)
    assert words in device.console
