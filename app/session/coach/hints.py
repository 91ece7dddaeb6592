"""The ladder of hints: what the clues prove, then a nudge, then the best guesses."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Protocol

from app.session.work import Situation, Stop, Work
from app.text.remark import BoardMessage
from core import Advice
from core.coach import deduce, nudge
from core.coach.facts import proves_more_than_it_shows


def _fact(situation: Situation, stop: Stop) -> Iterator[BoardMessage]:
    if fact := deduce(board := situation.nearest):
        yield BoardMessage(situation.about(board, fact.explain(board.rules)), frozenset(fact.rows))


def _nudge(situation: Situation, stop: Stop) -> Iterator[BoardMessage]:
    best, unsolved = situation.best(stop).guess, (b for b in situation.boards if not b.solved)
    board = max(unsolved, key=lambda board: (board.chance(best), -len(board.likely)))
    yield BoardMessage(situation.about(board, nudge(board, best)))


STEPS: dict[str, Callable[[Situation, Stop], Iterator[BoardMessage | Advice]]] = {
    "fact": _fact,
    "nudge": _nudge,
    "guesses": Situation.advice,
}
"""In order, by their names in the history."""


class Guesser(Protocol):
    """A round in play, or the assistant's board."""

    @property
    def turn(self) -> object: ...
    @property
    def situation(self) -> Situation: ...
    def use_help(self, kind: str) -> None: ...


class Hints:
    """The ladder starts afresh at each turn, and skips a fact that the player can see."""

    def __init__(self, guesser: Guesser) -> None:
        self.guesser = guesser
        self._asked_in: object = None
        self._taken = 0
        self.steps = list(STEPS)
        """Of the turn that was last asked about."""

    @property
    def taken(self) -> int:
        """How many steps, this turn."""
        return self._taken if self._asked_in == self.guesser.turn else 0

    @property
    def at_top(self) -> bool:
        return self.taken == len(self.steps)

    def climb(self) -> Work[BoardMessage | Advice]:
        """The next step, or the last again. It counts as help. Raises a `Refusal`."""
        situation = self.guesser.situation
        if not self.taken:
            unsolved = any(not board.solved for board in situation.boards)
            news = unsolved and proves_more_than_it_shows(situation.nearest)
            self.steps = list(STEPS)[0 if news else 1 :]
        taken = min(self.taken + 1, len(self.steps))
        self.guesser.use_help(self.steps[taken - 1])
        self._asked_in, self._taken = self.guesser.turn, taken
        return partial(STEPS[self.steps[taken - 1]], situation)

    def skip_to_top(self) -> None:
        """For best guesses that were found in another way. Raises a `Refusal`."""
        self.guesser.use_help("guesses")
        self.steps, self._asked_in, self._taken = ["guesses"], self.guesser.turn, 1
