import struct

import pytest


def uf2(tmp_path, family=0xE48BFF56, text=b"CircuitPython", blocks=1):
    header = struct.pack("<8s6I", b"UF2\nWQ]\x9e", 0x2000, 0x10000000, 256, 0, blocks, family)
    (path := tmp_path / "image.uf2").write_bytes((header + text).ljust(512, b"\0"))
    return path


def test_with_no_image_bench_says_where_to_get_one(cli, monkeypatch):
    monkeypatch.delenv("CIRCUITPYTHON_UF2", raising=False)
    status, output = cli("bench")
    assert status == 1
    assert "https://circuitpython.org/downloads" in output


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"family": 0xE48BFF59}, "cannot be emulated"),
        ({"text": b"MicroPython"}, "not CircuitPython"),
        ({"blocks": 2}, "not a whole UF2"),
    ],
)
def test_a_wrong_image_is_named(cli, tmp_path, monkeypatch, options, words):
    monkeypatch.setenv("CIRCUITPYTHON_UF2", str(uf2(tmp_path, **options)))
    assert words in cli("emulate")[1]


def test_missing_node_or_package(cli, tmp_path, monkeypatch):
    monkeypatch.setattr("shutil.which", lambda _: None)
    assert "nodejs.org" in cli("emulate", "--uf2", uf2(tmp_path))[1]
    monkeypatch.setattr("shutil.which", lambda _: "node")
    monkeypatch.setattr("pocket2048.emulator.emulator.FIRMWARE", tmp_path)
    monkeypatch.chdir(tmp_path)
    assert "npm install --prefix" in cli("emulate", "--uf2", uf2(tmp_path))[1]
