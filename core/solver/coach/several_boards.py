"""The coach's values on several boards: those of the joint search, with the ledger's price."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from core.advice import Advice, Effort, Suggestion, Vocabulary
from core.board import Board, unsolved_among
from core.games.rules import Rules
from core.ledger import LOSS
from core.solver.coach.cached_tables import among_the_likely
from core.solver.joint.advice import JointAdviser, preview
from core.solver.joint.search import JointSettings
from core.solver.meter import WorkMeter

_Boards = tuple[Board, ...]

_REMEMBERED_POSITIONS = 64


@dataclass
class _Results:
    """What has been worked out for one position."""

    advice_by_count: dict[int, Advice] = field(default_factory=dict)
    """The final advice, by the number of alternatives that was asked for."""
    promising_by_count: dict[int, list[str]] = field(default_factory=dict)
    suggestions: dict[str, Suggestion] = field(default_factory=dict)


@lru_cache(maxsize=_REMEMBERED_POSITIONS)
def _results_for(boards: _Boards, tries: int | None, vocabulary: Vocabulary) -> _Results:
    """Return the results that all coaches share for a position, such as every round's first."""
    return _Results()


class SeveralBoards:
    """Advises on a round of several boards, and evaluates guesses there.

    It considers only the likely secrets, and its suggestions include the penalty for a loss.
    """

    def __init__(self, vocabulary: Vocabulary, meter: WorkMeter) -> None:
        self._settings = JointSettings(vocabulary, Effort.NORMAL, loss_price=LOSS)
        self._meter = meter
        self._latest: tuple[_Boards, int | None, JointAdviser] | None = None
        """The position that was searched last. Only one is kept, as each has a large table."""

    def advise(
        self, boards: Sequence[Board], tries: int | None, alternative_count: int
    ) -> Iterator[Advice]:
        """Yield better and better advice, which ends with the best guess and some alternatives."""
        known = _results_for(tuple(boards), tries, self._settings.vocabulary).advice_by_count
        if alternative_count in known:
            yield known[alternative_count]
            return
        for advice in self._search(tuple(boards), tries, alternative_count):
            advice = advice._replace(suggestions=tuple(map(_with_penalty, advice.suggestions)))
            if advice.progress == 1:
                known[alternative_count] = advice
            yield advice

    def evaluate(self, boards: Sequence[Board], tries: int | None, guess: str) -> Suggestion:
        """Return a `Suggestion` for any guess."""
        known = _results_for(tuple(boards), tries, self._settings.vocabulary).suggestions
        if guess not in known:
            known[guess] = _with_penalty(self._adviser(tuple(boards), tries).evaluate(guess))
        return known[guess]

    def promising_words(self, boards: Sequence[Board], tries: int | None, count: int) -> list[str]:
        """Return the best guess and so many of the next best."""
        known = _results_for(tuple(boards), tries, self._settings.vocabulary).promising_by_count
        if count not in known:
            advice = self._adviser(tuple(boards), tries).final_advice(count)
            known[count] = [suggestion.guess for suggestion in advice.suggestions]
        return known[count]

    def _search(
        self, boards: _Boards, tries: int | None, alternative_count: int
    ) -> Iterator[Advice]:
        """Yield the search's advice, which has no penalty for a loss in its expected guesses."""
        is_watched = alternative_count > 0  # only a hint is shown before it is final
        if is_watched:
            yield from preview(*self._narrowed(boards), tries, self._settings, self._meter)
            yield from self._adviser(boards, tries).early_advice()
        yield self._adviser(boards, tries).final_advice(alternative_count)

    def _narrowed(self, boards: _Boards) -> tuple[Rules, list[Board]]:
        """Return rules with only the coach's guesses, and the unsolved boards with likely words."""
        vocabulary = self._settings.vocabulary
        rules = among_the_likely(boards[0].rewound(0), vocabulary).rules
        return rules, [among_the_likely(board, vocabulary) for board in unsolved_among(boards)]

    def _adviser(self, boards: _Boards, tries: int | None) -> JointAdviser:
        """Return the adviser for a position, which is new unless it was asked for last."""
        if self._latest and self._latest[:2] == (boards, tries):
            return self._latest[2]
        self._latest = None  # this frees the old table before the new one is built
        adviser = JointAdviser(*self._narrowed(boards), tries, self._settings, self._meter)
        self._latest = (boards, tries, adviser)
        return adviser


def _with_penalty(suggestion: Suggestion) -> Suggestion:
    """Return a suggestion whose expected guesses include the penalty for a loss."""
    return suggestion._replace(expected=suggestion.expected + LOSS * suggestion.risk)
