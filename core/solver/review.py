"""A finished round, guess by guess: how good each one was, and how lucky."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from core.advice import Proved, Suggestion
from core.board import Board
from core.errors import GameError
from core.round import Round
from core.rules import WordRules, capital
from core.solver.solver import Solver
from core.solver.split import Split, Splitter

TOP = 99


class Turn(NamedTuple):
    played: Suggestion
    best: Suggestion
    before: int
    after: int
    """Candidates, added up over the boards that were unsolved."""
    groups: tuple[int, ...]
    """The sizes into which the guess split the candidates of its fullest board, largest first."""
    landed: int
    """Which of those groups had the secret."""
    won: bool
    """Whether it ended the round with a win."""
    skill: int
    luck: int

    @property
    def proved(self) -> bool:
        """Whether it is certain that no guess of the solver's vocabulary beats `best`."""
        return isinstance(self, Proved)


class _ProvedTurn(Turn, Proved):
    __slots__ = ()


def review(round: Round, solver: Solver) -> Iterator[Turn]:
    """A guess is judged on the boards as they then stood, so skill can't depend on the secret.

    If a secret isn't one of the answers, any guess is taken to be a possible one, as in
    `Lexicon.widened`. Raises `GameError` for a secret that the rules or the clues forbid.
    """
    round = _admitting_secrets(round)
    for row, guess in enumerate(round.guesses):
        then, now = round.rewound(row), round.rewound(row + 1)
        advice = solver.suggest(then.boards, then.tries_left, including=[guess])
        suggestions = advice.suggestions
        played = next(suggestion for suggestion in suggestions if suggestion.guess == guess)
        score = skill(played, suggestions[0])
        pairs = [pair for pair in zip(then.boards, now.boards, strict=True) if not pair[0].solved]
        pairs.sort(key=lambda pair: -len(pair[0].candidates))
        outcomes = [_outcome(*pair) for pair in pairs]
        yield (_ProvedTurn if advice.proved else Turn)(
            played,
            best=played if score == TOP else suggestions[0],
            before=sum(len(before.candidates) for before, _ in pairs),
            after=sum(len(after.candidates) for _, after in pairs),
            groups=tuple(outcomes[0][0].sizes),
            landed=outcomes[0][1],
            won=now.won,
            skill=score,
            luck=int(fmean(luck(*outcome) for outcome in outcomes)),
        )


def _admitting_secrets(round: Round) -> Round:
    rules = round.rules
    if isinstance(rules, WordRules) and not set(round.secrets) <= set(rules.lexicon.secrets):
        rules = replace(rules, words=rules.words.widened(*map(rules.read, round.secrets)))
        round = replace(round, boards=tuple(Board(rules, board.clues) for board in round.boards))
    for board, secret in zip(round.boards, round.secrets, strict=True):
        if secret not in board.candidates:
            raise GameError(f"{capital(secret)} can't be the secret here")
    return round


def skill(played: Suggestion, best: Suggestion) -> int:
    """Top for the best guess, and nothing for one that wastes a turn or every chance to win."""
    thrift = 1 - (played.expected - best.expected)
    safety = (1 - played.risk) / (1 - best.risk) if best.risk < 1 else 1
    return int(TOP * min(max(thrift, 0), 1) * min(safety, 1) + 0.5)


def luck(split: Split, landed: int) -> int:
    """The chance of a worse reply than this, and half the chance of one just as good."""
    left = [0 if group == split.won else size for group, size in enumerate(split.sizes)]
    chances = list(zip(left, split.chances, strict=True))
    worse = sum(chance for size, chance in chances if size > left[landed])
    alike = sum(chance for size, chance in chances if size == left[landed])
    return min(int(100 * (worse + alike / 2) + 1e-6), TOP)


def _outcome(before: Board, after: Board) -> tuple[Split, int]:
    guess, reply = after.clues[-1]
    split = Splitter(before)(guess)
    replies = [before.rules.score(guess, member) for member in split.members]
    # Only a sample can have missed the secret's group, which must then be one of the smallest.
    return split, replies.index(reply) if reply in replies else len(replies) - 1
