"""The hints of a turn, in steps: what the clues prove, then a nudge, then the best guesses."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Protocol

from app.session.play.help import HelpKind
from app.session.work import Situation, Stop, Work
from app.text.remark import BoardMessage
from core import Advice, Board
from core.coach import deduce, nudge
from core.coach.facts import proves_more_than_it_shows


def _give_fact(situation: Situation, stop: Stop) -> Iterator[BoardMessage]:
    """Yield something that the nearest board's clues prove, if they prove anything."""
    board = situation.nearest
    fact = deduce(board)
    if fact:
        text = situation.about(board, fact.explain(board.rules))
        yield BoardMessage(text, frozenset(fact.rows))


def _give_nudge(situation: Situation, stop: Stop) -> Iterator[BoardMessage]:
    """Yield a nudge towards the best guess, about the board that it is likeliest to win."""
    best_guess = situation.best(stop).guess

    def promise(board: Board) -> tuple[float, int]:
        """Rank a board by that guess's chance of winning it, and then by having few candidates."""
        return board.chance(best_guess), -len(board.likely)

    board = max(situation.unsolved, key=promise)
    yield BoardMessage(situation.about(board, nudge(board, best_guess)))


STEPS: dict[HelpKind, Callable[[Situation, Stop], Iterator[BoardMessage | Advice]]] = {
    HelpKind.FACT: _give_fact,
    HelpKind.NUDGE: _give_nudge,
    HelpKind.GUESSES: Situation.advice,
}
"""The function that gives each hint, from the one that gives least away."""


class Guesser(Protocol):
    """Whoever asks for hints: a `Seat` or an `Assistant`."""

    @property
    def turn(self) -> object:
        """A value that stays equal until there is another guess to make."""

    @property
    def situation(self) -> Situation:
        """The boards and tries, as the coach is shown them."""

    def use_help(self, kind: HelpKind) -> None:
        """Record that this kind of help was given, or raise a `Refusal` if it can't be."""


class Hints:
    """Gives a guesser one hint after another, and starts again from the first at each turn."""

    def __init__(self, guesser: Guesser) -> None:
        self.guesser = guesser
        self._last_turn: object = None
        self._taken_in_last_turn = 0
        self.steps = list(STEPS)
        """The hints on offer in the turn that was last asked about."""

    @property
    def taken(self) -> int:
        """The number of hints that have been taken in the current turn."""
        if self.guesser.turn != self._last_turn:
            return 0
        return self._taken_in_last_turn

    @property
    def at_top(self) -> bool:
        """Whether all of this turn's hints have been taken."""
        return self.taken == len(self.steps)

    def next_hint(self) -> Work[BoardMessage | Advice]:
        """Return work that gives the next hint, or the last one again if there are no more.

        It counts as help at once. If no help can be given now, this raises a `Refusal`.
        """
        situation = self.guesser.situation
        if not self.taken:
            self.steps = _steps_worth_giving(situation)
        number = min(self.taken + 1, len(self.steps))
        step = self.steps[number - 1]
        self.guesser.use_help(step)
        self._note_taken(number)
        return partial(STEPS[step], situation)

    def skip_to_top(self) -> None:
        """Count the last hint as taken, since the best guesses were shown in another way."""
        self.guesser.use_help(HelpKind.GUESSES)
        self.steps = [HelpKind.GUESSES]
        self._note_taken(1)

    def _note_taken(self, count: int) -> None:
        """Remember that this many hints have been taken in the current turn."""
        self._last_turn = self.guesser.turn
        self._taken_in_last_turn = count


def _steps_worth_giving(situation: Situation) -> list[HelpKind]:
    """Return the hints for a turn, without the fact if the player can see it for themselves."""
    steps = list(STEPS)
    has_hidden_fact = bool(situation.unsolved) and proves_more_than_it_shows(situation.nearest)
    if not has_hidden_fact:
        steps.remove(HelpKind.FACT)
    return steps
