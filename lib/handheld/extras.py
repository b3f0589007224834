"""The optional speaker and NeoPixel. Nothing is loaded for a part that is not wired."""

from __future__ import annotations

from board_config.wiring import Wiring, WiringError
from engine.preferences import SOUND, Preferences


class Extras:
    def __init__(self, wiring: Wiring, preferences: Preferences) -> None:
        self._preferences = preferences
        self._speaker = self._light = None
        try:
            if wiring["SPEAKER"]:
                from handheld.hardware.speaker import Speaker

                self._speaker = Speaker(wiring["SPEAKER"], wiring["SPEAKER_ENABLE"])
            if wiring["NEOPIXEL"]:
                from handheld.hardware.light import Light

                count = wiring["NEOPIXEL_COUNT"]
                self._light = Light(wiring["NEOPIXEL"], wiring["NEOPIXEL_POWER"], count)
        except ValueError as error:
            raise WiringError(f"{error}: move the speaker or NeoPixel in settings.toml.") from None
        self.has_speaker = self._speaker is not None
        self.survive_sleep = self._speaker is None or self._speaker.survives_sleep

    def chime(self, rank: int) -> None:
        if self._speaker and self._preferences[SOUND]:
            self._speaker.play(rank)

    def update(self, cells: list[int]) -> bool:
        """Glows for the board on the screen. Returns whether a tone is still sounding."""
        if self._light:
            self._light.show(max(cells))
        return self._speaker is not None and self._speaker.update()

    def go_dark(self) -> None:
        self.update([0])

    def stop(self) -> None:
        for part in (self._speaker, self._light):
            if part:
                part.stop()
