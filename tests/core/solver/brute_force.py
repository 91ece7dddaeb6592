"""Small seeded games, and their true values by trying everything."""

from collections import defaultdict
from dataclasses import replace
from functools import cache
from random import Random
from typing import NamedTuple

from core import Board, Clue, GameError, Jotto, Lexicon, Mastermind, Mode, Wordle
from tests.core.examples import board_after

GAMES = ["normal", "hard", "strict", "jotto", "mastermind"]


class Outcome(NamedTuple):
    """What some play comes to. The better of two is the lesser."""

    risk: float
    expected: float


def seeded_position(game, seed):
    """Return a small board with look-alikes on it, and a number of tries low enough to matter.

    In a game of words, a seed that is a multiple of three gives the secrets unequal weights.
    """
    rng = Random(f"{game} {seed}")
    if game == "traps":
        return _board_with_traps(rng), 4
    if game == "mastermind":
        rules = Mastermind(3, rng.choice([3, 4]))
        guess, secret = rng.sample(list(rules.lexicon.secrets), 2)
        return board_after(rules, secret, guess), rng.choice([2, 2, 2, 3])
    lexicon = _lexicon(rng, look_alikes_first=seed % 2 == 1, weighted=seed % 3 == 0)
    rules = Jotto(lexicon) if game == "jotto" else Wordle(lexicon, Mode(game))
    return Board(rules), rng.choice([2, 2, 3, 4])


def _lexicon(rng, *, look_alikes_first, weighted):
    """Return some two dozen words, of which a few end alike. The first are the secrets."""
    letters = "abcdefgh"[: rng.randint(5, 8)]
    words = {"".join(rng.choices(letters, k=4)) for _ in range(24)}
    words |= {letter + "abc" for letter in rng.sample(letters, rng.randint(0, 5))}
    guesses = rng.sample(sorted(words), len(words))
    if look_alikes_first:
        guesses.sort(key=lambda word: not word.endswith("abc"))
    lexicon = Lexicon.of(guesses[: rng.randint(6, 14)], guesses)
    if not weighted:
        return lexicon
    weights = rng.choices([1, 0.5, 0.1, 0.001], k=len(lexicon.secrets))
    weights.sort(reverse=True)
    return replace(lexicon, weights=dict(zip(lexicon.secrets, weights, strict=True)))


def _board_with_traps(rng):
    """Return a board in hard mode, with two families that may well be too large for four tries."""
    letters = "defghijklm"
    words = [letter + "abc" for letter in rng.sample(letters, rng.randint(5, 9))]
    words += [f"d{letter}bc" for letter in rng.sample(letters, rng.randint(4, 7))]
    probes = ["".join(rng.sample("abcxyz" + letters, 4)) for _ in range(5)]
    probes += ["".join(rng.sample(letters, 2)) + "bc" for _ in range(2)]
    return Board(Wordle(Lexicon.of(words + probes[:2], probes), Mode.HARD))


@cache
def outcomes(game, seed):
    """Return the outcome of each guess in a seeded position, with the best play after it."""
    return try_everything(*seeded_position(game, seed))


def try_everything(board, tries):
    """Return each guess's outcome with the best play after it, given two tries or more."""
    rules = board.rules
    every_guess = frozenset(rules.lexicon.guesses)
    clues_limit_guesses = isinstance(rules, Wordle) and rules.mode is not Mode.NORMAL

    @cache
    def weight_of(secrets):
        return sum(map(rules.lexicon.weight, secrets))

    @cache
    def replies_to(guess):
        return {secret: rules.score(guess, secret) for secret in board.candidates}

    @cache
    def legal_after(legal, guess, reply):
        if not clues_limit_guesses:
            return legal
        return frozenset(word for word in legal if is_legal_after(word, Clue(guess, reply)))

    @cache
    def is_legal_after(word, clue):
        return is_legal(rules, word, [clue])

    def sums_after(guess, secrets, tries, legal):
        """Return the weight that is lost and the weighted guesses, starting with this guess."""
        replies = replies_to(guess)
        groups = defaultdict(list)
        for secret in secrets:
            if secret != guess:
                groups[replies[secret]].append(secret)
        lost = 0
        guesses = weight_of(secrets)
        for reply, group in groups.items():
            if tries == 2 or len(group) == 1:
                later_lost, later_guesses = sums_of_likeliest(tuple(group))
            else:
                still_legal = legal_after(legal, guess, reply)
                later_lost, later_guesses = best_sums(tuple(group), tries - 1, still_legal)
            lost += later_lost
            guesses += later_guesses
        return round(lost, 9), guesses

    @cache
    def sums_of_likeliest(secrets):
        """Return the sums for a last try or a last secret, when the likeliest must be played."""
        weight = weight_of(secrets)
        return weight - max(map(rules.lexicon.weight, secrets)), weight

    @cache
    def best_sums(secrets, tries, legal):
        return min(sums_after(guess, secrets, tries, legal) for guess in legal)

    candidates = tuple(board.candidates)
    whole_weight = weight_of(candidates)
    outcome_by_guess = {}
    for guess in sorted(every_guess):
        lost, guesses = sums_after(guess, candidates, tries, every_guess)
        outcome_by_guess[guess] = Outcome(lost / whole_weight, guesses / whole_weight)
    return outcome_by_guess


def is_legal(rules, guess, clues):
    """Whether the rules accept a guess after these clues."""
    try:
        rules.accept(guess, clues)
    except GameError:
        return False
    return True


def outcome_of(suggestion):
    """Return the outcome that the solver claims for a guess."""
    return Outcome(suggestion.risk, suggestion.expected)
