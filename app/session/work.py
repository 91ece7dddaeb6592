"""Slow work, written as generators that can be cancelled, and the solver's part in it.

The solver is imported only when it is needed, since numpy would make the first frame half as
slow again.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from app.storage.openers import opener_cache
from core import Advice, Board, Effort, Opponent, Strategy, Suggestion, Vocabulary

if TYPE_CHECKING:
    from core.solver import Solver
    from core.solver.coach.coach import Coach

T = TypeVar("T")

Stop = Callable[[], bool]
"""Says whether the answer is no longer wanted. Work asks often, and then raises `Cancelled`."""
Work = Callable[[Stop], Iterable[T]]
"""A slow job that yields its results as it goes. A front end chooses the thread that runs it."""

# This has room for the usual games in full, while keeping the larger ones quick.
_SOLVER_MEMORY_BYTES = 48 * 1024 * 1024
_PROGRESS_STEPS = 10  # a search's progress is passed on in tenths


@dataclass(frozen=True)
class HistoryWork(Generic[T]):
    """Work that only reads or writes the history, and so needs no share of a server's solver."""

    work: Work[T]

    def __call__(self, stop: Stop) -> Iterable[T]:
        return self.work(stop)


def never() -> bool:
    """Return False. This is the `Stop` for work that must run to its end."""
    return False


def new_solver(
    stop: Stop,
    vocabulary: Vocabulary,
    strategy: Strategy = Strategy.SEARCH,
    effort: Effort = Effort.QUICK,
) -> "Solver":
    """Return a new solver, which gives up when `stop` says so."""
    from core.solver import Solver

    return Solver(strategy, effort, _SOLVER_MEMORY_BYTES, stop, vocabulary)


def new_coach(stop: Stop, vocabulary: Vocabulary) -> "Coach":
    """Return a new coach, which gives up when `stop` says so."""
    from core.solver.coach.coach import Coach

    return Coach(vocabulary, stop, opener_cache())


class ComputerMove(NamedTuple):
    """A guess by the computer as an opponent, and what it says of it."""

    guess: str
    remark: str


def computers_move(board: Board, level: Opponent, rng: Random) -> ComputerMove:
    """Return the move that an opponent of this level makes on its board."""
    from core.solver import opponent_move

    move = opponent_move(board, level, rng)
    return ComputerMove(move.guess, move.remark)


class Situation(NamedTuple):
    """All that the coach is shown of a round. It doesn't include a secret."""

    boards: tuple[Board, ...]
    tries: int | None
    """The tries that are left. None is no limit."""
    vocabulary: Vocabulary
    strategy: Strategy = Strategy.SEARCH

    @property
    def unsolved(self) -> list[Board]:
        return [board for board in self.boards if not board.solved]

    @property
    def nearest(self) -> Board:
        """The board that is nearest to being solved: the one with the fewest likely candidates."""
        return min(self.unsolved, key=lambda board: len(board.likely))

    def about(self, board: Board, text: str) -> str:
        """Return a text about a board, with the board's number in front if there are several."""
        if len(self.boards) == 1:
            return text
        return f"Board {self.boards.index(board) + 1}: {text}"

    def best(self, stop: Stop) -> Suggestion:
        """Return the coach's best guess."""
        advice = new_coach(stop, self.vocabulary).best(self.boards, self.tries)
        return advice.suggestions[0]

    def advice(self, stop: Stop) -> Iterator[Advice]:
        """Yield the best guesses by the situation's strategy, again each time that they improve."""
        advice_source: Coach | Solver
        if self.strategy is Strategy.SEARCH:
            advice_source = new_coach(stop, self.vocabulary)
        else:
            advice_source = new_solver(stop, self.vocabulary, self.strategy, Effort.NORMAL)
        yield from _visible_changes(advice_source.advise(self.boards, self.tries))

    def ranking(self, stop: Stop) -> Iterator[Advice]:
        """Yield the first board's guesses ranked by whole games. It is far slower than advice."""
        searcher = new_solver(stop, self.vocabulary, effort=Effort.NORMAL)
        yield from _visible_changes(searcher.advise_by_games(self.boards[0], self.tries))


def _visible_changes(updates: Iterable[Advice]) -> Iterator[Advice]:
    """Yield each piece of advice that would look different to a player from the one before."""
    last_appearance = None
    for advice in updates:
        progress_step = int(_PROGRESS_STEPS * advice.progress)
        appearance = (advice.suggestions, progress_step, advice.proved)
        if appearance != last_appearance:
            last_appearance = appearance
            yield advice
