"""A finished round, guess by guess: what each decision cost, and what each reply saved."""

from collections.abc import Iterator
from dataclasses import replace

from core.board import Board
from core.coach.families import trapping
from core.coach.story import Trapped, Turn
from core.errors import GameError
from core.games.rules import WordRules, capital
from core.round import Round
from core.solver.appraiser import Appraiser
from core.solver.solver import Solver

_IN_A_TRAP = 0.1  # the risk of losing, even with the best play


def review(round: Round, solver: Solver) -> Iterator[Turn]:
    """A guess is judged on the boards as they then stood, so skill can't depend on the secret.

    The solver gives its vocabulary and its way to cancel. If a secret isn't one of the answers,
    any guess is taken to be a possible one, as in `Lexicon.widened`. Raises `GameError` for a
    secret that the rules or the clues forbid.
    """
    round, appraiser = admitting_secrets(round), Appraiser(solver.vocabulary, solver.cancelled)
    for row in range(len(round.guesses)):
        yield review_turn(round, row, appraiser)


def review_turn(round: Round, row: int, appraiser: Appraiser) -> Turn:
    then, now = round.rewound(row), round.rewound(row + 1)
    judgement = appraiser.judge(then.boards, then.tries_left, round.guesses[row])
    saved = judgement.standard.expected + judgement.cost - 1 - appraiser.worth(now)
    trapped = None
    if len(now.boards) == 1 and not now.over and (family := trapping(*now.boards, now.tries_left)):
        risk = appraiser.best(now.boards, now.tries_left).suggestions[0].risk
        if risk >= _IN_A_TRAP:
            trapped = Trapped(family, appraiser.way_round(judgement, family))
    return Turn(judgement, now.boards, saved, trapped)


def admitting_secrets(round: Round) -> Round:
    rules = round.rules
    if isinstance(rules, WordRules) and not all(s in rules.lexicon.secrets for s in round.secrets):
        rules = replace(rules, words=rules.words.widened(*map(rules.read, round.secrets)))
        round = replace(round, boards=tuple(Board(rules, board.clues) for board in round.boards))
    for board, secret in zip(round.boards, round.secrets, strict=True):
        if secret not in board.candidates:
            raise GameError(f"{capital(secret)} can't be the secret here")
    return round
