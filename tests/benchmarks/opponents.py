"""Each level of the duel and of the match, against the same seeded secrets.

python -m tests.benchmarks.opponents [SECRETS]
"""

import sys
import time
from random import Random
from statistics import fmean

from assets import load_lexicon
from core import Jotto, Mastermind, Opponent, Round
from core.games.duel import LEVELS
from core.solver import opponent_move


def play(rules, level, secret, rng):
    """Return the level's guesses against a secret, and the seconds that each one took."""
    round = Round.against(rules, secret)
    times = []
    while not round.over:
        start = time.perf_counter()
        move = opponent_move(round.boards[0], level, rng)
        round = round.play(move.guess)
        times.append(time.perf_counter() - start)
    return round.guesses, times


def report(rules, level, secrets):
    lengths = []
    openers = set()
    frequencies = []
    move_times = []
    for seed, secret in enumerate(secrets):
        guesses, times = play(rules, level, secret, Random(seed))
        lengths.append(len(guesses))
        openers.add(guesses[0])
        # The last guess is the secret, which says nothing of the level's choice of words.
        frequencies += [rules.lexicon.frequency.get(guess, 0) for guess in guesses[:-1]]
        move_times += times

    print(
        f"{type(rules).__name__}, {level}: mean {fmean(lengths):.2f}, "
        f"worst {max(lengths)}, Zipf {fmean(frequencies):.2f}, "
        f"{len(openers)} openers, slowest move {max(move_times):.2f} s",
        flush=True,
    )


def main(count=500):
    words = Random(0).sample(load_lexicon().secrets, count)
    for level in (*LEVELS, Opponent.SLEUTH):
        report(Jotto(load_lexicon("all")), level, words)

    codes = Random(0).sample(Mastermind().lexicon.secrets, count)
    for level in LEVELS:
        report(Mastermind(), level, codes)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
