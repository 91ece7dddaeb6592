"""Small seeded games, and their true values by trying everything."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from functools import cache
from random import Random

from core import Board, Clue, GameError, Jotto, Lexicon, Mastermind, Mode, Wordle
from tests.core.examples import board_after

GAMES = ["normal", "hard", "strict", "jotto", "mastermind"]


def position(game, seed):
    """A small board with look-alikes on it, and few enough tries to matter."""
    rng = Random(f"{game} {seed}")
    if game == "mastermind":
        rules = Mastermind(3, rng.choice([3, 4]))
        guess, secret = rng.sample(list(rules.lexicon.secrets), 2)
        return board_after(rules, secret, guess), rng.choice([2, 2, 2, 3])
    if game == "traps":
        return traps(rng), 4
    letters = "abcdefgh"[: rng.randint(5, 8)]
    words = {"".join(rng.choices(letters, k=4)) for _ in range(24)}
    words |= {letter + "abc" for letter in rng.sample(letters, rng.randint(0, 5))}
    guesses = rng.sample(sorted(words), len(words))
    if seed % 2:  # all the look-alikes are secrets
        guesses.sort(key=lambda word: not word.endswith("abc"))
    lexicon = Lexicon.of(guesses[: rng.randint(6, 14)], guesses)
    if seed % 3 == 0:
        weights = sorted(rng.choices([1, 0.5, 0.1, 0.001], k=len(lexicon.secrets)), reverse=True)
        lexicon = replace(lexicon, weights=dict(zip(lexicon.secrets, weights, strict=True)))
    rules = Jotto(lexicon) if game == "jotto" else Wordle(lexicon, Mode(game))
    return Board(rules), rng.choice([2, 2, 3, 4])


def traps(rng):
    """Hard mode, with two families that may well be too large for four tries."""
    letters = "defghijklm"
    words = [letter + "abc" for letter in rng.sample(letters, rng.randint(5, 9))]
    words += [f"d{letter}bc" for letter in rng.sample(letters, rng.randint(4, 7))]
    probes = ["".join(rng.sample("abcxyz" + letters, 4)) for _ in range(5)]
    probes += ["".join(rng.sample(letters, 2)) + "bc" for _ in range(2)]
    return Board(Wordle(Lexicon.of(words + probes[:2], probes), Mode.HARD))


@cache
def outcomes(game, seed):
    """For each guess, with the best play after it: the risk, and the guesses to expect."""
    board, tries = position(game, seed)
    rules, weight, score = board.rules, board.rules.lexicon.weight, cache(board.rules.score)

    @cache
    def allows(clue):
        legal = set()
        for guess in rules.lexicon.guesses:
            with suppress(GameError):
                legal.add(rules.accept(guess, [clue]))
        return legal

    def options(secrets, tries, legal):
        for guess in legal:
            groups = defaultdict(list)
            for secret in secrets:
                if secret != guess:
                    groups[score(guess, secret)].append(secret)
            rest = [
                least(tuple(group), tries - 1, legal & allows(Clue(guess, reply)))
                for reply, group in groups.items()
            ]
            guesses = sum(map(weight, secrets)) + sum(each[1] for each in rest)
            yield guess, (round(sum(each[0] for each in rest), 9), guesses)

    @cache
    def least(secrets, tries, legal):
        if not tries or len(secrets) == 1:
            return (0, weight(secrets[0])) if tries else (sum(map(weight, secrets)), 0)
        return min(outcome for _, outcome in options(secrets, tries, legal))

    whole = sum(map(weight, board.candidates))
    found = options(tuple(board.candidates), tries, frozenset(rules.lexicon.guesses))
    return {guess: (lost / whole, guesses / whole) for guess, (lost, guesses) in found}
