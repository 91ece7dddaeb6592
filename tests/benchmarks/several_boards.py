"""The solver and the coach on several boards.

python -m tests.benchmarks.several_boards advice GAMES [ANSWERS GUESSES]
python -m tests.benchmarks.several_boards endgames FILE
python -m tests.benchmarks.several_boards reviews GAMES

`advice` times every position of seeded games. With lists it asks the solver, as `suggest` does, and
without them the coach, as a hint does. `endgames` checks the coach against a CSV file of solved
positions. `reviews` times whole reviews of human-like play, and checks that luck averages zero.
"""

import csv
import resource
import sys
from collections import defaultdict
from math import prod, sqrt
from pathlib import Path
from random import Random
from statistics import fmean, median, stdev
from time import process_time

from app.words.library import Library
from core import Game, Lexicon, Round, Setup, Wordle
from core.solver import Solver
from core.solver.coach.coach import Coach

BOARD_COUNTS = (2, 4, 8)
SPARE_TRIES = 5
DEAL_BANDS = (100, 500, 2000)
OPENINGS = [
    "slate corny",
    "adieu story",
    "crane moist",
    "stare cloud pinky",
    "audio stern",
    "raise",
]


def common_rules(any_word):
    return Library().rules(Setup(Game.WORDLE), any_word=any_word)


def new_round(rules, secrets):
    return Round.against(rules, *secrets, tries=len(secrets) + SPARE_TRIES)


def spread(seconds):
    in_order = sorted(seconds)
    high = in_order[int(0.95 * len(in_order))]
    return f"median {median(in_order):.2f} s, 95% {high:.2f} s, most {in_order[-1]:.2f} s"


def time_advice(game_count, *list_paths):
    if list_paths:
        rules = Wordle(Lexicon.of(*(Path(path).read_text().split() for path in list_paths)))
        pool = rules.lexicon.secrets
    else:
        rules = common_rules(any_word=True)
        pool = common_rules(any_word=False).lexicon.secrets
    for board_count in BOARD_COUNTS:
        rng = Random(1)
        first_times = []
        final_times = []
        proofs_by_band = defaultdict(list)
        opener = None
        for _ in range(int(game_count)):
            round = new_round(rules, rng.sample(pool, board_count))
            if opener:
                round = round.scored(opener)
            while len(round.unsolved) > 1:
                adviser = Solver() if list_paths else Coach()
                started = process_time()
                updates = adviser.advise(round.boards, round.tries_left)
                advice = next(updates)
                first_times.append(process_time() - started)
                *_, advice = advice, *updates
                final_times.append(process_time() - started)

                sizes = [len(board.likely) for board in round.unsolved]
                bands = [most for most in DEAL_BANDS if prod(sizes) <= most]
                if bands and min(sizes) > 1:
                    proofs_by_band[bands[0]].append(advice.proved)
                opener = opener or advice.suggestions[0].guess
                round = round.scored(advice.suggestions[0].guess)

        print(f"{board_count} boards, {len(first_times)} positions, opening with {opener}")
        print(f"  opener: first {first_times[0]:.2f} s, final {final_times[0]:.2f} s")
        print(f"  first advice: {spread(first_times[1:])}")
        print(f"  final advice: {spread(final_times[1:])}")
        for most, proofs in sorted(proofs_by_band.items()):
            print(f"  up to {most} deals: {sum(proofs)} of {len(proofs)} proved")


def check_endgames(path):
    """The file has `secrets`, `guesses`, `best`, `best_value`, `hinted` and `hinted_value`."""
    rules = common_rules(any_word=False)
    errors = []
    proof_count = 0
    rows = list(csv.DictReader(Path(path).read_text().splitlines()))
    for row in rows:
        round = new_round(rules, row["secrets"].split())
        for guess in row["guesses"].split():
            round = round.scored(guess)
        judgement = Coach().judge(round.boards, round.tries_left, row["hinted"])
        errors.append(abs(judgement.coachs_guess.expected - float(row["best_value"])))
        errors.append(abs(judgement.played.expected - float(row["hinted_value"])))
        proof_count += judgement.proved
    print(f"{len(rows)} endgames, {proof_count} proved, largest error {max(errors):.5f}")


def human_like_round(rules, secrets, rng):
    """Play a fixed opening, and then mostly guess on the board with the fewest words left."""
    round = new_round(rules, secrets)
    opening = rng.choice(OPENINGS).split()
    while not round.over:
        board = min(round.unsolved, key=lambda board: len(board.likely))
        if rng.random() < 0.2:
            board = rng.choice(round.unsolved)
        round = round.scored(opening.pop(0) if opening else rng.choice(board.likely[:5]))
    return round


def time_reviews(game_count):
    rules = common_rules(any_word=False)
    for board_count in BOARD_COUNTS:
        rng = Random(1)
        times = []
        luck_by_turn = defaultdict(list)
        for _ in range(int(game_count)):
            round = human_like_round(rules, rng.sample(rules.lexicon.secrets, board_count), rng)
            started = process_time()
            first, second, *later = [turn.saved for turn in Coach().review(round)]
            times.append(process_time() - started)
            luck_by_turn["first reply"].append(first)
            luck_by_turn["second reply"].append(second)
            luck_by_turn["later replies"].append(sum(later))
        print(f"{board_count} boards: the first took {times[0]:.2f} s; {spread(times)}")
        for name, luck in luck_by_turn.items():
            print(f"  luck of the {name}: {fmean(luck):+.3f} ± {stdev(luck) / sqrt(len(luck)):.3f}")
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    jobs = {"advice": time_advice, "endgames": check_endgames, "reviews": time_reviews}
    jobs[sys.argv[1]](*sys.argv[2:])
