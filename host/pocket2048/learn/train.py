"""Trains the hint's weights from a seed and writes them in the device's format."""

import struct
from binascii import crc32

import numpy as np
from tqdm import tqdm

from engine.hint.network import HEADER, MAGIC
from pocket2048.learn import td

LEARNING_RATE = 0.5
BATCH = 500
CURVE_ROWS = 10


def train(games: int, seed: int) -> td.Array:
    """The full weight tables. One thread does the work, so that a seed gives one result."""
    shared = td.shared_indexes()
    tables = np.zeros((3, len(shared)))
    random = np.random.default_rng(seed)
    print(f"{'games':>8} {'mean score':>11} {'2048':>6} {'4096':>6}   (looking one move ahead)")
    with tqdm(total=games, unit="game", disable=None) as progress:
        for stage in np.array_split(np.arange(games), min(CURVE_ROWS, games)):
            batches = []
            for batch in np.array_split(stage, -(-len(stage) // BATCH)):
                batches.append(td.play_and_learn(len(batch), tables, shared, LEARNING_RATE, random))
                progress.update(len(batch))
            scores, ranks = np.concatenate(batches).T
            progress.write(
                f"{stage[-1] + 1:8} {scores.mean():11.0f} {(ranks >= 11).mean():6.1%} "
                f"{(ranks >= 12).mean():6.1%}   {'#' * round(scores.mean() / 2000)}"
            )
    weights: td.Array = tables[0][shared]
    return weights


def encode(weights: td.Array) -> bytes:
    unit = int(np.abs(weights).max() // 32767) + 1
    body = np.round(weights / unit).astype("<i2").tobytes()
    checksum = crc32(struct.pack(HEADER, MAGIC, unit, 0)[:-4] + body)
    return struct.pack(HEADER, MAGIC, unit, checksum) + body
