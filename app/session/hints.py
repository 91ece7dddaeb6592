"""The ladder of hints: what the clues prove, then a nudge, then the best guesses."""

from collections.abc import Callable, Iterator
from functools import partial

from app.session.play import Play
from app.session.work import Situation, Stop, Work, solver
from core import Advice
from core.coach import deduce, nudge


def _fact(situation: Situation, stop: Stop) -> Iterator[str]:
    board = situation.nearest
    if fact := deduce(board):
        yield situation.about_nearest(fact.explain(board.rules))
    else:
        yield "The clues prove nothing yet." if board.clues else "There are no clues yet."


def _nudge(situation: Situation, stop: Stop) -> Iterator[str]:
    board = situation.nearest
    best = next(solver(stop, situation.vocabulary).advise(board, situation.tries)).suggestions[0]
    yield situation.about_nearest(nudge(board, best.guess))


STEPS: dict[str, Callable[[Situation, Stop], Iterator[str | Advice]]] = {
    "fact": _fact,
    "nudge": _nudge,
    "guesses": Situation.advice,
}
"""In order, by their names in the history."""


class Hints:
    """The ladder starts afresh at each turn."""

    def __init__(self, play: Play) -> None:
        self._play = play
        self._asked_in: object = None
        self._taken = 0

    @property
    def taken(self) -> int:
        """How many steps, this turn."""
        return self._taken if self._asked_in == self._play.turn else 0

    @property
    def at_top(self) -> bool:
        return self.taken == len(STEPS)

    def climb(self) -> Work[str | Advice]:
        """The next step, or the last again. It counts as help. Raises a `Refusal`."""
        situation, taken = self._play.situation, min(self.taken + 1, len(STEPS))
        name = list(STEPS)[taken - 1]
        self._play.use_help(name)
        self._asked_in, self._taken = self._play.turn, taken
        return partial(STEPS[name], situation)
