"""The hints of a turn, in steps: what the clues prove, then a nudge, then the best guesses."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Protocol

from app.session.play.help import HelpKind
from app.session.work import Situation, Stop, Work
from app.text.remark import BoardMessage
from core import Advice
from core.coach import deduce, nudge
from core.coach.facts import proves_more_than_it_shows
from core.coach.pointers import board_best_served


def _give_fact(situation: Situation, stop: Stop) -> Iterator[BoardMessage]:
    """Yield a hint that states one fact which the clues prove, if they prove any.

    With several boards, it is about the one nearest to being solved, with the fewest likely words.
    """
    board = situation.nearest
    fact = deduce(board)
    if fact:
        explanation = fact.explain(board.rules)
        text = situation.about(board, explanation)  # adds "Board 2: " if there are several
        yield BoardMessage(text, frozenset(fact.rows))


def _give_nudge(situation: Situation, stop: Stop) -> Iterator[BoardMessage]:
    """Yield a hint that points towards the best guess without naming it.

    With several boards, it is about the one that the best guess does most for.
    """
    best_guess = situation.best(stop).guess
    board = board_best_served(situation.unsolved, best_guess)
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
        """An opaque value that identifies the current turn. It changes after each guess."""

    @property
    def situation(self) -> Situation:
        """The boards and the remaining tries, for the coach to advise on."""

    def use_help(self, kind: HelpKind) -> None:
        """Record that this kind of help was given, or raise a `Refusal` if it can't be."""


class Hints:
    """Gives a guesser ever stronger hints within a turn, and starts afresh after each guess."""

    def __init__(self, guesser: Guesser) -> None:
        """Prepare hints for a guesser, who hasn't taken any yet."""
        self.guesser = guesser
        self._turn_of_latest_hint: object = None
        """The turn in which a hint was last taken, as `guesser.turn` identifies it."""
        self._taken_in_that_turn = 0
        self.steps = list(STEPS)
        """The hints on offer in the turn that was last asked about."""

    @property
    def taken(self) -> int:
        """The number of hints that have been taken in the current turn."""
        if self.guesser.turn != self._turn_of_latest_hint:
            return 0
        return self._taken_in_that_turn

    @property
    def all_taken(self) -> bool:
        """Whether all of this turn's hints have been taken."""
        return self.taken == len(self.steps)

    def next_hint(self) -> Work[BoardMessage | Advice]:
        """Return a job that yields the next hint, or the strongest one again if none is left.

        The round is marked as assisted now, before the job is run. Raise a `Refusal` if no help can
        be given at the moment.
        """
        situation = self.guesser.situation
        is_first_of_turn = self.taken == 0
        if is_first_of_turn:  # the hints on offer are chosen once for each turn
            self.steps = _steps_worth_giving(situation)

        hint_number = min(self.taken + 1, len(self.steps))  # counted from 1; the last one repeats
        step = self.steps[hint_number - 1]
        self.guesser.use_help(step)
        self._set_taken_count(hint_number)
        return partial(STEPS[step], situation)

    def skip_to_strongest(self) -> None:
        """Record the strongest hint, the list of best guesses, as taken in this turn.

        Call this when the best guesses have been shown by some other route.
        """
        self.guesser.use_help(HelpKind.GUESSES)
        # The weaker hints are pointless now, so this becomes the turn's only hint, and is taken.
        self.steps = [HelpKind.GUESSES]
        self._set_taken_count(1)

    def _set_taken_count(self, count: int) -> None:
        """Remember that this many hints have been taken in the current turn."""
        self._turn_of_latest_hint = self.guesser.turn
        self._taken_in_that_turn = count


def _steps_worth_giving(situation: Situation) -> list[HelpKind]:
    """Return the kinds of hint to offer in this position, the weakest first.

    The hint that states a fact is left out if the clues prove nothing beyond what they show.
    """
    steps = list(STEPS)
    # With several boards, the fact would be about the one that is nearest to being solved.
    has_hidden_fact = bool(situation.unsolved) and proves_more_than_it_shows(situation.nearest)
    if not has_hidden_fact:
        steps.remove(HelpKind.FACT)
    return steps
