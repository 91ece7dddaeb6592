"""The coach's review of a finished round, for programs that use `core` as a library.

Such a program may choose a secret that isn't on the list of answers. The list is then widened
before the review, because the coach needs the secret to be a candidate.
"""

from collections.abc import Iterator
from dataclasses import replace

from core.board import Board
from core.coach.story import Turn
from core.errors import GameError
from core.games.rules import WordRules
from core.round import Round
from core.solver.coach.coach import Coach
from core.solver.solver import Solver
from core.words.letters import capital


def review(round: Round, solver: Solver) -> Iterator[Turn]:
    """Yield a review of each turn of a round: the skill of its guess, and the luck of its reply.

    A guess is judged on the boards as they stood before it, so its rating can't depend on the
    secret. Only the `vocabulary` and the `cancelled` function of `solver` are used. If a secret
    isn't on the list of answers, every valid guess is treated as a possible secret, as in
    `Lexicon.widened`.

    Raises `GameError` for a secret that the rules or the clues forbid.
    """
    round = _widened_to_its_secrets(round)
    for board, secret in zip(round.boards, round.secrets, strict=True):
        if secret not in board.candidates:
            raise GameError(f"{capital(secret)} can't be the secret here")
    yield from Coach(solver.vocabulary, solver.cancelled).review(round)


def _widened_to_its_secrets(round: Round) -> Round:
    """Return the same round, on a wider word list if a secret isn't one of the answers."""
    rules = round.rules
    if not isinstance(rules, WordRules):  # a game of codes has no word list
        return round
    if all(secret in rules.lexicon.secrets for secret in round.secrets):
        return round
    secrets = [rules.read(secret) for secret in round.secrets]
    # `words` is the list that the rules were given, from which they derive their `lexicon`.
    wider_rules = replace(rules, words=rules.words.widened(*secrets))
    boards = tuple(Board(wider_rules, board.clues) for board in round.boards)
    return replace(round, boards=boards)
