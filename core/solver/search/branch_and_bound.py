"""Looking ahead: branch and bound over the most promising guesses at each turn.

A group's cost is the guesses that its candidates still take, each times its weight, with a high
price on a loss. To cost a guess, each group that it leaves starts at a floor. Floors are swapped
for the costs of real plans, until all are known or the sum reaches the ceiling: the best so far.
Only a shortlist is tried, so a plan can always be played but may not be the best.
"""

from bisect import insort
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice
from math import inf
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from core.solver.meter import WorkMeter
from core.solver.tables.hard_mode import Limits
from core.solver.tables.reply_table import Group, Position, ReplyTable
from core.solver.tables.shortlist import Shortlist, shortlist

NEGLIGIBLE = 0.02
"""A group is taken at its floor if it has less than this share of the likeliest's weight."""

# What a lost round costs, in guesses.
_LOSS_AMONG_EQUALS = 1_000_000  # no saving in guesses makes up for one
_LOSS_AMONG_UNEQUALS = 1_000  # the very least likely mustn't be saved at everybody's expense
_OPTIMISTIC_LOSS = 5  # a deeper search will save most of them

_SMALL_GROUP = 12  # candidates; more are hardly ever split into ones by one of their own
_MOST_TIES = 200  # guesses with the lowest floor, which are compared for evenness
_STEP_WORK = 40_000


class Depth(NamedTuple):
    """How hard the search looks at each turn."""

    breadth: int
    """This many guesses are played out greedily."""
    width: int
    """The best this many of them are then searched at the same depth."""
    rescue: int = 0
    """While the best of them loses a round that might be saved, this breadth is tried too."""


GREEDY = Depth(breadth=1, width=1)
"""Always play the first guess of the shortlist."""


class GuessCost(NamedTuple):
    """What a guess and the play after it come to. The better of two is the lesser.

    Each figure is a sum over the candidates, each times its weight.
    """

    cost: float
    """The guesses, and the price of the lost rounds."""
    guesses: float
    lost: float
    weight: float

    @classmethod
    def of(cls, guesses: float, lost: float, weight: float, table: ReplyTable) -> "GuessCost":
        """Price the losses, and round the sums so that equal plans tie on every machine."""
        cost = guesses + _loss_cost(table) * lost
        return cls(round(cost, 6), round(guesses, 6), round(lost, 9), weight)

    @property
    def optimistic(self) -> float:
        """A cost that goes easy on losses, most of which a deeper search will save."""
        return self.guesses + _OPTIMISTIC_LOSS * self.lost


class _Plan(NamedTuple):
    """The best guess found for a position, and what the position costs with it."""

    cost: float
    guess: int


class _Move(NamedTuple):
    """A guess in a position, with the groups that it leaves."""

    position: Position
    guess: int
    groups: dict[int, Group]
    branching: int
    """The most groups that any guess makes, here or later."""


class _ScoutedMove(NamedTuple):
    """A move, and its cost if the play after it is greedy."""

    cost: float
    move: _Move


_NO_PLAN = _Plan(cost=inf, guess=-1)


