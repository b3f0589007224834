"""Plays a script of keys on a simulated or emulated device, and takes pictures of it."""

import re
from dataclasses import dataclass
from pathlib import Path

from PIL import Image
from tqdm import tqdm

from board_config.settings import BUTTONS
from pocket2048 import UserError
from pocket2048.virtual import LONGEST_MS, MIN_GAP_MS
from pocket2048.virtual.device import TAP_MS, Device

HOLD_MS = 1200
SCALE = 4
# A script that lasts longer than this shows its progress.
_LONG_MS = 600_000
_SLICE_MS = 10_000
_POWER_ON_HOLD_MS = 5000
_GIF_FRAME_MS = 20
_NAMES = "|".join(BUTTONS).lower()


@dataclass(frozen=True)
class Step:
    kind: str
    button: str = ""
    milliseconds: int = 0
    volts: float = 0


def parse_keys(keys: str) -> list[Step]:
    steps = []
    for word in keys.lower().replace(",", " ").split():
        if re.fullmatch(_NAMES, word):
            steps.append(Step("tap", word))
        elif wait := re.fullmatch(r"wait:([0-9]+)", word):
            steps.append(Step("wait", milliseconds=_duration(wait[1])))
        elif hold := re.fullmatch(rf"hold:({_NAMES})(?::([0-9]+))?", word):
            steps.append(
                Step("hold", hold[1], max(_duration(hold[2] or str(HOLD_MS)), MIN_GAP_MS // 2))
            )
        elif cell := re.fullmatch(r"battery:([0-9](?:\.[0-9]+)?)", word):
            steps.append(Step("battery", volts=float(cell[1])))
        elif held := re.fullmatch(rf"poweron:({_NAMES})", word):
            steps.append(Step("poweron", held[1]))
        else:
            raise UserError(
                f"--keys has {word!r}, which is not one of {_NAMES.replace('|', ', ')}, "
                "wait:MS, hold:BUTTON, hold:BUTTON:MS, poweron:BUTTON or battery:VOLTS."
            )
    return steps


def _duration(digits: str) -> int:
    if float(digits) > LONGEST_MS:
        raise UserError(
            f"--keys has a wait or hold of more than {LONGEST_MS:,} ms, which is a day."
        )
    return int(float(digits))


class Camera:
    """Lets time pass on a device, filming it if asked to."""

    def __init__(self, device: Device, filming: bool) -> None:
        self._device, self._filming = device, filming
        self._frames: list[Image.Image] = []
        self._durations: list[int] = []

    def run(self, duration: float) -> None:
        device = self._device
        end = device.now + duration
        while self._filming and (tick := (device.now // _GIF_FRAME_MS + 1) * _GIF_FRAME_MS) <= end:
            device.run_until(tick)
            image = device.panel.image()
            if not self._frames or image != self._frames[-1]:
                self._frames.append(image)
                self._durations.append(0)
            self._durations[-1] += _GIF_FRAME_MS
        device.run_until(end)

    def save_film(self, path: Path) -> None:
        first, *rest = (enlarged(frame.convert("RGB").quantize()) for frame in self._frames)
        durations = [min(duration, 60_000) for duration in self._durations]
        first.save(path, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)


def enlarged(image: Image.Image) -> Image.Image:
    return image.resize((image.width * SCALE, image.height * SCALE), Image.Resampling.NEAREST)


def play(
    device: Device,
    steps: list[Step],
    gap: int,
    screenshot: Path | None = None,
    record: Path | None = None,
) -> None:
    for step in steps:
        if step.kind == "poweron":
            device.press(step.button, _POWER_ON_HOLD_MS)
    device.boot()
    camera = Camera(device, filming=record is not None)
    device.settle(camera.run)
    tap = min(TAP_MS, gap // 2)
    presses = [step for step in steps if step.kind != "poweron"]
    lengths = [
        s.milliseconds if s.kind == "wait" else (s.milliseconds or tap) + gap - tap for s in presses
    ]
    with tqdm(total=sum(lengths), unit="ms", disable=sum(lengths) < _LONG_MS) as progress:
        for step, length in zip(presses, lengths, strict=True):
            if step.kind == "battery":
                device.set_battery(step.volts)
            elif step.kind != "wait":
                device.press(step.button, step.milliseconds or tap)
            for done in range(0, length, _SLICE_MS):
                camera.run(min(_SLICE_MS, length - done))
                progress.update(min(_SLICE_MS, length - done))
    device.settle(camera.run)
    if screenshot:
        enlarged(device.panel.image()).save(screenshot, "PNG")
    if record:
        camera.save_film(record)
