"""The first guesses race each other: all are played out cheaply, and the leaders more deeply.

A race is a series of stages, each at a greater depth than the last. In each, the guesses run in
order of how they did before, while the stage's work lasts. An effort is just a list of stages.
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

# How many guesses will run isn't known, so each leaves this share of the progress that was left.
_PROGRESS_LEFT_PER_GUESS = 0.7
_LAST_PROGRESS = 0.99  # only the final report has 1

Costs = dict[int, GuessCost]
"""The figures of some guesses, by column. Where the order matters, the best comes first."""


class RaceStage(NamedTuple):
    """One pass over the guesses. Work is counted in `_WORK_UNIT`s from the start of the race."""

    depth: Depth
    sure_runners: int
    """This many of the leaders always run."""
    admits_until: float
    """The others run too, in order, until this much work is done."""
    stops_at: float = inf
    """Any search is cut short when this much work is done."""
    least_gap: int = 0
    """Only groups whose plans are this many guesses above their floors are searched."""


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
"""The race behind a first answer."""


def stages_for(effort: Effort, table: ReplyTable) -> tuple[RaceStage, ...]:
    """Return the stages of an effort's race.

    A shortlist goes by floors, so the normal effort looks again where they proved far out. In hard
    mode, and in a game with few replies, they always are, and that would double the time.
    """
    floors_are_close = table.equal_odds and not (table.has_few_replies or table.hard_mode.restricts)
    if effort is Effort.NORMAL and floors_are_close:
        return (*_STAGES[effort], _SECOND_LOOK)
    return _STAGES[effort]


class Standings(NamedTuple):
    """How a race stands."""

    progress: float
    costs: Costs
    """The guesses played out so far. It is a new dictionary whenever one of them has changed."""


def leader_of(costs: Costs) -> int:
    """Return the guess that comes first."""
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
    seeded: Sequence[int] = (),
) -> Iterator[Standings]:
    """Put guesses through the stages, and yield the standings as they go.

    The `seeded` guesses run in every stage, so that they can be compared with the winner.
    """
    meter = search.meter
    start = meter.work
    margin = min(len(position.group) / _CANDIDATES_PER_MARGIN, _WIDEST_MARGIN)
    costs: Costs = {}
    for stages_done, stage in enumerate(stages):
        before = {guess: cost.optimistic for guess, cost in costs.items()}
        field = sorted(before, key=before.__getitem__) if before else entrants
        sure_runners = [*field[: stage.sure_runners], *seeded]
        best_gain = 0.0
        for place, guess in enumerate(dict.fromkeys([*sure_runners, *field])):
            if guess not in sure_runners:
                if meter.work - start >= _WORK_UNIT * stage.admits_until:
                    break
                if before and _is_out_of_reach(before[guess], best_gain, margin, costs):
                    break
            if stage.depth.breadth == 1 and guess in costs and not costs[guess].lost:
                continue  # at that breadth, a second search can only save lost rounds

            meter.limit = start + _WORK_UNIT * stage.stops_at
            with suppress(WorkLimitReached):  # the plans improved so far still stand
                for share in search.deepen(position, guess, stage.depth, stage.least_gap):
                    stage_done = 1 - _PROGRESS_LEFT_PER_GUESS ** (place + share)
                    race_done = (stages_done + stage_done) / len(stages)
                    yield Standings(race_done * _LAST_PROGRESS, costs)
            meter.limit = inf

            costs = best_first(costs | {guess: search.cost_of(position, guess)})
            best_gain = max(best_gain, before.get(guess, 0) - costs[guess].optimistic)
    yield Standings(1, costs)


def _is_out_of_reach(cost_before: float, best_gain: float, margin: float, costs: Costs) -> bool:
    """Whether a guess is too far behind to take the lead, going by what the others have gained."""
    best_hope = cost_before - _GAIN_ALLOWED * best_gain - margin
    return best_hope > min(costs.values()).optimistic
