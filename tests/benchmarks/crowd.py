"""How people do: fitting the simulated crowd to posted scores, and measuring it on other days.

python -m tests.benchmarks.crowd TABLE [--fit] [--hold-out]

A table is a CSV file with a row for each day. Its columns are puzzle (a number), answer, and
the percentages of people with each score: 1, 2, 3, 4, 5, 6 and lost. With no option, the shipped
numbers are measured.
"""

import argparse
import csv
from pathlib import Path
from time import process_time
from typing import NamedTuple

import numpy as np

from app.session.player import Player
from app.session.work import never
from core import Setup
from core.coach.crowd import CrowdModel, Posting, Tactics
from core.coach.recall import Recall
from core.solver.crowd import PLAYER_COUNT, Crowd, CrowdWords, estimate_crowd
from core.solver.meter import WorkMeter

RULES = Player.local(stored=False).library.rules(Setup("wordle"), any_word=True)
TICK = WorkMeter().tick
SCORE_COLUMNS = ("1", "2", "3", "4", "5", "6", "lost")
SCORES = np.arange(1, 8)

FIRST_GUESS = CrowdModel(
    Recall(frequency=0.4, spelling=0.1, repeat=-0.5, inflection=-1),
    Tactics(
        common_letters=5,
        vowels=0.5,
        probing=-2.5,
        probing_among_many=0.5,
        persistence=0.3,
        strength=0,
    ),
    Posting(extra_ones=0.004, twos=1.5, rescued=0.5),
)
STEPS = CrowdModel(
    Recall(frequency=0.2, spelling=0.1, repeat=0.4, inflection=1),
    Tactics(
        common_letters=2,
        vowels=0.5,
        probing=0.7,
        probing_among_many=0.25,
        persistence=0.25,
        strength=0.3,
    ),
    Posting(extra_ones=0.002, twos=0.3, rescued=0.15),
)
"""How far each number is moved to see its effect. A smaller step would be lost in the noise."""

ROUNDS = 3
PLAYERS_WHILE_FITTING = 400
PULL_TO_FIRST_GUESS = 0.015  # keeps a number that the days say little about from wandering
WEIGHT_OF_THE_MEAN = 0.5  # beside that of each cumulative share
RESAMPLES = 2_000


class Day(NamedTuple):
    puzzle: int
    answer: str
    shares: np.ndarray


def read_days(table):
    with table.open(newline="", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            percentages = np.array([float(row[column]) for column in SCORE_COLUMNS])
            yield Day(int(row["puzzle"]), row["answer"], percentages / percentages.sum())


# Fitting


def numbers_of(model):
    return np.array([*model.recall, *model.tactics, *model.posting], float)


def model_of(numbers):
    remaining = iter(numbers.round(3).tolist())
    parts = [part._make(next(remaining) for _ in part) for part in FIRST_GUESS]
    return CrowdModel(*parts)


def misfits(words, numbers, days):
    """Return the errors in each day's cumulative shares and in its mean, all in one array."""
    crowd = Crowd(words, model_of(numbers), PLAYERS_WHILE_FITTING)
    errors = np.array([crowd.scores(day.answer, TICK).shares - day.shares for day in days])
    in_shares = errors.cumsum(axis=1).ravel()
    in_means = WEIGHT_OF_THE_MEAN * (errors @ SCORES)
    return np.concatenate([in_shares, in_means])


def fit(words, days):
    """Return the model with the least squared misfits, by the method of Gauss and Newton."""
    start = numbers_of(FIRST_GUESS)
    steps = numbers_of(STEPS)
    numbers = start
    for round_number in range(ROUNDS):
        direction = (-1) ** round_number  # stepping each way in turn cancels a bias
        now = misfits(words, numbers, days)
        moved = [misfits(words, numbers + direction * step, days) for step in np.diag(steps)]
        slopes = direction * (np.array(moved) - now)
        steps_from_start = (numbers - start) / steps
        curvature = slopes @ slopes.T + PULL_TO_FIRST_GUESS * np.eye(len(steps))
        gradient = slopes @ now + PULL_TO_FIRST_GUESS * steps_from_start
        numbers = numbers - steps * np.linalg.solve(curvature, gradient)
    return model_of(numbers)


# Measuring


def accuracy(estimated_means, real_means):
    correlation = np.corrcoef(estimated_means, real_means)[0, 1]
    mean_error = np.abs(estimated_means - real_means).mean()
    return correlation, mean_error


def report(title, estimates, days):
    """Print how near some estimates came, with 95% intervals from resampling the days."""
    estimated = np.array([estimate.shares for estimate in estimates])
    real = np.array([day.shares for day in days])
    estimated_means = estimated @ SCORES
    real_means = real @ SCORES
    correlation, mean_error = accuracy(estimated_means, real_means)
    samples = np.random.default_rng(0).integers(len(days), size=(RESAMPLES, len(days)))
    resampled = [accuracy(estimated_means[sample], real_means[sample]) for sample in samples]
    correlations, mean_errors = np.percentile(resampled, [2.5, 97.5], axis=0).T.round(3)

    print(f"{title}, {len(days)} days")
    print(f"  correlation {correlation:.3f} {correlations}")
    print(f"  mean error {mean_error:.3f} {mean_errors}")
    print(f"  mean error of a constant {np.abs(real_means - real_means.mean()).mean():.3f}")
    print(f"  mean error of a share {np.abs(estimated - real).mean():.3f}")
    print(f"  estimated shares {estimated.mean(axis=0).round(3)}")
    print(f"  real shares      {real.mean(axis=0).round(3)}", flush=True)


def report_held_out(words, days):
    """Fit to half of the days and measure on the rest, and then swap the halves."""
    first_half = [day for day in days if day.puzzle % 4 < 2]
    second_half = [day for day in days if day.puzzle % 4 >= 2]
    all_estimates = []
    for fitted, held_out in (first_half, second_half), (second_half, first_half):
        crowd = Crowd(words, fit(words, fitted), PLAYER_COUNT)
        estimates = [crowd.scores(day.answer, TICK) for day in held_out]
        print(crowd.model)
        report("Held out", estimates, held_out)
        all_estimates += estimates
    report("Both halves", all_estimates, second_half + first_half)


def report_shipped(days):
    estimates = []
    times = []
    for day in days:
        start = process_time()
        estimates.append(estimate_crowd(RULES, day.answer, never))
        times.append(process_time() - start)
    report("The shipped numbers", estimates, days)
    print(f"  processor time a word: {np.median(times):.2f} s, at worst {max(times):.2f} s")


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("table", type=Path)
    parser.add_argument("--fit", action="store_true", help="fit to all the days")
    parser.add_argument("--hold-out", action="store_true", help="fit to each half in turn")
    options = parser.parse_args()
    days = list(read_days(options.table))
    words = CrowdWords(RULES, [day.answer for day in days])
    if options.hold_out:
        report_held_out(words, days)
    if options.fit:
        print(fit(words, days))
    if not options.hold_out and not options.fit:
        report_shipped(days)


if __name__ == "__main__":
    main()