class Search:
    """The best plans found so far for the positions of a table.

    Plans only ever improve, so a search can be deepened, or cut short, at any moment.
    """

    def __init__(self, table: ReplyTable, meter: WorkMeter) -> None:
        self.table = table
        self.meter = meter
        self._weights: list[float] = table.weights.tolist()
        self._loss_cost = _loss_cost(table)
        self._plans: dict[Position, _Plan] = {}
        self._own_splits: dict[Group, tuple[int, int]] = {}
        self._searched_up_to: dict[tuple[Position, Depth], float] = {}
        """No plan under this cost can be found at this depth."""
        self._shortlists: dict[tuple[Group, Limits], Shortlist] = {}
        self._shortlist_breadths: dict[tuple[Group, Limits], int] = {}

    def shortlist(self, position: Position, breadth: int) -> Shortlist:
        """Return a position's most promising guesses, from a shortlist at least this broad."""
        key = position.group, position.limits
        if self._shortlist_breadths.get(key, -1) < breadth:
            self._shortlists[key] = shortlist(self.table, position, breadth, self.meter)
            self._shortlist_breadths[key] = breadth
        return self._shortlists[key]

    def planned_guess(self, position: Position) -> int | None:
        """Return the guess of a position's plan, or None if it has no plan yet."""
        plan = self._plans.get(position)
        return None if plan is None else plan.guess

    def best_guess(self, position: Position, depth: Depth = GREEDY) -> int:
        """Return the planned guess, after a search at this depth if there is no plan yet."""
        plan = self._plans.get(position)
        if plan is None:
            plan = self._plan(position, depth, inf)
        return plan.guess

    def set_plan(self, position: Position, guess: int, cost: GuessCost) -> None:
        """Make a guess the plan for a position."""
        self._plans[position] = _Plan(cost.cost, guess)

    def deepen(
        self, position: Position, guess: int, depth: Depth, least_gap: int = 0
    ) -> Iterator[float]:
        """Search the groups that a guess leaves, and yield the share that is done after each.

        With a `least_gap`, only groups whose plans are so many guesses above their floors count.
        """
        groups = self.table.split(position.group, guess)
        done = 0
        for reply, group in self._worth_searching(position.group, groups):
            after = self.table.after(position, guess, reply, group)
            if not least_gap or self._is_above_floor(after, least_gap):
                self._plan(after, depth, inf)
            done += len(group)
            yield done / len(position.group)

    def deepen_fully(self, position: Position, guess: int, depth: Depth) -> None:
        """Search the groups that a guess leaves, without reporting progress."""
        for _ in self.deepen(position, guess, depth):
            pass

    def cost_of(self, position: Position, guess: int) -> GuessCost:
        """Return the figures of a guess and the best play found after it."""
        guesses, lost = self._play_out(position, guess)
        return GuessCost.of(guesses, lost, self._weight(position.group), self.table)

    def _is_above_floor(self, position: Position, gap: int) -> bool:
        """Whether a position's plan costs at least `gap` more than its lowest floor."""
        if len(position.group) <= gap:
            return False
        plan = self._plan(position, GREEDY, inf)
        return plan.cost - min(self.shortlist(position, 1).floors) >= gap

    def _plan(self, position: Position, depth: Depth, ceiling: float) -> _Plan:
        """Return the best plan known, after a search for one that costs less than the ceiling."""
        group, tries, _ = position
        if len(group) <= 2 or tries <= 1:  # all that can be done is to try them in turn
            return _Plan(self._floor(group, tries, branching=1), group[0])
        known = self._plans.get(position, _NO_PLAN)
        if depth == GREEDY and known is not _NO_PLAN:
            return known

        ceiling = min(ceiling, known.cost)
        if self._searched_up_to.get((position, depth), 0) < ceiling:
            obvious = self._obvious_plan(position)
            if obvious is None:
                self._searched_up_to[position, depth] = self._try_moves(position, depth, ceiling)
            else:
                self._plans[position] = obvious
                self._searched_up_to[position, depth] = inf
        return self._plans.get(position, _NO_PLAN)

    # Small groups, which most are

    def _obvious_plan(self, position: Position) -> _Plan | None:
        """Return the very best plan for a small group, if that can be seen without a search."""
        group, tries, _ = position
        size = len(group)
        parts, guess = self._best_own_split(group)
        if parts == size:
            return _Plan(self._floor(group, tries, branching=size), guess)
        if size > _SMALL_GROUP or tries <= 2 or not self.table.equal_odds:
            return None
        # One pair left costs as much as a perfect split by a word that can't win.
        if parts == size - 1:
            return _Plan(2 * size, guess)
        # Under hard mode's limits, a shortlist of the few legal guesses is as quick.
        if self.table.hard_mode.restricts:
            return None
        return self._plan_at_floor(position)

    def _plan_at_floor(self, position: Position) -> _Plan | None:
        """Return the guess with the lowest floor as a plan, if its groups can be won at theirs."""
        table = self.table
        rows = np.array(position.group)
        self.meter.tick(2 * _STEP_WORK)
        # A guess's floor is three for each candidate, less what it saves.
        replies = table.countable_replies[rows]
        savings = table.count_groups(replies, self.meter)
        savings[rows] += 1  # a candidate may win at once
        savings *= table.hard_mode.legal(position.limits).view(np.uint8)
        most_saved = int(savings.max())
        if not most_saved:
            return None

        # Of the guesses that tie, the one that keeps the fewest pairs together is the likeliest.
        tied = np.flatnonzero(savings == most_saved)[:_MOST_TIES]
        replies = replies.take(tied, axis=1)
        is_together = (replies[:, None] == replies).view(np.uint8)
        pairs_together = np.add.reduce(is_together, axis=(0, 1), dtype=np.uint8)
        guess = int(tied[pairs_together.argmin()])

        for group in table.split(position.group, guess).values():
            if len(group) > 2:
                parts, _ = self._best_own_split(group)
                if parts < len(group):
                    return None
        return _Plan(3 * len(rows) - most_saved, guess)

    def _best_own_split(self, group: Group) -> tuple[int, int]:
        """Return the most parts that one of a group's own words makes of it, and that word.

        A large group isn't tried, and is said to have no parts.
        """
        if len(group) > _SMALL_GROUP:
            return 0, -1
        if group not in self._own_splits:
            self.meter.tick(_STEP_WORK)
            self._own_splits[group] = self.table.best_own_split(group)
        return self._own_splits[group]

    # The search proper

    def _try_moves(self, position: Position, depth: Depth, ceiling: float) -> float:
        """Try the shortlist, keep any plan under the ceiling, and return the new ceiling."""
        branching = self.shortlist(position, depth.breadth).branching
        floor = self._floor(position.group, position.tries, branching)
        # A plan that costs this much must be losing a round that the floor saves.
        losing_cost = floor + self._loss_cost * self._weights[position.group[0]] / 2

        def hopeful_guesses() -> Iterator[int]:
            """Yield the guesses whose floors are under the ceiling, as it stands at the time."""
            for breadth in (depth.breadth, depth.rescue):
                guesses, floors, _ = self.shortlist(position, breadth)
                for guess, guess_floor in zip(guesses, floors, strict=True):
                    if guess_floor < ceiling:
                        yield guess
                if ceiling < losing_cost:
                    return

        moves = self._distinct_moves(position, hopeful_guesses(), branching)
        if depth.breadth > depth.width:
            scouted = self._order_by_greedy_cost(islice(moves, depth.breadth), depth.width, floor)
            moves = chain(scouted, moves)
        if floor >= ceiling:
            return ceiling

        for tried, move in enumerate(moves, 1):
            cost = self._cost(move, depth, ceiling)
            if cost < ceiling:
                self._plans[position] = _Plan(cost, move.guess)
                ceiling = cost
            needs_rescue = depth.rescue > 0 and ceiling >= losing_cost
            if ceiling <= floor or (tried >= depth.width and not needs_rescue):
                break
        return ceiling

    def _distinct_moves(
        self, position: Position, guesses: Iterable[int], branching: int
    ) -> Iterator[_Move]:
        """Yield a move for each guess, unless it makes the very same groups as an earlier one."""
        seen = set()
        for guess in guesses:
            groups = self.table.split(position.group, guess)
            self.meter.tick(_STEP_WORK + 1000 * len(position.group))
            partition = frozenset(groups.values())
            if partition not in seen:
                seen.add(partition)
                yield _Move(position, guess, groups, branching)

    def _order_by_greedy_cost(self, moves: Iterable[_Move], keep: int, floor: float) -> list[_Move]:
        """Return moves in order of their cost under greedy play. Only the first `keep` are sure."""
        ranked: list[_ScoutedMove] = []
        for move in moves:
            ceiling = ranked[keep - 1].cost if len(ranked) >= keep else inf
            cost = self._cost(move, GREEDY, ceiling)
            insort(ranked, _ScoutedMove(cost, move), key=attrgetter("cost"))
            if cost <= floor:
                break
        return [scouted.move for scouted in ranked]

    def _cost(self, move: _Move, depth: Depth, ceiling: float) -> float:
        """Return the cost of a move at this depth, or a floor at or above the ceiling."""
        position, guess, groups, branching = move
        tries = position.tries - 1
        floors = {reply: self._floor(group, tries, branching) for reply, group in groups.items()}
        cost = self._weight(position.group) + sum(floors.values())
        to_search = self._worth_searching(position.group, groups)

        # Cheap news first: a group that none of its own words splits into ones takes two each.
        if self.table.equal_odds:
            for reply, group in to_search:
                if cost < ceiling and floors[reply] < 2 * len(group):
                    parts, _ = self._best_own_split(group)
                    if 0 < parts < len(group):
                        floors[reply] += 1
                        cost += 1

        for reply, group in to_search:
            if cost >= ceiling:
                break
            cost -= floors[reply]
            after = self.table.after(position, guess, reply, group)
            cost += self._plan(after, depth, ceiling - cost).cost
        return cost

    def _worth_searching(self, whole: Group, groups: dict[int, Group]) -> list[tuple[int, Group]]:
        """Return the replies and groups that are too large and likely to be taken at their floors.

        The largest come first, as they are likeliest to exceed their floors and end a sum early.
        """
        least_weight = NEGLIGIBLE * self._weights[whole[0]]
        worth_searching = [
            (reply, group)
            for reply, group in groups.items()
            if len(group) > 2 and self._weights[group[0]] >= least_weight
        ]
        worth_searching.sort(key=_largest_group_first)
        return worth_searching

    def _play_out(self, position: Position, guess: int) -> tuple[float, float]:
        """Follow the plans after a guess, and return the weighted guesses and lost rounds."""
        self.meter.tick(_STEP_WORK)
        groups = self.table.split(position.group, guess)
        planned = dict(self._worth_searching(position.group, groups))
        tries = position.tries - 1
        guesses = self._weight(position.group)
        lost = 0.0
        for reply, group in groups.items():
            if tries <= 1:
                guesses += tries * self._weight(group)
                lost += self._weight(group[tries:])
            elif reply in planned:
                after = self.table.after(position, guess, reply, group)
                later_guesses, later_lost = self._play_out(after, self.best_guess(after))
                guesses += later_guesses
                lost += later_lost
            else:
                guesses += self._floor(group, tries=2, branching=len(group))
        return guesses, lost

    def _weight(self, group: Group) -> float:
        """Return the total weight of some candidates."""
        if self.table.equal_odds:
            return len(group)
        return sum([self._weights[row] for row in group])

    def _floor(self, group: Group, tries: int, branching: int) -> float:
        """Return the cost if each guess won a candidate and split the rest `branching` ways."""
        if self.table.equal_odds:
            return _floor_among_equals(len(group), tries, branching)
        costs = _least_costs(len(group), tries, branching, self._loss_cost)
        return sum([self._weights[row] * cost for row, cost in zip(group, costs, strict=True)])


def _largest_group_first(reply_and_group: tuple[int, Group]) -> int:
    """Return a key that sorts the larger of two groups first."""
    _, group = reply_and_group
    return -len(group)


def _loss_cost(table: ReplyTable) -> int:
    """Return what a lost round costs the search, in guesses."""
    return _LOSS_AMONG_EQUALS if table.equal_odds else _LOSS_AMONG_UNEQUALS


@lru_cache(maxsize=1024)
def _least_costs(size: int, tries: int, branching: int, loss_cost: int) -> list[float]:
    """Return the least that each of `size` candidates can cost, in rising order.

    The first turn finds one, and each later turn `branching` times as many as the last.
    """
    costs: list[float] = []
    turn = 1
    while len(costs) < size and turn <= tries:
        found = min(branching ** (turn - 1), size - len(costs))
        costs += [turn] * found
        turn += 1
    lost = size - len(costs)
    return costs + [tries + loss_cost] * lost


@lru_cache(maxsize=1 << 16)
def _floor_among_equals(size: int, tries: int, branching: int) -> float:
    """Return the least that a group of equally likely candidates can cost."""
    return sum(_least_costs(size, tries, branching, _LOSS_AMONG_EQUALS))
