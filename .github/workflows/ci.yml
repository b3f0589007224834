name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  everything:
    runs-on: ubuntu-latest
    timeout-minutes: 360
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v2
      - run: sudo apt-get update && sudo apt-get install -y dosfstools mtools
      - name: Fetch the official Pico image, for the emulator's tests
        shell: bash
        run: |
          make setup
          fetch='from pocket2048.install.official import image_for as f; print(f("raspberry_pi_pico"))'
          image=$(.venv/bin/python -P -c "$fetch" | tail -n 1)
          echo "CIRCUITPYTHON_UF2=$image" >> "$GITHUB_ENV"
      - run: .ci/run

  readme:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install .
      - run: pocket2048 play --headless --keys "left up" --screenshot screen.png
      - name: Flash and check a folder that stands for the drive
        run: |
          mkdir CIRCUITPY
          printf 'Adafruit CircuitPython 10.3.1\nBoard ID:raspberry_pi_pico\n' > CIRCUITPY/boot_out.txt
          pocket2048 flash CIRCUITPY
          pocket2048 check CIRCUITPY
      - run: pocket2048 bundle game.uf2 --board pico
      - run: pip install pytest
      - run: pytest tests/engine

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [everything, readme]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: make release
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
