"""Stand-ins for CircuitPython's images: only the words by which one is known."""

import struct

from pocket2048.virtual.boards import board_for

CHIP_NAMES = {"RP2040": "rp2040", "RP2350": "rp2350a", "MicroChip SAMD51": "samd51j19"}
FAMILIES = {"RP2040": 0xE48BFF56, "RP2350": 0xE48BFF59, "MicroChip SAMD51": 0}


def image_data(board_id="raspberry_pi_pico", version="10.3.1", chip=None):
    platform = board_for(board_id).platform
    chip = chip or (platform if platform in CHIP_NAMES else "RP2040")
    name = f"A {board_id} with {CHIP_NAMES[chip]}"
    banner = f"Adafruit CircuitPython {version} on 2026-05-13; {name}"
    header = struct.pack("<8s6I", b"UF2\nWQ]\x9e", 0x2000, 0x10000000, 256, 0, 1, FAMILIES[chip])
    return (header + f"\0{board_id}\0{banner}\0".encode()).ljust(512, b"\0")


def image(folder, *arguments, **options):
    (path := folder / "image.uf2").write_bytes(image_data(*arguments, **options))
    return path
