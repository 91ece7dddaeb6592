"""The first guesses race each other: all are played out cheaply, and the leaders more deeply."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import inf
from operator import itemgetter
from typing import NamedTuple

from core.advice import Effort
from core.solver.meter import WorkLimitReached
from core.solver.search.branch_and_bound import GREEDY, Depth, GuessCost, Search
from core.solver.tables.groups import FEW_REPLIES
from core.solver.tables.reply_table import Position, ReplyTable

ENTRANTS = 12
_UNIT = 1e9  # of work: somewhat under a second


class RaceStage(NamedTuple):
    """Work is counted in `_UNIT`s from the start of the race."""

    depth: Depth
    entrants: int
    """This many of the leaders always run."""
    admits: float
    """The others do, in order, until this much work is done."""
    stops: float = inf
    doubt: int = 0
    """Only groups whose plans are this many guesses above their floors are searched."""


_BROAD = Depth(16, 1, rescue=100)
HEATS = {
    Effort.QUICK: (
        RaceStage(GREEDY, 2, 0.3),
        RaceStage(Depth(1, 1, rescue=16), 1, 0.05, 3),
        RaceStage(Depth(8, 1, rescue=16), 1, 0.05, 0.2),
    ),
    Effort.NORMAL: (RaceStage(GREEDY, 5, 3), RaceStage(_BROAD, 1, 4.5, 18)),
    Effort.MAX: (
        RaceStage(GREEDY, ENTRANTS, 0),
        RaceStage(_BROAD, 2, 8, 40),
        RaceStage(Depth(30, 3, rescue=100), 1, 8, 60),
        RaceStage(Depth(100, 100, rescue=100), 1, 8, 14),
    ),
}
HEATS[Effort.EXACT] = HEATS[Effort.NORMAL]  # which give the proof its first plan
_SECOND_LOOK = RaceStage(Depth(60, 3), 1, 0, 10, doubt=30)
GLANCE = (RaceStage(GREEDY, 3, 0),)
"""For a first answer."""


def heats_for(effort: Effort, table: ReplyTable) -> tuple[RaceStage, ...]:
    """A shortlist goes by floors, so the normal effort looks again where they proved far out.

    In hard mode, and in a game with few replies, they always are, and it would double the time.
    """
    sharp = table.even and len(table.codes) > FEW_REPLIES and not table.referee.restricts
    return (*HEATS[effort], _SECOND_LOOK) if effort is Effort.NORMAL and sharp else HEATS[effort]


class Leaders(NamedTuple):
    progress: float
    outlooks: dict[int, GuessCost]
    """Of the guesses played out so far, the best first."""


def race(
    search: Search,
    position: Position,
    entrants: Sequence[int],
    heats: Sequence[RaceStage],
    seeded: Sequence[int] = (),
) -> Iterator[Leaders]:
    """`seeded` guesses run in every heat, so that they can be compared with the winner."""
    meter, start = search.meter, search.meter.work
    outlooks: dict[int, GuessCost] = {}
    margin = min(len(position.group) / 50, 2)  # in guesses, summed over the candidates
    for number, heat in enumerate(heats):
        before = {guess: outlook.promise for guess, outlook in outlooks.items()}
        field, gain = sorted(before, key=before.__getitem__) or entrants, 0.0
        certain = [*field[: heat.entrants], *seeded]
        for place, guess in enumerate(dict.fromkeys([*certain, *field])):
            spent = meter.work - start >= _UNIT * heat.admits
            # What this depth did for the others says how much it could do for the next.
            outrun = before and before[guess] - 1.5 * gain - margin > min(outlooks.values()).promise
            if guess not in certain and (spent or outrun):
                break
            if heat.depth.breadth == 1 and guess in outlooks and not outlooks[guess].lost:
                continue  # this heat only saves lost rounds
            meter.limit = start + _UNIT * heat.stops
            with suppress(WorkLimitReached):  # the plans improved so far still stand
                for share in search.deepen(position, guess, heat.depth, heat.doubt):
                    done = 1 - 0.7 ** (place + share)  # how many will run isn't known
                    yield Leaders((number + done) / len(heats) * 0.99, outlooks)
            meter.limit = inf
            outlooks = outlooks | {guess: search.outlook(position, guess)}
            outlooks = dict(sorted(outlooks.items(), key=itemgetter(1)))
            gain = max(gain, before.get(guess, 0) - outlooks[guess].promise)
    yield Leaders(1, outlooks)
