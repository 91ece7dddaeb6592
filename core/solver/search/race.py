"""The race among first guesses: all are played out cheaply, and the leaders more deeply.

A race is a series of stages, each at a greater depth than the last. In each stage, the guesses are
searched in order of their costs so far, while the stage's work lasts. An effort is a list of
stages.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import inf
from typing import NamedTuple

from core.advice import Effort
from core.solver.meter import WorkLimitReached
from core.solver.search.branch_and_bound import GREEDY, Depth, GuessCost, Search
from core.solver.tables.reply_table import Position, ReplyTable

ENTRANTS = 12
"""The number of first guesses that start a race."""

_WORK_UNIT = 1e9  # somewhat under a second

# A guess stays in the race while it could still take the lead. It is allowed to gain a little more
# than any other has in this stage, and a margin that grows with the candidates besides.
_GAIN_ALLOWED = 1.5
_CANDIDATES_PER_MARGIN = 50
_WIDEST_MARGIN = 2  # guesses, summed over the candidates

# The number of guesses to be searched isn't known in advance. So each one multiplies the stage's
# remaining progress by this factor.
_PROGRESS_LEFT_PER_GUESS = 0.7
_LAST_PROGRESS = 0.99  # only the final report has 1

Costs = dict[int, GuessCost]
"""The costs of some guesses, by column. Where the order matters, the best comes first."""


class RaceStage(NamedTuple):
    """One pass over the guesses. Work is counted in `_WORK_UNIT`s from the start of the race."""

    depth: Depth
    leaders_searched: int
    """The number of leading guesses that are always searched."""
    extra_guesses_until: float
    """Further guesses are searched too, in order, until this much work is done."""
    work_limit: float = inf
    """Any search is cut short when this much work is done."""
    least_gap: int = 0
    """Only positions whose plans cost this much more than their lower bounds are searched."""


_BROAD = Depth(breadth=16, width=1, rescue=100)
_QUICK_STAGES = (
    RaceStage(GREEDY, leaders_searched=2, extra_guesses_until=0.3),
    RaceStage(Depth(1, 1, rescue=16), leaders_searched=1, extra_guesses_until=0.05, work_limit=3),
    RaceStage(Depth(8, 1, rescue=16), leaders_searched=1, extra_guesses_until=0.05, work_limit=0.2),
)
_NORMAL_STAGES = (
    RaceStage(GREEDY, leaders_searched=5, extra_guesses_until=3),
    RaceStage(_BROAD, leaders_searched=1, extra_guesses_until=4.5, work_limit=18),
)
# A sample's plans are never played, so the leader isn't searched on when no rival has time to be.
_SAMPLE_STAGES = (
    RaceStage(GREEDY, leaders_searched=5, extra_guesses_until=3),
    RaceStage(_BROAD, leaders_searched=1, extra_guesses_until=4.5, work_limit=4.5),
)
_MAX_STAGES = (
    RaceStage(GREEDY, leaders_searched=ENTRANTS, extra_guesses_until=0),
    RaceStage(_BROAD, leaders_searched=2, extra_guesses_until=8, work_limit=40),
    RaceStage(Depth(30, 3, rescue=100), leaders_searched=1, extra_guesses_until=8, work_limit=60),
    RaceStage(
        Depth(100, 100, rescue=100), leaders_searched=1, extra_guesses_until=8, work_limit=14
    ),
)
_STAGES = {
    Effort.QUICK: _QUICK_STAGES,
    Effort.NORMAL: _NORMAL_STAGES,
    Effort.MAX: _MAX_STAGES,
    Effort.EXACT: _NORMAL_STAGES,  # they give the proof its first plan
}
_SECOND_LOOK = RaceStage(
    Depth(60, 3), leaders_searched=1, extra_guesses_until=0, work_limit=10, least_gap=30
)

GLANCE_STAGES = (RaceStage(GREEDY, leaders_searched=3, extra_guesses_until=0),)
"""The stages for a first, quick answer."""
OPENING_STAGES = (RaceStage(GREEDY, leaders_searched=5, extra_guesses_until=0),)
"""The stages for the opening of a whole dictionary."""


def stages_for(effort: Effort, table: ReplyTable) -> tuple[RaceStage, ...]:
    """Return the stages of search that an effort goes through, from the shallowest.

    The normal effort may get an extra stage, a second look. It revisits the positions whose plans
    cost much more than their lower bounds, since a better guess may have been missed there.
    """
    if effort is Effort.NORMAL and table.sampled and table.has_few_replies:
        return _SAMPLE_STAGES
    # Where the bounds are loose, a second look would revisit almost every plan and double the time.
    bounds_are_loose = not table.equal_odds or table.has_few_replies or table.hard_mode.restricts
    if effort is Effort.NORMAL and not bounds_are_loose:
        return (*_STAGES[effort], _SECOND_LOOK)
    return _STAGES[effort]


class Standings(NamedTuple):
    """The progress of a race, from 0 to 1, and the costs found so far."""

    progress: float
    costs: Costs
    """The guesses played out so far. It is a new dictionary whenever one of them has changed."""


def leader_of(costs: Costs) -> int:
    """Return the first guess of a ranking that is sorted with the best first."""
    return next(iter(costs))


def best_first(costs: Costs, leader: int | None = None) -> Costs:
    """Return the guesses in order of cost, except that any `leader` comes before them all."""
    order = sorted(costs, key=costs.__getitem__)
    if leader is not None and leader in costs:
        order.remove(leader)
        order.insert(0, leader)
    return {guess: costs[guess] for guess in order}


def race(
    search: Search,
    position: Position,
    entrants: Sequence[int],
    stages: Sequence[RaceStage],
    required_guesses: Sequence[int] = (),
) -> Iterator[Standings]:
    """Search the `entrants`, which are rival guesses, at each stage's depth in turn.

    Yield the progress and the costs so far, ending with a progress of 1. The `required_guesses` are
    searched in every stage, so that they can be compared with the winner.
    """
    state = _Race(search, position, entrants, required_guesses)
    for stages_done, stage in enumerate(stages):
        for stage_fraction in state.run_stage(stage):
            race_fraction = (stages_done + stage_fraction) / len(stages)
            # Stay just below 1, which tells the caller that the race is over.
            yield Standings(race_fraction * _LAST_PROGRESS, state.costs)
    yield Standings(1, state.costs)


class _Race:
    """The rival guesses in a position, and their costs from the stages of search so far."""

    def __init__(
        self,
        search: Search,
        position: Position,
        entrants: Sequence[int],
        required_guesses: Sequence[int],
    ) -> None:
        """Prepare to find the best of the `entrants`, which are guesses to play in `position`.

        The `required_guesses` are searched in every stage, however far behind they are.
        """
        self._search = search
        self._position = position
        self._entrants = entrants
        self._required_guesses = required_guesses
        self._work_at_start = search.meter.work
        candidate_count = len(position.group)
        self._margin = min(candidate_count / _CANDIDATES_PER_MARGIN, _WIDEST_MARGIN)
        """Slack, in guesses, that is given to a trailing guess before it is dropped as hopeless."""
        self.costs: Costs = {}
        """The cost of each guess that has been searched so far, the cheapest first."""

    def run_stage(self, stage: RaceStage) -> Iterator[float]:
        """Search the guesses at a stage's depth, the best first, and yield the fraction done.

        The leading few and the required guesses are always searched. After those, the stage stops
        when its work is used up, or when the next guess is too far behind to take the lead.
        """
        # An optimistic cost barely counts lost rounds, since a deeper search avoids most of them.
        costs_before = {guess: cost.optimistic for guess, cost in self.costs.items()}
        is_first_stage = not costs_before
        cheapest_first = sorted(costs_before, key=costs_before.__getitem__)
        ranked = self._entrants if is_first_stage else cheapest_first
        always_searched = [*ranked[: stage.leaders_searched], *self._required_guesses]
        running_order = dict.fromkeys([*always_searched, *ranked])  # without duplicates

        best_gain = 0.0  # the most by which this stage has lowered any guess's cost
        for guesses_done, guess in enumerate(running_order):
            if guess not in always_searched:
                if not self._has_work_for_extra_guess(stage):
                    break
                if not is_first_stage and _is_out_of_reach(
                    costs_before[guess], best_gain, self._margin, self.costs
                ):
                    break
            if self._has_nothing_to_gain(guess, stage):
                continue

            for fraction in self._search_guess(guess, stage):
                # The number of guesses isn't known in advance, so the progress only approaches 1.
                yield 1 - _PROGRESS_LEFT_PER_GUESS ** (guesses_done + fraction)
            if guess in costs_before:
                gain = costs_before[guess] - self.costs[guess].optimistic
                best_gain = max(best_gain, gain)

    def _has_nothing_to_gain(self, guess: int, stage: RaceStage) -> bool:
        """Whether searching a guess again at this stage of the search could not improve it.

        A stage that tries one guess in each position compares alternatives only where that guess
        would lose the round. So it can't improve a guess that already never loses.
        """
        only_prevents_losses = stage.depth.breadth == 1
        is_known_never_to_lose = guess in self.costs and not self.costs[guess].lost
        return only_prevents_losses and is_known_never_to_lose

    def _has_work_for_extra_guess(self, stage: RaceStage) -> bool:
        """Whether the race has used little enough work for a stage to start an optional guess."""
        work_done = self._search.meter.work - self._work_at_start
        work_allowed = _WORK_UNIT * stage.extra_guesses_until
        return work_done < work_allowed

    def _search_guess(self, guess: int, stage: RaceStage) -> Iterator[float]:
        """Search a guess within a stage's limit, yield the fraction done, and update `costs`."""
        search = self._search
        search.meter.limit = self._work_at_start + _WORK_UNIT * stage.work_limit
        # `deepen` skips positions whose plans cost less than `least_gap` over their lower bounds.
        with suppress(WorkLimitReached):  # the plans improved so far still stand
            yield from search.deepen(self._position, guess, stage.depth, stage.least_gap)
        search.meter.limit = inf
        self.costs = best_first(self.costs | {guess: search.cost_of(self._position, guess)})


def _is_out_of_reach(cost_before: float, best_gain: float, margin: float, costs: Costs) -> bool:
    """Whether a guess is too far behind for a deeper search to make it the best of `costs`.

    `cost_before` is its cost so far. `best_gain` is the most that the deeper search has lowered any
    other guess's cost. This one is assumed to gain at most a multiple of that, plus `margin`.
    """
    greatest_gain = _GAIN_ALLOWED * best_gain
    best_possible_cost = cost_before - greatest_gain - margin
    leaders_cost = min(costs.values()).optimistic  # like `cost_before`, it barely counts losses
    return best_possible_cost > leaders_cost
