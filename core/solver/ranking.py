"""Every guess, with each one-step strategy's score."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from core.advice import Strategy
from core.board import Board
from core.solver.meter import WorkMeter
from core.solver.tables.sampling import likely_sample
from core.solver.tables.strategies import penalty, survey

_MOST_CELLS = 2_000_000_000  # some ten seconds' work


class Ranking(NamedTuple):
    guesses: list[str]
    scores: dict[Strategy, list[float]]
    """For each strategy, in the order of the guesses."""
    candidates: int
    """How many were counted: the likely ones, or a sample of them."""


def rank(
    board: Board,
    by: Strategy = Strategy.ENTROPY,
    progress: Callable[[float], None] | None = None,
    *,
    among: Sequence[str] | None = None,
) -> Ranking:
    """The best first by one strategy, which can't be `search`; ties keep the list's order.

    It scores every guess, unless some are named.
    """
    guesses = list(among or board.rules.lexicon.guesses)
    secrets, most = board.candidates, _MOST_CELLS // len(guesses)
    if board.rules.lexicon.weights or len(secrets) > most:
        secrets = likely_sample(board, most)
    scores = survey(board.rules, secrets, guesses, WorkMeter().tick, progress)
    order = penalty(by, scores[by]).argsort(kind="stable")
    ordered = {
        strategy: scores[strategy][order].round(6).tolist()
        for strategy in Strategy
        if strategy in scores
    }
    return Ranking([guesses[place] for place in order.tolist()], ordered, len(secrets))
