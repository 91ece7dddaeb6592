"""A drill is a training puzzle: a position and a task, to which the coach has its own answer."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from math import prod
from typing import NamedTuple, Protocol

from core.advice import Advice, Suggestion
from core.board import Board, unsolved_among
from core.coach.lessons import Judgement
from core.games.rules import Rules

CHANCE_TO_RECALL = 0.75
"""To solve a drill that asks for words, the words named must have this total probability."""

_MOST_COMBINATIONS = 400
"""Several boards are searched in a moment if their candidates have no more combinations."""

Boards = tuple[Board, ...]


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
    boards: Boards
    """All the boards of the round, solved or not. Only `Task.MIDDLE` is set on more than one."""
    tries: int | None
    """The tries that are left."""
    rating: int = 0
    answer: str = ""
    """A guess that the player has been taught here. It takes the place of the coach's own."""

    @property
    def rules(self) -> Rules:
        return self.boards[0].rules

    def is_solved_by(self, judgement: Judgement) -> bool:
        """Whether a judged guess is a right answer. In a trap, one that could lose never is."""
        if judgement.played.guess == self.answer:
            return True
        if self.task is Task.TRAP and judgement.played.risk > 0:
            return False
        return not judgement.is_mistake


class AnswerStep(NamedTuple):
    """One guess in the line of play that answers a drill."""

    guess: str
    before: Boards
    after: Boards


def rows_played(boards: Sequence[Board]) -> int:
    """Return the number of guesses so far. A solved board has none of the later ones."""
    return max(len(board.clues) for board in boards)


def _combinations(boards: Sequence[Board]) -> int:
    """Return the number of ways to choose a likely word for each unsolved board."""
    return prod(len(board.likely) for board in unsolved_among(boards))


def best_guess(coach: GuessJudge, boards: Sequence[Board], tries: int | None) -> Suggestion:
    """Return the coach's best guess for the boards, with this many tries left."""
    return coach.best(boards, tries).suggestions[0]


class _Difficulty(NamedTuple):
    """A sort key for how hard a position is. The fields are compared in order."""

    unsolved: bool
    risk: float = 0
    expected_guesses: float = 0
    words_left: int = 0


def hardest_replies(coach: GuessJudge, boards: Boards, tries: int | None, guess: str) -> Boards:
    """Return the boards after each has given a guess its least helpful reply.

    That is the reply after which the best play has the highest risk of losing, then the most
    expected guesses, then the most candidates. On several boards only the candidates count, since
    the replies have too many combinations to search each. `tries` includes this guess.
    """

    def difficulty(after: Board) -> _Difficulty:
        was_last_try = tries == 1  # the guess used the one try that was left
        if after.solved or was_last_try:  # there is no best play to rate
            return _Difficulty(unsolved=not after.solved)
        if len(boards) > 1:
            return _Difficulty(unsolved=True, words_left=len(after.likely))
        best = best_guess(coach, [after], _one_fewer(tries))
        return _Difficulty(
            unsolved=True,
            risk=best.risk,
            expected_guesses=best.expected,
            words_left=len(after.likely),
        )

    def after_hardest_reply(board: Board) -> Board:
        if board.solved:
            return board
        replies = board.rules.groups(guess, board.likely)
        return max((board.with_clue(guess, reply) for reply in replies), key=difficulty)

    return tuple(map(after_hardest_reply, boards))


def best_line(
    coach: GuessJudge, boards: Boards, tries: int | None, first_guesses: Iterable[str] = ()
) -> Iterator[AnswerStep]:
    """Yield `first_guesses` and then the coach's, each answered by its least helpful replies.

    This goes on until the boards are solved or the tries run out. None means unlimited tries. It
    stops early where several boards would keep the player waiting for the next guess.
    """
    given = iter(first_guesses)
    while unsolved_among(boards) and tries != 0:
        guess = next(given, None) or best_guess(coach, boards, tries).guess
        after = hardest_replies(coach, boards, tries, guess)
        yield AnswerStep(guess, before=boards, after=after)
        boards = after
        tries = _one_fewer(tries)
        if len(unsolved_among(boards)) > 1 and _combinations(boards) > _MOST_COMBINATIONS:
            return


def _one_fewer(tries: int | None) -> int | None:
    """Return the tries that are left after a guess. None, for no limit, stays None."""
    return tries - 1 if tries else tries
