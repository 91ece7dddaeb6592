"""Slow work: a generator that can be cancelled. Only a front end knows about threads."""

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
"""Whether the answer is no longer wanted. Work asks often, and then raises `Cancelled`."""
Work = Callable[[Stop], Iterable[T]]

_MEMORY = 48 << 20  # room for the usual games in full, while keeping the larger ones quick


@dataclass(frozen=True)
class HistoryWork(Generic[T]):
    """Work that only reads or writes the history, and so needs no share of a server's solver."""

    work: Work[T]

    def __call__(self, stop: Stop) -> Iterable[T]:
        return self.work(stop)


def never() -> bool:
    return False


def solver(
    stop: Stop,
    vocabulary: Vocabulary,
    strategy: Strategy = Strategy.SEARCH,
    effort: Effort = Effort.QUICK,
) -> "Solver":
    from core.solver import Solver  # numpy would make the first frame half as slow again

    return Solver(strategy, effort, _MEMORY, stop, vocabulary)


def appraiser(stop: Stop, vocabulary: Vocabulary) -> "Coach":
    from core.solver.coach.coach import Coach

    return Coach(vocabulary, stop, opener_cache())


def computers_move(board: Board, level: Opponent, rng: Random) -> tuple[str, str]:
    """An opponent's guess, and what it says of it."""
    from core.solver import opponent_move

    move = opponent_move(board, level, rng)
    return move.guess, move.remark


class Situation(NamedTuple):
    """All that the coach is shown, which doesn't include a secret."""

    boards: tuple[Board, ...]
    tries: int | None
    vocabulary: Vocabulary
    strategy: Strategy = Strategy.SEARCH

    @property
    def nearest(self) -> Board:
        """The unsolved board with the fewest likely candidates."""
        unsolved = (board for board in self.boards if not board.solved)
        return min(unsolved, key=lambda board: len(board.likely))

    def about(self, board: Board, text: str) -> str:
        return f"Board {self.boards.index(board) + 1}: {text}" if len(self.boards) > 1 else text

    def about_nearest(self, text: str) -> str:
        return self.about(self.nearest, text)

    def best(self, stop: Stop) -> Suggestion:
        return appraiser(stop, self.vocabulary).best(self.boards, self.tries).suggestions[0]

    def advice(self, stop: Stop) -> Iterator[Advice]:
        """Better and better."""
        adviser = (
            appraiser(stop, self.vocabulary)
            if self.strategy is Strategy.SEARCH
            else solver(stop, self.vocabulary, self.strategy, Effort.NORMAL)
        )
        yield from _news(adviser.advise(self.boards, self.tries))

    def ranking(self, stop: Stop) -> Iterator[Advice]:
        """Of one board's guesses by their whole games, which is far slower than advice."""
        searcher = solver(stop, self.vocabulary, effort=Effort.NORMAL)
        yield from _news(searcher.advise_by_games(self.boards[0], self.tries))


def _news(reports: Iterable[Advice]) -> Iterator[Advice]:
    """Without those that would look the same to a player."""
    shown = None
    for advice in reports:
        news = advice.suggestions, int(10 * advice.progress), advice.proved
        if news != shown:
            shown = news
            yield advice
