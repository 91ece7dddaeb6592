"""Sets the games of `solve --games --json` beside another release's, on the same secrets.

PYTHONPATH=OTHER_CHECKOUT python tests/benchmarks/same_deals.py GAMES_JSON ANSWERS GUESSES

It uses only names that every release has, so `core` may come from any checkout.
"""

import json
import sys
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev

from core import Board, Lexicon, Round, Wordle
from core.solver import Solver

SPARE_TRIES = 5


def guesses_taken(rules, secrets, opener):
    """Play one game to its end, even past its tries, and return its number of guesses."""
    round = Round.against(rules, *secrets).scored(opener)
    while not round.won:
        tries_left = len(secrets) + SPARE_TRIES - len(round.guesses)
        advice = Solver().suggest(round.boards, tries_left if tries_left > 0 else None)
        round = round.scored(advice.suggestions[0].guess)
    return len(round.guesses)


def main(games_path, *list_paths):
    rules = Wordle(Lexicon.of(*(Path(path).read_text().split() for path in list_paths)))
    games = json.loads(Path(games_path).read_text())["games"]
    board_count = len(games[0]["secrets"])
    tries = board_count + SPARE_TRIES
    opener = Solver().suggest([Board(rules)] * board_count, tries).suggestions[0].guess

    ours = [len(game["guesses"]) for game in games]
    theirs = [guesses_taken(rules, game["secrets"], opener) for game in games]
    for name, counts in ("In the file", ours), ("The other release", theirs):
        lost = sum(count > tries for count in counts)
        print(f"{name}: mean {fmean(counts):.4f}, worst {max(counts)}, lost {lost}")
    gains = [their_count - our_count for their_count, our_count in zip(theirs, ours, strict=True)]
    print(f"Gain {fmean(gains):.3f} ± {stdev(gains) / sqrt(len(gains)):.3f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
