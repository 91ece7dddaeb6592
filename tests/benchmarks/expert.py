"""The expert against the secrets that are worst for it, and against another release's expert.

python -m tests.benchmarks.expert codes [ROUNDS]
python -m tests.benchmarks.expert words [ROUNDS] [LANGUAGE]
python -m tests.benchmarks.expert duels OTHER_CHECKOUT [DUELS]

A round is a game against every secret. `words` then plays the hardest words again and again, each
time keeping the harder half, and reports the last of them on fresh games.
"""

import json
import subprocess
import sys
from collections import Counter, defaultdict
from math import sqrt
from random import Random
from statistics import fmean, stdev
from time import process_time

from app.words.library import Library
from core import Board, Duel, Game, Mastermind, Opponent, Round, Setup
from core.games.race import MatchScore, Race
from core.solver import opponent_move
from core.solver.opponents.expert import choose_secret

SUSPECTS = 64
GAMES_PER_SUSPECT = 6  # in each halving
FINALISTS = 4
GAMES_PER_FINALIST = 40

OTHER_EXPERT = """
import json, random, sys
from assets import load_lexicon
from core import Jotto, Opponent, Round
from core.solver import opponent_move
rules, rng, games = Jotto(load_lexicon("all")), random.Random(1), []
for secret in json.load(sys.stdin):
    round = Round.against(rules, secret)
    while not round.over:
        round = round.play(opponent_move(round.boards[0], Opponent.EXPERT, rng).guess)
    games.append(round.guesses)
print(json.dumps(games))
"""

move_times = []


def move(board, rng, race=None):
    started = process_time()
    guess = opponent_move(board, Opponent.EXPERT, rng, race).guess
    move_times.append(process_time() - started)
    return guess


def play_all(board, secrets, rng, race=None):
    """Return the guesses that each secret takes. Games with the same replies share their moves."""
    guess = move(board, rng, race)
    counts = {}
    for reply, group in board.rules.groups(guess, secrets).items():
        after = board.with_clue(guess, reply)
        counts |= (
            dict.fromkeys(group, len(after.clues))
            if after.solved
            else play_all(after, group, rng, race)
        )
    return counts


def mean_by_secret(rules, secrets, round_count, rng, race=None):
    rounds = [play_all(Board(rules), secrets, rng, race) for _ in range(round_count)]
    return {secret: fmean(counts[secret] for counts in rounds) for secret in secrets}


def report_times():
    print(
        f"{len(move_times):,} moves; the slowest after the first took {max(move_times[1:]):.2f} s"
    )


def worst_codes(round_count="5"):
    """Shuffling makes all codes of a pattern equally hard, so each pattern's mean is measured."""
    rules = Mastermind()
    rival = Round.against(rules, "RROY", tries=8)
    races = {
        "No race": None,
        "The first of three games": Race(rival, 0.5, MatchScore(games_to_come=2)),
        "The only game": Race(rival, 0.5),
    }
    for name, race in races.items():
        means = mean_by_secret(
            rules, list(rules.lexicon.secrets), int(round_count), Random(1), race
        )
        by_pattern = defaultdict(list)
        for code, mean in means.items():
            by_pattern[tuple(sorted(Counter(code).values(), reverse=True))].append(mean)
        print(f"{name}: mean {fmean(means.values()):.3f}")
        for pattern, pattern_means in by_pattern.items():
            print(f"  colours used {pattern} times: {fmean(pattern_means):.3f}")
    report_times()


def worst_words(round_count="3", language="en"):
    setup = Setup(Game.JOTTO, language=language)
    rules = Library().rules(setup, any_word=True)
    everyday = [word for word in rules.lexicon.secrets if rules.lexicon.is_known(word)]
    rng = Random(1)
    means = mean_by_secret(rules, everyday, int(round_count), rng)
    common = [word for word in Library().rules(setup).lexicon.secrets if word in means]
    print(f"common words {fmean(map(means.get, common)):.3f}, everyday {fmean(means.values()):.3f}")

    suspects = sorted(means, key=means.get, reverse=True)[:SUSPECTS]
    totals = Counter()
    while len(suspects) > FINALISTS:
        totals.update(mean_by_secret(rules, suspects, GAMES_PER_SUSPECT, rng))
        suspects = sorted(suspects, key=totals.get, reverse=True)[: len(suspects) // 2]
    for word in suspects:
        counts = [play_all(Board(rules), [word], rng)[word] for _ in range(GAMES_PER_FINALIST)]
        error = stdev(counts) / sqrt(len(counts))
        print(f"  {word}: {fmean(counts):.2f} ± {error:.2f}, at most {max(counts)}")
    report_times()


def wins_duel(duel, rivals_guesses, rng, *, plays_the_race):
    while not duel.over:
        if duel.rival_to_play:
            duel = duel.play(rivals_guesses[len(duel.rival.guesses)])
        else:
            race = Race.of(duel) if plays_the_race else None
            duel = duel.play(move(duel.player.boards[0], rng, race))
    return duel.player.won


def duels(other_checkout, duel_count="1000"):
    """The other expert never looks at our board, so its games can be played beforehand."""
    setup = Setup(Game.JOTTO)
    common = Library().rules(setup)
    any_word = Library().rules(setup, any_word=True)
    words = common.lexicon.drawable()
    rng = Random(1)
    our_secrets = [choose_secret(any_word, words, rng) for _ in range(int(duel_count))]
    their_secrets = [rng.choice(words) for _ in our_secrets]
    command = [sys.executable, "-c", OTHER_EXPERT]
    options = {"input": json.dumps(our_secrets), "capture_output": True, "text": True}
    their_games = json.loads(
        subprocess.run(command, cwd=other_checkout, check=True, **options).stdout
    )
    print(f"We hid {len(set(our_secrets))} different words")
    print(f"The other expert took {fmean(map(len, their_games)):.2f} guesses to find them")

    for plays_the_race in True, False:
        wins = 0
        for number, rivals_guesses in enumerate(their_games):
            ours = Round.against(any_word, their_secrets[number])
            theirs = Round.against(common, our_secrets[number])
            duel = Duel(ours, theirs, rival_opens=number % 2 == 1)
            wins += wins_duel(duel, rivals_guesses, Random(number), plays_the_race=plays_the_race)
        print(f"{'With' if plays_the_race else 'Without'} the race: {wins} of {duel_count} won")
    report_times()


if __name__ == "__main__":
    jobs = {"codes": worst_codes, "words": worst_words, "duels": duels}
    jobs[sys.argv[1]](*sys.argv[2:])
