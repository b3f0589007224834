"""The commands that read a save, or move it to and from a board."""

import json
from argparse import Namespace
from typing import Any

from engine import Game
from engine.preferences import ALONE, HELPED, MOST_PUZZLES, Preferences
from engine.records import UNKNOWN, is_aided
from engine.slot import Slot
from pocket2048 import UserError
from pocket2048.learn.autoplay import load_network
from pocket2048.learn.review_trial import turning_points
from pocket2048.paths import new_backup_folder, require_place, write_whole
from pocket2048.virtual.nvm import slots_of
from pocket2048.virtual.save_file import is_save, read_save, session_in


def backup(options: Namespace) -> None:
    from pocket2048.install import console

    require_place(options.file)
    if options.file.exists() and not options.force:
        raise UserError(f"{options.file} already exists. Choose another name, or add --force.")
    with console.connect(options.port) as board:
        contents = board.read()
    if not is_save(contents):
        raise UserError("The board has no saved game yet. Nothing was written.")
    write_whole(options.file, contents)
    print(f"Wrote {options.file}. The game has restarted.")


def restore(options: Namespace) -> None:
    from pocket2048.install import console

    contents = read_save(options.file)
    session_in(contents, options.file)
    with console.connect(options.port) as board:
        earlier, kept = board.read(), None
        if earlier.strip(b"\xff\x00"):
            kept = new_backup_folder() / "save.bin"
            write_whole(kept, earlier)
            print(f"Backed up the board's save to {kept}")
        if earlier != contents:
            board.write(contents, kept)
    print(f"Restored {options.file} and read it back. The game has restarted.")


def show(options: Namespace) -> None:
    session = session_in(read_save(options.file), options.file)
    games = {str(size): _describe(slot) for size, slot in slots_of(session).items()}
    damaged = session.journal.was_damaged
    puzzles = _puzzle_progress(session.preferences)
    if options.json:
        facts = {"in_play": session.slot.game.size, "damaged": damaged}
        print(json.dumps(facts | {"games": games, "puzzles": puzzles}))
        return
    if damaged:
        print("Part of the save was damaged. This is what could be recovered.")
    for size, game in games.items():
        states = ["in play"] * (int(size) == session.slot.game.size)
        states += [name for name in ("won", "over", "aided") if game[name]]
        print(f"{size}x{size}", *states, *_deal(game["deal"]), sep=", ")
        print(_board(game["rows"]))
        print(" ", _facts({name: game[name] for name in ("score", "moves", "seconds")}))
        print("  Records:", _facts(game["records"]))
        if game["fastest_win"]:
            print("  Fastest win:", _facts(game["fastest_win"]))
        for place, result in enumerate(game["best_games"], 1):
            notes = ["aided"] * result.pop("aided") + _deal(result.pop("deal"))
            print(f"  {place}. {_facts(result)}", *notes, sep=", ")
        for each in game["deal_bests"]:
            print("  Deal {deal}: best {score}".format(**each))
    if puzzles["last_played"] or puzzles["alone"] or puzzles["helped"]:
        alone, helped = len(puzzles["alone"]), len(puzzles["helped"])
        print(f"Puzzles: {alone + helped} solved, {alone} alone and {helped} with a hint")
        if puzzles["last_played"]:
            print(f"  Last played: {puzzles['last_played']}")


def review(options: Namespace) -> None:
    session = session_in(read_save(options.file), options.file)
    size = options.size or session.slot.game.size
    slot = slots_of(session).get(size)
    if slot is None:
        raise UserError(f"{options.file} has no {size}x{size} game.")
    points: list[dict[str, Any]] = []
    for point in turning_points(slot, load_network(size)):
        game = Game(size)
        game.restore(slot.history[-point.moves_ago].before)
        fields = ("moves_ago", "played", "better", "verdict", "cost")
        points.append({name: getattr(point, name) for name in fields} | {"rows": game.rows()})
    if options.json:
        print(json.dumps({"size": size, "moves": len(slot.history), "turning_points": points}))
        return
    if not points:
        print(
            f"No mistakes found in the last {len(slot.history)} moves."
            if slot.history
            else "No moves to review."
        )
    for place, each in enumerate(points, 1):
        ago = "1 move ago" if each["moves_ago"] == 1 else f"{each['moves_ago']} moves ago"
        print(f"{place}. {each['verdict'].capitalize()}, {ago}: -{each['cost']}% future points")
        print(_board(each["rows"]))
        print(f"  You played {each['played']}; {each['better']} was better.")
    if points:
        print(
            "Each percentage is the points that the move gave up, as a share of the most\n"
            f"that the hint expected to score from any of the last {len(slot.history)} positions."
        )


def _describe(slot: Slot) -> dict[str, Any]:
    game, records = slot.game, slot.records()
    return {
        "rows": game.rows(),
        "score": game.score,
        "won": game.won,
        "over": game.over,
        "aided": slot.aided,
        "deal": slot.deal or None,
        "moves": _known(slot.moves),
        "seconds": _known(slot.seconds),
        "records": {
            "best": records.best,
            "aided_best": records.aided_best,
            "highest_tile": _tile(records.top_rank),
            "games": records.games,
            "wins": records.wins,
            "aided_wins": None if records.has_unsorted_wins else records.aided_wins,
        },
        "best_games": [
            {
                "score": result.score,
                "highest_tile": _tile(result.top_rank),
                "moves": _known(result.moves),
                "aided": is_aided(result),
                "deal": result.deal or None,
            }
            for result in records.best_games
        ],
        "deal_bests": [{"deal": deal, "score": score} for deal, score in records.deal_bests],
        "fastest_win": dict(zip(("seconds", "moves"), records.fastest_win, strict=False)) or None,
        "recent_scores": list(records.recent_scores),
    }


def _puzzle_progress(preferences: Preferences) -> dict[str, Any]:
    marks = {number: preferences.puzzle_mark(number) for number in range(1, MOST_PUZZLES + 1)}
    return {
        "alone": [number for number, mark in marks.items() if mark == ALONE],
        "helped": [number for number, mark in marks.items() if mark == HELPED],
        "last_played": preferences.remembered("puzzle") or None,
    }


def _deal(number: int | None) -> list[str]:
    return [f"deal {number}"] if number else []


def _known(count: int) -> int | None:
    return None if count == UNKNOWN else count


def _tile(rank: int) -> int | None:
    return 1 << rank if rank > 0 else _known(rank)


def _facts(facts: dict[str, int | None]) -> str:
    words = {name.replace("_", " "): "unknown" if n is None else n for name, n in facts.items()}
    return ", ".join(f"{name} {value}" for name, value in words.items())


def _board(rows: list[list[int]]) -> str:
    return "\n".join("".join(f"{tile or '.':>7}" for tile in row) for row in rows)
