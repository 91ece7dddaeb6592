"""Small seeded rounds on several boards, and their true values by trying everything."""

from dataclasses import replace
from functools import cache
from itertools import product
from math import prod
from random import Random

from core import Lexicon, Round, Wordle
from tests.core.solver.brute_force import Outcome


def small_rules(rng, *, weighted):
    """Return a Wordle of some two dozen words, of which a few end alike."""
    letters = "abcdefghij"[: rng.randint(6, 10)]
    words = {"".join(rng.choices(letters, k=4)) for _ in range(18)}
    words |= {letter + "abc" for letter in rng.sample(letters, rng.randint(2, 6))}
    guesses = rng.sample(sorted(words), len(words))
    lexicon = Lexicon.of(guesses[:16], guesses)
    if weighted:
        weights = sorted(rng.choices([1, 1, 0.5, 0.1], k=16), reverse=True)
        lexicon = replace(lexicon, weights=dict(zip(lexicon.secrets, weights, strict=True)))
    return Wordle(lexicon)


def seeded_round(seed):
    """Return an unfinished round on two to four boards, with few enough tries to matter.

    An odd seed gives the secrets unequal weights.
    """
    rng = Random(seed)
    rules = small_rules(rng, weighted=seed % 2 == 1)
    while True:
        secrets = rng.sample(rules.lexicon.secrets, rng.choice([2, 2, 3, 4]))
        round = Round.against(rules, *secrets)
        for guess in rng.sample(rules.lexicon.guesses, rng.choice([0, 1, 1, 1])):
            round = round.scored(guess)
        deal_count = prod(len(board.candidates) for board in round.unsolved)
        if len(round.unsolved) > 1 and 3 < deal_count < 300:
            spare_tries = rng.choice([-1, 0, 1, 1, 1, 2, 2, 5])
            return replace(round, tries=len(round.guesses) + len(round.unsolved) + spare_tries)


def true_outcomes(round, loss_price):
    """Return the outcome of every guess in a round, if play then aims at the least cost."""
    rules = round.rules
    weight = rules.lexicon.total_weight

    def cost(outcome):
        return outcome.expected + loss_price * outcome.risk

    @cache
    def split(words, guess):
        """Return what a guess may leave of one board, each with its chance. A win leaves ()."""
        parts = sorted(map(tuple, rules.groups(guess, words).values()))
        chances = [weight(part) / weight(words) for part in parts]
        left = [() if part == (guess,) else part for part in parts]
        return tuple(zip(left, chances, strict=True))

    def splits(boards, guess):
        return tuple(split(words, guess) for words in boards)

    @cache
    def different_moves(boards):
        """Return the positions that each guess may lead to, once for guesses that split alike."""
        different_splits = dict.fromkeys(splits(boards, guess) for guess in rules.lexicon.guesses)
        return [positions_after(board_splits) for board_splits in different_splits]

    @cache
    def positions_after(board_splits):
        """Return each way that the unsolved boards may then stand, with its chance."""
        positions = []
        for outcome in product(*board_splits):
            parts, chances = zip(*outcome, strict=True)
            unsolved = tuple(sorted(filter(None, parts)))
            positions.append((unsolved, prod(chances)))
        return positions

    @cache
    def best(boards, tries):
        if not boards:
            return Outcome(risk=0, expected=0)
        if tries == 0:
            return Outcome(risk=1, expected=0)
        return min((after(move, tries) for move in different_moves(boards)), key=cost)

    def after(positions, tries):
        risk = 0
        expected = 1
        for unsolved, chance in positions:
            later = best(unsolved, tries - 1)
            risk += chance * later.risk
            expected += chance * later.expected
        return Outcome(risk, expected)

    start = tuple(tuple(board.candidates) for board in round.unsolved)
    return {
        guess: after(positions_after(splits(start, guess)), round.tries_left)
        for guess in rules.lexicon.guesses
    }
