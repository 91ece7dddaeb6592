"""A drill is a training puzzle: a position and a task, to which the coach has its own answer."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple, Protocol

from core.advice import Advice, Suggestion
from core.board import Board
from core.coach.lessons import Judgement

CHANCE_TO_RECALL = 0.75
"""To solve a drill that asks for words, the words named must have this total probability."""


class Task(StrEnum):
    """What a drill asks of the player."""

    RECALL = "recall"
    """Name the likely words that are left."""
    MIDDLE = "middle"
    """Make a good guess in the middle of a round, without seeing the list of candidates."""
    FINISH = "finish"
    """Play the round to its end, always getting the least helpful reply."""
    TRAP = "trap"
    """Make a good guess, where the obvious one could lose."""
    SPLIT = "split"
    """Make a good guess, with the list of candidates in view."""
    ONLY = "only"
    """Name the one likely word."""


class GuessJudge(Protocol):
    """The part of the solver's coach that drills use. Importing the coach would load numpy."""

    def best(self, boards: Sequence[Board], tries: int | None) -> Advice: ...
    def judge(self, boards: Sequence[Board], tries: int | None, guess: str) -> Judgement: ...


class Drill(NamedTuple):
    """A position, and what the player is to do in it."""

    task: Task
    board: Board
    tries: int | None
    """The tries that are left."""
    rating: int = 0


class AnswerStep(NamedTuple):
    """One guess in the coach's own answer to a drill."""

    guess: str
    after: Board


def best_guess(coach: GuessJudge, board: Board, tries: int | None) -> Suggestion:
    """Return the coach's best guess for one board, with this many tries left."""
    return coach.best([board], tries).suggestions[0]


class _Difficulty(NamedTuple):
    """A sort key for how hard a position is. The fields are compared in order."""

    unsolved: bool
    risk: float = 0
    expected_guesses: float = 0
    words_left: int = 0


def hardest_reply(coach: GuessJudge, board: Board, tries: int | None, guess: str) -> Board:
    """Return the board after the least helpful reply that a guess could get.

    That is the reply after which the best play has the highest risk of losing, then the most
    expected guesses, then the most candidates. `tries` is the number left, including this guess.
    """

    def difficulty(after: Board) -> _Difficulty:
        was_last_try = tries == 1  # the guess used the one try that was left
        if after.solved or was_last_try:  # the round is over, so there is no best play to rate
            return _Difficulty(unsolved=not after.solved)
        best = best_guess(coach, after, _one_fewer(tries))
        return _Difficulty(
            unsolved=True,
            risk=best.risk,
            expected_guesses=best.expected,
            words_left=len(after.likely),
        )

    replies = board.rules.groups(guess, board.likely)
    return max((board.with_clue(guess, reply) for reply in replies), key=difficulty)


def best_line(coach: GuessJudge, board: Board, tries: int | None) -> Iterator[AnswerStep]:
    """Yield the coach's guesses from a position, each answered by its least helpful reply.

    This goes on until the board is solved or the tries run out. None means unlimited tries.
    """
    while not board.solved and tries != 0:
        guess = best_guess(coach, board, tries).guess
        board = hardest_reply(coach, board, tries, guess)
        tries = _one_fewer(tries)
        yield AnswerStep(guess, board)


def _one_fewer(tries: int | None) -> int | None:
    """Return the tries that are left after a guess. None, for no limit, stays None."""
    return tries - 1 if tries else tries
