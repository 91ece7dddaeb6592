"""A finished round, guess by guess: how good each one was, and how lucky."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from statistics import fmean
from typing import NamedTuple

from core.advice import Advice, Proved, Suggestion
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
        then = round.rewound(row)
        advice = solver.suggest(then.boards, then.tries_left, including=[guess])
        played, best, score = judged(advice, guess)
        split, landed = _landings(round, row)[0]
        fortune, before, after = outcome(round, row)
        kind = _ProvedTurn if advice.proved else Turn
        won = round.rewound(row + 1).won
        yield kind(played, best, before, after, tuple(split.sizes), landed, won, score, fortune)


def judged(advice: Advice, guess: str) -> tuple[Suggestion, Suggestion, int]:
    """A guess that the advice includes, the best one (itself if none is better), and its skill."""
    played = next(suggestion for suggestion in advice.suggestions if suggestion.guess == guess)
    score = skill(played, best := advice.suggestions[0])
    return played, played if score == TOP and played.risk <= best.risk else best, score


def outcome(round: Round, row: int) -> tuple[int, int, int]:
    """A guess's luck, and the candidates before and after it on the boards that were unsolved."""
    steps = _steps(round, row)
    before, after = (sum(len(pair[side].candidates) for pair in steps) for side in (0, 1))
    return int(fmean(luck(*landing) for landing in _landings(round, row))), before, after


def _steps(round: Round, row: int) -> list[tuple[Board, Board]]:
    """Each unsolved board before and after a guess, the fullest first."""
    pairs = [(board.rewound(row), board.rewound(row + 1)) for board in round.boards]
    return sorted((p for p in pairs if not p[0].solved), key=lambda pair: -len(pair[0].candidates))


def _landings(round: Round, row: int) -> list[tuple[Split, int]]:
    return [_landing(*pair) for pair in _steps(round, row)]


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
    """Top for the best guess. Nothing for wasting a turn, or a quarter of the chance to win."""
    thrift = 1 - (played.expected - best.expected)
    needless = max(played.risk - best.risk, 0) / (1 - best.risk) if best.risk < 1 else 0
    # By its square root, since even a small chance of losing matters more than a part of a guess.
    return int(TOP * min(max(thrift, 0), 1) * max(1 - 2 * needless**0.5, 0) + 0.5)


def luck(split: Split, landed: int) -> int:
    """The chance of a worse reply than this, and half the chance of one just as good."""
    left = [0 if group == split.won else size for group, size in enumerate(split.sizes)]
    chances = list(zip(left, split.chances, strict=True))
    worse = sum(chance for size, chance in chances if size > left[landed])
    alike = sum(chance for size, chance in chances if size == left[landed])
    return min(int(100 * (worse + alike / 2) + 1e-6), TOP)


@lru_cache(maxsize=8)
def _landing(before: Board, after: Board) -> tuple[Split, int]:
    guess, reply = after.clues[-1]
    split = Splitter(before)(guess)
    replies = [before.rules.score(guess, member) for member in split.members]
    # Only a sample can have missed the secret's group, which must then be one of the smallest.
    return split, replies.index(reply) if reply in replies else len(replies) - 1
