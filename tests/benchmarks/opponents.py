"""Each level of the duel against the same seeded secrets from the common words.

python -m tests.benchmarks.opponents [SECRETS]
"""

import sys
import time
from random import Random
from statistics import fmean

from assets import load_lexicon
from core import Jotto, Opponent, Round
from core.solver import opponent_move


def main(count=500):
    rules, secrets = Jotto(load_lexicon("all")), Random(0).sample(load_lexicon().secrets, count)
    for level in Opponent:
        if level is Opponent.FRIEND:
            continue
        games, times = [], []
        for seed, secret in enumerate(secrets):
            round, rng = Round.against(rules, secret), Random(seed)
            while not round.over:
                start = time.perf_counter()
                round = round.play(opponent_move(round.boards[0], level, rng).guess)
                times.append(time.perf_counter() - start)
            games.append(round.guesses)
        probes = [rules.lexicon.frequency[guess] for game in games for guess in game[:-1]]
        print(
            f"{level}: mean {fmean(map(len, games)):.2f}, worst {max(map(len, games))}, "
            f"Zipf {fmean(probes):.2f}, {len({game[0] for game in games})} openers, "
            f"slowest move {max(times):.2f} s",
            flush=True,
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
