"""The search of one position on several boards, which goes as far as its effort allows.

Promising guesses are first estimated. In an endgame the best of them are then costed exactly, and
the rest of the work goes into proving that no other guess is better.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from math import inf
from typing import NamedTuple

from core.advice import Effort, Strategy, Vocabulary
from core.games.rules import Rules
from core.solver.joint.endgame import ROUNDING, Choice, Endgame
from core.solver.joint.first_look import FirstLook
from core.solver.joint.lookahead import Lookahead
from core.solver.joint.playouts import Playouts
from core.solver.joint.position import Value
from core.solver.joint.strategies import in_order_of_strategy
from core.solver.joint.table import JointTable
from core.solver.meter import WorkLimitReached, WorkMeter
from core.solver.tables.arrays import indices_of_least

MOST_DEALS = 4_000
"""The most deals in a position that is searched exactly."""
TABLE_BYTES = 48 << 20
"""The most bytes for a table of replies. A larger one wouldn't be built in time."""
NOT_LOSING_FIRST = 1e6
"""A price for a loss, in guesses, that no saving of guesses can outweigh."""

_WORK_BY_EFFORT = {Effort.QUICK: 1e8, Effort.NORMAL: 5e8, Effort.MAX: 2e10, Effort.EXACT: inf}
_SHARE_FOR_ALTERNATIVES = 0.3  # of that work, on top of it
_TIMES_THE_WORK_TO_AVOID_A_LOSS = 10

_FINALISTS = 8
_MOST_CANDIDATES_FOR_LOOKAHEAD = 450  # on one board; its time grows as their square
# An estimated risk is never quite 0, so at a higher price its errors would decide every choice.
_HIGHEST_PRICE_OF_ESTIMATED_LOSS = 20
_COST_DIGITS = 9  # rounding makes equally good guesses tie on every machine


class JointSettings(NamedTuple):
    """What a search may play, how hard it tries, and what it aims for."""

    vocabulary: Vocabulary
    effort: Effort
    loss_price: float
    """What a lost round is worth, in guesses."""
    strategy: Strategy = Strategy.SEARCH
    memory: int = TABLE_BYTES
    """The most bytes for the table of replies."""


class RatedGuess(NamedTuple):
    """A guess, and what the round comes to with good play after it."""

    word: str
    expected: float
    """The mean number of guesses still to make, with this one. A loss counts as all its tries."""
    risk: float
    is_exact: bool


