"""Slow work, written as generators that can be cancelled, and the solver's part in it.

The solver is imported only when it is needed, since importing numpy would make the program take
about 50% longer to start.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from app.storage.hardness import hardness_cache
from app.storage.openers import opener_cache
from core import Advice, Board, Effort, Opponent, Rules, Setup, Strategy, Suggestion, Vocabulary
from core.board import unsolved_among
from core.coach.crowd import CrowdScores
from core.coach.own_secret import SecretRating
from core.games.race import Race

if TYPE_CHECKING:
    from core.solver import Solver
    from core.solver.coach.coach import Coach

T = TypeVar("T")

Stop = Callable[[], bool]
"""A function that returns True to cancel. Slow work polls it, and then raises `Cancelled`."""
Work = Callable[[Stop], Iterable[T]]
"""A slow job that yields its results as it goes. A front end chooses the thread that runs it."""

# This has room for the usual games in full, while keeping the larger ones quick.
_SOLVER_MEMORY_BYTES = 48 * 1024 * 1024
_PROGRESS_STEPS = 10  # a search's progress is passed on in tenths


@dataclass(frozen=True)
class HistoryWork(Generic[T]):
    """A wrapper that marks a slow job as one that only reads or writes the history.

    A server rations the use of its solver, and this tells it that the job needn't be rationed.
    """

    work: Work[T]

    def __call__(self, stop: Stop) -> Iterable[T]:
        return self.work(stop)


def never() -> bool:
    """Return False. Pass this as the `stop` function of work that must never be cancelled."""
    return False


def new_solver(
    stop: Stop,
    vocabulary: Vocabulary,
    strategy: Strategy = Strategy.SEARCH,
    effort: Effort = Effort.QUICK,
) -> "Solver":
    """Return a new solver, which raises `Cancelled` once `stop()` returns True."""
    from core.solver import Solver  # imported late, as numpy is slow to load

    return Solver(strategy, effort, _SOLVER_MEMORY_BYTES, stop, vocabulary)


def new_coach(stop: Stop, vocabulary: Vocabulary) -> "Coach":
    """Return a new coach, which suggests and judges guesses until `stop()` returns True."""
    from core.solver.coach.coach import Coach  # imported late, as numpy is slow to load

    return Coach(vocabulary, stop, opener_cache())


class ComputerMove(NamedTuple):
    """A guess by the computer opponent, and the remark that it makes about that guess."""

    guess: str
    remark: str


def computers_move(board: Board, level: Opponent, rng: Random, race: Race) -> ComputerMove:
    """Return the move that an opponent of this level makes on its board."""
    from core.solver import opponent_move  # imported late, as numpy is slow to load

    move = opponent_move(board, level, rng, race, hardness_cache())
    return ComputerMove(move.guess, move.remark)


def experts_secret(setup: Setup, rules: Rules, any_word_rules: Rules, rng: Random) -> str:
    """Return the secret of `rules` that the expert hides, in a game with this set-up."""
    from core.solver.opponents.expert import choose_secret  # imported late, like the solver

    words = rules.lexicon.drawable() or setup.draw(rules, rng)  # that says why there is no word
    return choose_secret(any_word_rules, words, rng, hardness_cache())


def secret_rating(
    rules: Rules, secret: str, usual_secrets: Sequence[str], stop: Stop
) -> SecretRating | None:
    """Return how hard a secret is beside the usual ones. `rules` must allow any word as one."""
    from core.solver.opponents.secret_rating import rate_secret  # imported late, like the solver

    return rate_secret(rules, secret, usual_secrets, stop, hardness_cache())


def crowd_scores(rules: Rules, secret: str, stop: Stop) -> CrowdScores:
    """Return an estimate of people's scores for a secret. `rules` must allow any word as one."""
    from core.solver.crowd import estimate_crowd  # imported late, like the solver

    return estimate_crowd(rules, secret, stop)


class Situation(NamedTuple):
    """A position in a round, as the coach needs it to give advice. It lacks the secret to find."""

    boards: tuple[Board, ...]
    tries: int | None
    """The tries that are left. None is no limit."""
    vocabulary: Vocabulary
    strategy: Strategy = Strategy.SEARCH
    race: Race | None = None
    """How a duel or a match stands. With one, advice goes by the chance of winning it."""

    @property
    def unsolved(self) -> list[Board]:
        return unsolved_among(self.boards)

    @property
    def nearest(self) -> Board:
        """The board that is nearest to being solved: the one with the fewest likely candidates."""
        return min(self.unsolved, key=lambda board: len(board.likely))

    def about(self, board: Board, text: str) -> str:
        """Prefix a message with the number of the board that it is about, if there are several."""
        if len(self.boards) == 1:
            return text
        return f"Board {self.boards.index(board) + 1}: {text}"

    def best(self, stop: Stop) -> Suggestion:
        """Return the guess that the coach considers best in this position."""
        advice = new_coach(stop, self.vocabulary).best(self.boards, self.tries, self.race)
        return advice.suggestions[0]

    def advice(self, stop: Stop) -> Iterator[Advice]:
        """Yield the best guesses, and yield them again whenever the search improves on them.

        The default strategy, `SEARCH`, is answered by the coach, and any other by the solver.
        """
        if self.strategy is Strategy.SEARCH:
            updates = new_coach(stop, self.vocabulary).advise(self.boards, self.tries, self.race)
        else:
            solver = new_solver(stop, self.vocabulary, self.strategy, Effort.NORMAL)
            updates = solver.advise(self.boards, self.tries)
        yield from _visible_changes(updates)

    def ranking(self, stop: Stop) -> Iterator[Advice]:
        """Yield the best guesses for the first board, ranked by playing whole games from each.

        The ranking is yielded again whenever it changes. This is far slower than `advice`.
        """
        searcher = new_solver(stop, self.vocabulary, effort=Effort.NORMAL)
        yield from _visible_changes(searcher.advise_by_games(self.boards[0], self.tries))


def _visible_changes(updates: Iterable[Advice]) -> Iterator[Advice]:
    """Yield the updates, skipping any that would look the same on screen as the previous one."""
    last_appearance = None
    for advice in updates:
        progress_step = int(_PROGRESS_STEPS * advice.progress)
        appearance = (advice.suggestions, progress_step, advice.proved)
        if appearance != last_appearance:
            last_appearance = appearance
            yield advice
