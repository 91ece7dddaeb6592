"""A finished round, guess by guess: what each decision cost, and what each reply saved."""

from collections.abc import Iterator
from dataclasses import replace

from core.board import Board
from core.coach.story import Turn
from core.errors import GameError
from core.games.rules import WordRules, capital
from core.round import Round
from core.solver.coach.coach import Coach
from core.solver.solver import Solver


def review(round: Round, solver: Solver) -> Iterator[Turn]:
    """A guess is judged on the boards as they then stood, so skill can't depend on the secret.

    The solver gives its vocabulary and its way to cancel. If a secret isn't one of the answers,
    any guess is taken to be a possible one, as in `Lexicon.widened`. Raises `GameError` for a
    secret that the rules or the clues forbid.
    """
    round, appraiser = admitting_secrets(round), Coach(solver.vocabulary, solver.cancelled)
    for row in range(len(round.guesses)):
        yield appraiser.review(round, row)


def admitting_secrets(round: Round) -> Round:
    rules = round.rules
    if isinstance(rules, WordRules) and not all(s in rules.lexicon.secrets for s in round.secrets):
        rules = replace(rules, words=rules.words.widened(*map(rules.read, round.secrets)))
        round = replace(round, boards=tuple(Board(rules, board.clues) for board in round.boards))
    for board, secret in zip(round.boards, round.secrets, strict=True):
        if secret not in board.candidates:
            raise GameError(f"{capital(secret)} can't be the secret here")
    return round
