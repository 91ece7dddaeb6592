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


def play(rules, level, secrets):
    games, times = [], []
    for seed, secret in enumerate(secrets):
        round, rng = Round.against(rules, secret), Random(seed)
        while not round.over:
            start = time.perf_counter()
            round = round.play(opponent_move(round.boards[0], level, rng).guess)
            times.append(time.perf_counter() - start)
        games.append(round.guesses)
    probes = [rules.lexicon.frequency.get(guess, 0) for game in games for guess in game[:-1]]
    print(
        f"{type(rules).__name__}, {level}: mean {fmean(map(len, games)):.2f}, "
        f"worst {max(map(len, games))}, Zipf {fmean(probes):.2f}, "
        f"{len({game[0] for game in games})} openers, slowest move {max(times):.2f} s",
        flush=True,
    )


def main(count=500):
    words = Random(0).sample(load_lexicon().secrets, count)
    for level in (*LEVELS, Opponent.SLEUTH):
        play(Jotto(load_lexicon("all")), level, words)
    codes = Random(0).sample(Mastermind().lexicon.secrets, count)
    for level in LEVELS:
        play(Mastermind(), level, codes)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