class JointSearch:
    """Finds the best guess for several boards, and rates any other guess on the same terms."""

    def __init__(
        self,
        rules: Rules,
        candidates_by_board: Sequence[Sequence[str]],
        tries: int | None,
        settings: JointSettings,
        meter: WorkMeter,
    ) -> None:
        """Prepare to search boards with these candidates. `tries` is None for no limit."""
        every_candidate = [word for words in candidates_by_board for word in words]
        if tries is None:
            tries = len(every_candidate) + 1  # more than enough to guess them all in turn
        self._settings = settings
        self._table = JointTable(
            rules, every_candidate, settings.vocabulary, meter, settings.memory
        )
        self.reply_count = self._table.reply_count
        self._position = self._table.position(candidates_by_board, tries)
        self._first_look = FirstLook(self._table)
        self._endgame = Endgame(self._table, self._first_look, settings.loss_price)
        self._work_allowed = _WORK_BY_EFFORT[settings.effort]

        self._estimates: dict[int, Value] = {}
        self._exact_values: dict[int, Value] = {}
        self._best_choice: Choice | None = None
        """The best guess that has been costed exactly."""
        self.proved = False
        """Whether it is certain that no guess of the vocabulary is better than the best found."""

    def early_choices(self) -> Iterator[RatedGuess]:
        """Yield the guess that looks best at once, and then the one with the best estimate."""
        if self._position.certain_word is None:
            yield self._rated(self._promising_guesses[0])
        yield self._rated(self._finalists[0])

    @cached_property
    def best(self) -> RatedGuess:
        """The best guess that the effort finds."""
        is_search = self._settings.strategy is Strategy.SEARCH
        if is_search and self._position.deal_count <= MOST_DEALS:
            self._within(self._work_allowed, self._search_exactly)
        if self._may_lose_needlessly:
            more_work = _TIMES_THE_WORK_TO_AVOID_A_LOSS * self._work_allowed
            self._within(more_work, self._search_exactly)
        return self._rated(self._best_choice.guess if self._best_choice else self._finalists[0])

    def alternatives(self, count: int) -> list[RatedGuess]:
        """Return the next best guesses, in order."""
        best = self._table.number_of(self.best.word)
        guesses = [guess for guess in self._ranked_guesses if guess != best][:count]
        self._cost_exactly(guesses, _SHARE_FOR_ALTERNATIVES * self._work_allowed)
        if self._settings.strategy is Strategy.SEARCH:
            guesses.sort(key=lambda guess: self._cost(self._value(guess)))
        return [self._rated(guess) for guess in guesses]

    def rate(self, word: str) -> RatedGuess:
        """Rate any guess, however poor it is."""
        if word == self.best.word:
            return self.best
        guess = self._table.number_of(word)
        self._cost_exactly([guess], self._work_allowed)
        return self._rated(guess)._replace(word=word)  # an anagram that wins has another's number

    # Estimates

    @cached_property
    def _estimator(self) -> Lookahead | Playouts:
        largest_board = self._position.boards[-1]
        if largest_board.size > _MOST_CANDIDATES_FOR_LOOKAHEAD:
            return Playouts(self._table, self._first_look, self._position)
        return Lookahead(self._table, self._position)

    @cached_property
    def _promising_guesses(self) -> list[int]:
        """The guesses that are worth estimating, the most promising first."""
        table = self._table
        position = self._position
        strategy = self._settings.strategy
        count = self._estimator.guess_count
        if strategy is not Strategy.SEARCH:
            return in_order_of_strategy(strategy, table, self._first_look, position)[:count]
        if position.spare_tries <= 0:
            return sorted(table.playable_candidates(position), key=position.miss_chance)[:count]
        playable = table.playable_guesses(position)
        scores = self._first_look.scores(position)[playable]
        return list(playable[indices_of_least(scores, count)].tolist())

    @cached_property
    def _ranked_guesses(self) -> list[int]:
        """The promising guesses, the one with the best estimate first."""
        guesses = self._promising_guesses
        self._estimate(guesses)
        if self._settings.strategy is not Strategy.SEARCH:
            return guesses
        return sorted(guesses, key=lambda guess: self._cost(self._estimates[guess]))

    @property
    def _finalists(self) -> list[int]:
        """The few guesses that may well be the best, in order."""
        certain_words = [board.likeliest for board in self._position.boards if board.size == 1]
        if certain_words:
            # They all come next, in any order. The one that tells most is the plainest advice.
            return [max(certain_words, key=self._count_parts)]
        return self._ranked_guesses[:_FINALISTS]

    def _count_parts(self, guess: int) -> int:
        """Return into how many parts a guess splits the boards, all together."""
        return sum(len(self._table.split(board, guess)) for board in self._position.boards)

    def _estimate(self, guesses: Sequence[int]) -> None:
        """Make sure that each of these guesses has an estimate."""
        new_guesses = [guess for guess in guesses if guess not in self._estimates]
        if new_guesses:
            values = self._estimator.values(new_guesses)
            self._estimates.update(zip(new_guesses, values, strict=True))

    def _cost(self, value: Value) -> float:
        """Return the number by which a value is ranked, which may be an estimate."""
        loss_price = min(self._settings.loss_price, _HIGHEST_PRICE_OF_ESTIMATED_LOSS)
        return round(value.cost(loss_price), _COST_DIGITS)

    # Exact values

    def _search_exactly(self) -> None:
        """Find ever better guesses by their exact costs, and at last prove one the best."""
        for guess in self._finalists:
            self._keep(self._endgame.evaluate(self._position, guess, self._cost_to_beat))
        self._keep(self._endgame.best(self._position, self._cost_to_beat))
        self.proved = self._table.has_every_guess

    @property
    def _may_lose_needlessly(self) -> bool:
        """Whether not losing comes first, and a safer guess than the best so far may exist."""
        if self.proved or self._best_choice is None:
            return False
        return self._settings.loss_price == NOT_LOSING_FIRST and self._best_choice.value.risk > 0

    @property
    def _cost_to_beat(self) -> float:
        return self._best_choice.cost - ROUNDING if self._best_choice else inf

    def _keep(self, better_choice: Choice | None) -> None:
        """Make a choice the best so far, if there is one."""
        if better_choice:
            self._best_choice = better_choice
            self._exact_values[better_choice.guess] = better_choice.value

    def _cost_exactly(self, guesses: Sequence[int], work_allowed: float) -> None:
        """Find the exact values of as many guesses as the work allows, if the best has one."""

        def cost_each() -> None:
            for guess in guesses:
                choice = self._endgame.evaluate(self._position, guess)
                assert choice is not None  # there is no limit for it to miss
                self._exact_values[guess] = choice.value

        if self._best_choice:
            self._within(work_allowed, cost_each)

    def _within(self, work_allowed: float, job: Callable[[], None]) -> None:
        """Run a job until it ends, or has done the work that is allowed."""
        meter = self._table.meter
        meter.limit = meter.work + work_allowed
        try:
            job()
        except WorkLimitReached:
            pass  # the job has recorded whatever it found in time
        finally:
            meter.limit = inf

    # Results

    def _value(self, guess: int) -> Value:
        """Return a guess's exact value if it is known, and else its estimate.

        Beside an exact best guess, an estimate says only how much worse its guess is.
        """
        if guess in self._exact_values:
            return self._exact_values[guess]
        best = self._best_choice
        self._estimate([guess, best.guess] if best else [guess])
        estimate = self._estimates[guess]
        if best is None:
            return estimate
        estimate_for_best = self._estimates[best.guess]
        extra_misses = max(estimate.misses - estimate_for_best.misses, 0)
        extra_risk = max(estimate.risk - estimate_for_best.risk, 0)
        return Value(best.value.misses + extra_misses, min(best.value.risk + extra_risk, 1))

    def _rated(self, guess: int) -> RatedGuess:
        value = self._value(guess)
        return RatedGuess(
            word=self._table.words[guess],
            expected=self._position.expected_secrets + value.misses,
            risk=value.risk,
            is_exact=guess in self._exact_values,
        )
