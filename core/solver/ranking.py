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

_MOST_CELLS = 2_000_000_000  # pairs of a guess and a secret, which take some ten seconds to score
_SCORE_DIGITS = 6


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
    """Score guesses by every one-step strategy, and return them sorted by the strategy `by`.

    All the game's guesses are ranked, unless `among` lists some. Ties keep the order of the list.
    `by` can't be `search`. `progress` is called with the fraction of the work that is done.
    """
    guesses = list(among or board.rules.lexicon.guesses)
    secrets = board.candidates
    most_secrets = _MOST_CELLS // len(guesses)
    # Scoring treats all secrets as equally likely, so the unlikely ones of a weighted list are left
    # out. A list that would take too long is cut to a sample.
    if board.rules.lexicon.weights or len(secrets) > most_secrets:
        secrets = likely_sample(board, most_secrets)

    scores = score_guesses(board.rules, secrets, guesses, WorkMeter().tick, progress)
    order = penalty(by, scores[by]).argsort(kind="stable")
    ordered_guesses = [guesses[index] for index in order.tolist()]
    ordered_scores = {
        strategy: scores[strategy][order].round(_SCORE_DIGITS).tolist()
        for strategy in Strategy
        if strategy in scores
    }
    return Ranking(ordered_guesses, ordered_scores, len(secrets))
