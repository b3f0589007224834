"""What is remembered of the games played on one size of board."""

from collections import namedtuple

BEST_GAMES = 5
RECENT_GAMES = 20
RECENT_DEALS = 5
# For a count that an older save did not record.
UNKNOWN = -1

# One game, at the highest score that it reached. `unaided_score` is the part of that score made
# before any undo or hint. `deal` is 0 unless it was a numbered deal.
Result = namedtuple("Result", ("score", "unaided_score", "top_rank", "moves", "deal"))

# Every record, and the letter that names it in the save. Its default is in the class below.
RECORD_LETTERS = {
    "best": "b",
    "aided_best": "a",
    "top_rank": "t",
    "games": "n",
    "wins": "w",
    "aided_wins": "W",
    "has_unsorted_wins": "u",
    "best_games": "r",
    "recent_scores": "s",
    "recent_ranks": "R",
    "top_ranks": "T",
    "deal_bests": "d",
    "fastest_win": "f",
}


def is_aided(result: Result) -> bool:
    """Whether some of the score was made after an undo or a hint."""
    return bool(result.score > result.unaided_score)


class Records:
    """The best scores, the counts and the recent games of one size of board.

    Only `fastest_win` changes once it is in use: `including` makes a new one.
    """

    best = 0
    aided_best = 0
    top_rank = 0
    games = 0
    wins = 0
    aided_wins = 0
    # Release 1.0 did not tell aided wins from others. Its wins are all counted in `wins`.
    has_unsorted_wins = 0
    best_games: tuple[Result, ...] = ()
    # Oldest first.
    recent_scores: tuple[int, ...] = ()
    # The highest tiles of the last of those games. An older save has fewer, or none.
    recent_ranks: tuple[int, ...] = ()
    # By rank, how many games ended with that as their highest tile.
    top_ranks: tuple[int, ...] = ()
    # Pairs of a deal and its best unaided score. The one played last comes first.
    deal_bests: tuple[tuple[int, int], ...] = ()
    # The seconds and moves of the quickest unaided win that was not a deal.
    fastest_win: tuple[int, ...] = ()

    def best_of(self, deal: int) -> int:
        """The best unaided score. A deal can be learnt by heart, so it has a best of its own."""
        return dict(self.deal_bests).get(deal, 0) if deal else self.best

    def recent_games(self) -> list[tuple[int, int]]:
        """The score of each, oldest first, and the rank of its highest tile or UNKNOWN."""
        missing = len(self.recent_scores) - len(self.recent_ranks)
        return list(zip(self.recent_scores, (UNKNOWN,) * missing + self.recent_ranks))

    def including(self, result: Result, won: bool, won_unaided: bool) -> "Records":
        """These records with one more game."""
        new = Records()
        deal = result.deal
        for name in RECORD_LETTERS:
            setattr(new, name, getattr(self, name))
        new.games += 1
        if won_unaided:
            new.wins += 1
        elif won:
            new.aided_wins += 1
        new.top_rank = max(self.top_rank, result.top_rank)
        new.recent_scores = self.recent_scores[1 - RECENT_GAMES :] + (result.score,)
        new.recent_ranks = self.recent_ranks[1 - RECENT_GAMES :] + (result.top_rank,)
        counts = list(self.top_ranks) + [0] * (result.top_rank + 1 - len(self.top_ranks))
        counts[result.top_rank] += 1
        new.top_ranks = tuple(counts)
        best = max(self.best_of(deal), result.unaided_score)
        if deal:
            others = tuple(pair for pair in self.deal_bests if pair[0] != deal)
            new.deal_bests = ((deal, best),) + others[: RECENT_DEALS - 1]
        else:
            new.best = best
            if is_aided(result):
                new.aided_best = max(self.aided_best, result.score)
        if result.score:
            new.best_games = _highest(self.best_games + (result,), new.best)
        return new


def _highest(results: tuple[Result, ...], best: int) -> tuple[Result, ...]:
    """The highest scores, except that the game which holds the unaided best keeps a place."""
    ranked = sorted(results, reverse=True)
    holders = [each for each in ranked if best and each.unaided_score == best and not each.deal]
    if holders and holders[0] not in ranked[:BEST_GAMES]:
        ranked[BEST_GAMES - 1] = holders[0]
    return tuple(ranked[:BEST_GAMES])
