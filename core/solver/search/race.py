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
    sure_runners: int
    """The number of leading guesses that are always searched."""
    admits_until: float
    """Further guesses are searched too, in order, until this much work is done."""
    stops_at: float = inf
    """Any search is cut short when this much work is done."""
    least_gap: int = 0
    """Only positions whose plans cost this much more than their lower bounds are searched."""


_BROAD = Depth(breadth=16, width=1, rescue=100)
_QUICK_STAGES = (
    RaceStage(GREEDY, sure_runners=2, admits_until=0.3),
    RaceStage(Depth(1, 1, rescue=16), sure_runners=1, admits_until=0.05, stops_at=3),
    RaceStage(Depth(8, 1, rescue=16), sure_runners=1, admits_until=0.05, stops_at=0.2),
)
_NORMAL_STAGES = (
    RaceStage(GREEDY, sure_runners=5, admits_until=3),
    RaceStage(_BROAD, sure_runners=1, admits_until=4.5, stops_at=18),
)
_MAX_STAGES = (
    RaceStage(GREEDY, sure_runners=ENTRANTS, admits_until=0),
    RaceStage(_BROAD, sure_runners=2, admits_until=8, stops_at=40),
    RaceStage(Depth(30, 3, rescue=100), sure_runners=1, admits_until=8, stops_at=60),
    RaceStage(Depth(100, 100, rescue=100), sure_runners=1, admits_until=8, stops_at=14),
)
_STAGES = {
    Effort.QUICK: _QUICK_STAGES,
    Effort.NORMAL: _NORMAL_STAGES,
    Effort.MAX: _MAX_STAGES,
    Effort.EXACT: _NORMAL_STAGES,  # they give the proof its first plan
}
_SECOND_LOOK = RaceStage(Depth(60, 3), sure_runners=1, admits_until=0, stops_at=10, least_gap=30)

GLANCE_STAGES = (RaceStage(GREEDY, sure_runners=3, admits_until=0),)
"""The stages for a first, quick answer."""


def stages_for(effort: Effort, table: ReplyTable) -> tuple[RaceStage, ...]:
    """Return the stages of search that an effort goes through, from the shallowest.

    The normal effort may get an extra stage. It searches again the positions whose plans cost much
    more than their lower bounds, because the shortlist, which relies on those bounds, may have
    misled there. In hard mode, or with few possible replies, the bounds are loose everywhere, so
    the stage is left out: it would double the time.
    """
    bounds_are_tight = table.equal_odds and not (table.has_few_replies or table.hard_mode.restricts)
    if effort is Effort.NORMAL and bounds_are_tight:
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
    order = sorted(costs, key=lambda guess: (guess != leader, costs[guess]))
    return {guess: costs[guess] for guess in order}


def race(
    search: Search,
    position: Position,
    entrants: Sequence[int],
    stages: Sequence[RaceStage],
    required_guesses: Sequence[int] = (),
) -> Iterator[Standings]:
    """Search the `entrants`, which are rival guesses, at each stage's depth in turn.

    Yield the progress and the costs so far, ending with a progress of 1. Each stage takes the
    guesses in order of their earlier costs. After its leading few, it stops when its work is used
    up, or when the next guess is too far behind to take the lead. The `required_guesses` are
    searched in every stage, so that they can be compared with the winner.
    """
    meter = search.meter
    start = meter.work
    margin = min(len(position.group) / _CANDIDATES_PER_MARGIN, _WIDEST_MARGIN)
    costs: Costs = {}
    for stages_done, stage in enumerate(stages):
        costs_before = {guess: cost.optimistic for guess, cost in costs.items()}
        ordered_guesses = entrants
        if costs_before:
            ordered_guesses = sorted(costs_before, key=costs_before.__getitem__)
        sure_runners = [*ordered_guesses[: stage.sure_runners], *required_guesses]
        best_gain = 0.0
        for guesses_done, guess in enumerate(dict.fromkeys([*sure_runners, *ordered_guesses])):
            if guess not in sure_runners:
                if meter.work - start >= _WORK_UNIT * stage.admits_until:
                    break
                if costs_before and _is_out_of_reach(costs_before[guess], best_gain, margin, costs):
                    break
            if stage.depth.breadth == 1 and guess in costs and not costs[guess].lost:
                continue  # at that breadth, a second search can only save lost rounds

            meter.limit = start + _WORK_UNIT * stage.stops_at
            with suppress(WorkLimitReached):  # the plans improved so far still stand
                for guess_done in search.deepen(position, guess, stage.depth, stage.least_gap):
                    stage_done = 1 - _PROGRESS_LEFT_PER_GUESS ** (guesses_done + guess_done)
                    race_done = (stages_done + stage_done) / len(stages)
                    yield Standings(race_done * _LAST_PROGRESS, costs)
            meter.limit = inf

            costs = best_first(costs | {guess: search.cost_of(position, guess)})
            best_gain = max(best_gain, costs_before.get(guess, 0) - costs[guess].optimistic)
    yield Standings(1, costs)


def _is_out_of_reach(cost_before: float, best_gain: float, margin: float, costs: Costs) -> bool:
    """Whether a guess is too far behind for a deeper search to make it the best of `costs`.

    Its cost is assumed to fall by at most a multiple of `best_gain`, the largest fall that this
    stage has brought any guess, plus `margin`.
    """
    best_possible_cost = cost_before - _GAIN_ALLOWED * best_gain - margin
    return best_possible_cost > min(costs.values()).optimistic
