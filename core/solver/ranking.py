"""Every guess, with each one-step strategy's score.

This is the table that the `rank` command prints. Nothing is played out, so even a whole
dictionary is ranked in a moment.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from core.advice import Strategy
from core.board import Board
from core.solver.meter import WorkMeter
from core.solver.tables.sampling import likely_sample
from core.solver.tables.strategies import penalty, score_guesses

_MOST_CELLS = 2_000_000_000  # some ten seconds' work


class Ranking(NamedTuple):
    """Some guesses, the best first, and their scores."""

    guesses: list[str]
    scores: dict[Strategy, list[float]]
    """Each strategy's scores, in the order of the guesses."""
    candidates: int
    """How many candidates were counted: the likely ones, or a sample of them."""


def rank(
    board: Board,
    by: Strategy = Strategy.ENTROPY,
    progress: Callable[[float], None] | None = None,
    *,
    among: Sequence[str] | None = None,
) -> Ranking:
    """Score every guess, or those `among` a list, and sort them by one strategy.

    The strategy can't be `search`. Ties keep the list's order.
    """
    guesses = list(among or board.rules.lexicon.guesses)
    secrets = board.candidates
    most_secrets = _MOST_CELLS // len(guesses)
    if board.rules.lexicon.weights or len(secrets) > most_secrets:
        secrets = likely_sample(board, most_secrets)

    scores = score_guesses(board.rules, secrets, guesses, WorkMeter().tick, progress)
    order = penalty(by, scores[by]).argsort(kind="stable")
    ordered_guesses = [guesses[place] for place in order.tolist()]
    ordered_scores = {
        strategy: scores[strategy][order].round(6).tolist()
        for strategy in Strategy
        if strategy in scores
    }
    return Ranking(ordered_guesses, ordered_scores, len(secrets))
