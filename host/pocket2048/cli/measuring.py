"""The commands that measure and train. Each imports what it needs, so that the rest start fast."""

import json
from argparse import Namespace
from itertools import count
from pathlib import Path

from engine.hint.network import weights_path
from pocket2048 import UserError
from pocket2048.paths import require_place, write_whole
from pocket2048.virtual.uf2 import read_uf2


def bench(options: Namespace) -> None:
    from pocket2048.bench import speed

    firmware = read_uf2(options.uf2)
    _print_rows(f"Emulated {firmware.board.id}", speed.run(firmware, options.moves))


def endure(options: Namespace) -> int:
    from pocket2048.bench import endurance

    rows, passed = endurance.run(read_uf2(options.uf2), options.moves, options.small_heap)
    _print_rows("Emulated Pico", rows)
    return int(not passed)


def soak(options: Namespace) -> None:
    from pocket2048.bench import soak as soaking

    counts = soaking.run(options.actions, options.seed)
    _print_rows(
        "Simulated, with no failure", [(name, f"{n:,}") for name, n in sorted(counts.items())]
    )


def autoplay(options: Namespace) -> None:
    from pocket2048.learn import autoplay as playing

    size = options.size
    limit = options.moves or playing.MOVE_LIMITS.get(size)
    results, stopped = playing.play_games(
        options.games, options.seed, size, options.weights, options.player, limit
    )
    if options.json:
        summary = playing.summarise(results, size)
        if limit:
            summary["move_limit"], summary["stopped"] = limit, stopped
        print(json.dumps(summary))
        return
    print(playing.table(results, size))
    if limit:
        print(
            f"Stopped {stopped} of {len(results)} games, still in play, after {limit:,} moves. "
            "--moves changes the limit."
        )


def trial(options: Namespace) -> None:
    from pocket2048.learn import review_trial

    size = options.size
    rows = review_trial.run(options.games, options.seed, size)
    _print_rows(f"{size}x{size}, with 95% confidence intervals", rows)


def train(options: Namespace) -> None:
    if options.size == 6:
        raise UserError("6x6 has no weights of its own: it uses those of 5x5. Train with --size 5.")
    try:
        from pocket2048.learn import train as training
    except ModuleNotFoundError as error:
        raise UserError(f"Training needs {error.name}. Run: pip install numba") from None
    shipped = Path(weights_path(options.size))
    out = options.out or Path(shipped.name)
    require_place(out)
    learner = training.train(options.size, options.games, options.seed)
    if not options.out and out.exists():
        names = (out.with_suffix(f".{number}{out.suffix}") for number in count(1))
        kept = out.rename(next(name for name in names if not name.exists()))
        print(f"Kept the earlier {out} as {kept}.")
    write_whole(out, training.encode(learner.weights()))
    print(f"Wrote {out}. The game uses {shipped}.")


def _print_rows(title: str, rows: list[tuple[str, str]]) -> None:
    width = max(len(name) for name, _ in rows)
    print(title, *(f"  {name:{width}}  {value}" for name, value in rows), sep="\n")
