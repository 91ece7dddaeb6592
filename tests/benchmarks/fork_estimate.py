"""Fits the numbers in `core/solver/joint/fork_estimate.py`, and says how well they fit.

python -m tests.benchmarks.fork_estimate [FORKS]

The forks come from seeded games on the common words, which open as people do. A small fork is
searched exactly. A large one is valued by looking one guess ahead, with the numbers now in use.
"""

import sys
from random import Random

import numpy as np

from app.words.library import Library
from core import Effort, Game, Round, Setup, Vocabulary
from core.solver.joint import fork_estimate
from core.solver.joint.fork_estimate import Formula, RiskCurves, expected_misses, risks
from core.solver.joint.search import NOT_LOSING_FIRST, JointSearch, JointSettings
from core.solver.meter import WorkMeter

FIRST_GUESSES = ["slate", "crane", "trace", "adieu", "stare", "audio", "raise", "arose", "house"]
PROBES = ["corny", "mound", "cloud", "pilot", "blimp", "round", "glyph", "chimp", "doing"]
BOARD_COUNTS = [1, 2, 2, 2, 4, 4, 4, 8, 8]
FURTHER_GUESS_COUNTS = [0, 0, 1, 1, 1, 2]
MOST_BOARDS = max(BOARD_COUNTS)
SETTINGS = JointSettings(Vocabulary.EVERYDAY, Effort.QUICK, NOT_LOSING_FIRST)


def random_fork(rules, rng):
    """Return the candidates of each unsolved board, in a position with no certain word."""
    while True:
        round = Round.against(rules, *rng.sample(rules.lexicon.secrets, rng.choice(BOARD_COUNTS)))
        round = round.scored(rng.choice(FIRST_GUESSES))
        for _ in range(rng.choice(FURTHER_GUESS_COUNTS)):
            if not round.won:
                attempt = rng.choice(rng.choice(round.unsolved).candidates)
                round = round.scored(rng.choice([attempt, rng.choice(PROBES), rng.choice(PROBES)]))
        while certain := [board for board in round.unsolved if len(board.candidates) == 1]:
            round = round.scored(certain[0].candidates[0])
        boards = [tuple(board.candidates) for board in round.unsolved]
        has_twins = len(set(boards)) < len(boards)
        if boards and not has_twins:
            return boards


def best_guess(rules, boards, tries):
    return JointSearch(rules, boards, tries, SETTINGS, WorkMeter()).best


def least_squares(predict, start, truths):
    """Return the numbers with which `predict` comes nearest to the truths, by Gauss-Newton."""
    numbers = np.array(start)
    nudges = 1e-3 * np.eye(len(numbers))
    for _ in range(100):
        predictions = predict(numbers.tolist())
        changes = [predict((numbers + nudge).tolist()) - predictions for nudge in nudges]
        slopes = np.array(changes).T / 1e-3
        step, *_ = np.linalg.lstsq(slopes, truths - predictions)
        numbers += step / 3  # a whole step may overshoot
    return numbers.round(3).tolist()


def report(name, predictions, truths):
    errors = predictions - truths
    print(f"{name}: {len(errors)} cases, mean error {errors.mean():+.3f}, sd {errors.std():.3f}")


def main(fork_count):
    rules = Library().rules(Setup(Game.WORDLE))
    reply_count = len(rules.replies)
    rng = Random(1)
    forks = [random_fork(rules, rng) for _ in range(fork_count)]
    top_chances = np.zeros((MOST_BOARDS, fork_count))
    for column, boards in enumerate(forks):
        top_chances[: len(boards), column] = [1 / len(words) for words in boards]

    misses = np.array([best_guess(rules, boards, None).expected - len(boards) for boards in forks])

    def predict_misses(numbers):
        return expected_misses(top_chances, reply_count, Formula(*numbers))

    print(Formula(*least_squares(predict_misses, fork_estimate.FITTED, misses)))
    expected = predict_misses(fork_estimate.FITTED)
    report("misses, with the numbers in use", expected, misses)

    cases = []
    for boards, expected_here in zip(forks[::2], expected[::2], strict=True):
        for spare_tries in (0, 1):
            best = best_guess(rules, boards, len(boards) + spare_tries)
            if best.is_exact:
                cases.append((expected_here, spare_tries, best.risk))
    expected, spare_tries, true_risks = np.array(cases).T

    def predict_risks(numbers):
        return risks(expected, spare_tries, RiskCurves(*numbers))

    print(RiskCurves(*least_squares(predict_risks, fork_estimate.RISK_CURVES, true_risks)))
    report("risks, with the numbers in use", predict_risks(fork_estimate.RISK_CURVES), true_risks)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1000)
