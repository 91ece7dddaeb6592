"""Measuring how many guesses a strong opponent needs for a secret that a player chose."""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random
from statistics import fmean

from core.advice import Cancelled, Effort
from core.board import Board
from core.coach.own_secret import SecretRating
from core.games.rules import Rules
from core.round import Round
from core.solver.opponents.expert import choose_guess
from core.solver.opponents.hardness import HardnessStore, hardness
from core.solver.solver import Solver

_GAMES_FOR_A_RARE_WORD = 10  # these take about a second
_MOST_CODES = 5_000  # which the solver plays through in about a second


def rate_secret(
    rules: Rules,
    secret: str,
    usual_secrets: Sequence[str],
    cancelled: Callable[[], bool],
    store: HardnessStore | None = None,
) -> SecretRating | None:
    """Return a secret's rating, or None in a game whose codes are too many or all alike."""
    if not rules.has_words:
        return _rate_code(rules, secret, cancelled)
    guess_count_by_word = hardness(rules, store)
    usual_counts = [
        guess_count_by_word[word] for word in usual_secrets if word in guess_count_by_word
    ]
    usual = fmean(usual_counts or guess_count_by_word.values())
    expected = guess_count_by_word.get(secret)
    if expected is None:
        seeds = range(_GAMES_FOR_A_RARE_WORD)
        expected = fmean(
            _experts_guess_count(rules, secret, seed, cancelled, store) for seed in seeds
        )
    return SecretRating(rules, secret, expected, usual)


def _experts_guess_count(
    rules: Rules, secret: str, seed: int, cancelled: Callable[[], bool], store: HardnessStore | None
) -> int:
    """Return the guesses that the expert takes in one game against a secret."""
    rng = Random(seed)
    round = Round.against(rules, secret)
    while not round.over:
        if cancelled():
            raise Cancelled
        round = round.scored(choose_guess(round.boards[0], rng, store=store))
    return len(round.guesses)


def _rate_code(rules: Rules, secret: str, cancelled: Callable[[], bool]) -> SecretRating | None:
    """Rate a code by all those of its pattern, as an opponent may shuffle colours and places."""
    codes = rules.lexicon.secrets
    if len(codes) > _MOST_CODES:
        return None
    alike = [code for code in codes if _pattern(code) == _pattern(secret)]
    if len(alike) == len(codes):
        return None
    solution = Solver(effort=Effort.QUICK, cancelled=cancelled).solve(Board(rules))
    expected = fmean(len(solution.paths[code]) for code in alike)
    return SecretRating(rules, secret, expected, solution.mean)


def _pattern(code: str) -> list[int]:
    """Return how often each of a code's colours occurs, without saying which colour is which."""
    return sorted(Counter(code).values())
