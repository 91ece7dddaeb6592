"""Looking ahead: branch and bound over the most promising guesses at each turn.

A group is the candidates that give a guess the same reply. Its cost is the number of guesses that
each candidate still takes, times the candidate's weight, summed, with a high penalty for a loss. A
plan is the best guess found so far for a position, with its cost.

To cost a guess, each group that it leaves starts at a lower bound. Those are replaced by the costs
of real plans, until all are known or the sum reaches the upper bound, which is the best cost so
far. Only a shortlist of guesses is tried, so a plan can always be played but may not be the best.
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
from core.solver.tables.arrays import Replies
from core.solver.tables.hard_mode import Limits
from core.solver.tables.reply_table import Group, Position, ReplyTable
from core.solver.tables.shortlist import Shortlist, make_shortlist

NEGLIGIBLE = 0.02
"""A candidate with less than this share of the likeliest one's weight isn't worth a search."""

# What a lost round costs, in guesses.
_LOSS_AMONG_EQUALS = 1_000_000  # no saving in guesses makes up for one
_LOSS_AMONG_UNEQUALS = 1_000  # the very least likely mustn't be saved at everybody's expense
_OPTIMISTIC_LOSS = 5  # low, for ranking guesses whose losses a deeper search will mostly avoid

_SMALL_GROUP = 12  # in a larger group, a candidate hardly ever distinguishes all the others
_MOST_TIES = 200  # guesses with the lowest lower bound, which are compared for evenness
_STEP_WORK = 40_000
_SPLIT_WORK_PER_CANDIDATE = 1_000
_GUESS_DIGITS = 6
_LOSS_DIGITS = 9  # more, since the weight of a lost candidate can be tiny


class Depth(NamedTuple):
    """How many guesses the search tries in each position."""

    breadth: int
    """The number of guesses that are costed with greedy play after them."""
    width: int
    """The number of the best of those that are then searched again, at this same depth."""
    rescue: int = 0
    """A greater breadth, used while the best guess loses a round that might be saved, or 0."""


GREEDY = Depth(breadth=1, width=1)
"""Always play the first guess of the shortlist."""


class GuessCost(NamedTuple):
    """The totals for a guess and the play after it. Of two, the one that sorts first is better.

    Each field is a sum over the candidates, in which a candidate counts by its weight. Dividing by
    `weight` gives an average.
    """

    cost: float
    """The guesses, plus a penalty for the lost rounds."""
    guesses: float
    lost: float
    weight: float

    @classmethod
    def of(cls, guesses: float, lost: float, weight: float, table: ReplyTable) -> "GuessCost":
        """Build a `GuessCost` from total guesses and losses, adding the table's loss penalty.

        The totals are rounded, so that equally good plans tie on every machine.
        """
        cost = guesses + _loss_cost(table) * lost
        return cls(
            cost=round(cost, _GUESS_DIGITS),
            guesses=round(guesses, _GUESS_DIGITS),
            lost=round(lost, _LOSS_DIGITS),
            weight=weight,
        )

    @property
    def optimistic(self) -> float:
        """The cost with only a small penalty for losses, since a deeper search avoids most."""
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
_NOT_EXAMINED = (0, -1)  # no replies counted, and no guess


class Search:
    """A branch-and-bound search, which remembers its plan for each position of a table.

    A plan is the best guess found so far, with its cost. Plans only ever improve, so a search can
    be deepened, or cut short, at any moment.
    """

    def __init__(self, table: ReplyTable, meter: WorkMeter) -> None:
        """Start with no plans. All work is reported to `meter`."""
        self.table = table
        self.meter = meter
        self._weights: list[float] = table.weights.tolist()
        """How likely each candidate is, by its row in the table."""
        self._loss_cost = _loss_cost(table)
        """The penalty for a lost round, in guesses."""
        self._plans: dict[Position, _Plan] = {}
        """The best guess found so far for each position, with its cost."""
        self._splits_by_member: dict[Group, tuple[int, int]] = {}
        """The cached results of `_best_split_by_member`."""
        self._exhausted_below: dict[tuple[Position, Depth], float] = {}
        """For a position and a depth, a cost below which that search has found no plan."""
        self._shortlists: dict[tuple[Group, Limits], Shortlist] = {}
        """The most promising guesses for some candidates, under hard mode's limits."""
        self._shortlist_breadths: dict[tuple[Group, Limits], int] = {}
        """How many guesses each of those shortlists was made for."""

    def shortlist(self, position: Position, breadth: int) -> Shortlist:
        """Return a position's most promising guesses, for a search of at least this breadth.

        The result is cached, and is computed again only if a greater breadth is asked for.
        """
        key = position.group, position.limits
        cached_breadth = self._shortlist_breadths.get(key)
        if cached_breadth is None or cached_breadth < breadth:
            self._shortlists[key] = make_shortlist(self.table, position, breadth, self.meter)
            self._shortlist_breadths[key] = breadth
        return self._shortlists[key]

    def planned_guess(self, position: Position) -> int | None:
        """Return the guess of a position's plan, or None if it has no plan yet."""
        plan = self._plans.get(position)
        return None if plan is None else plan.guess

    def best_guess(self, position: Position, depth: Depth = GREEDY) -> int:
        """Return the best guess found for a position, first searching it if it has no plan."""
        plan = self._plans.get(position)
        if plan is None:
            plan = self._find_plan(position, depth, inf)
        return plan.guess

    def set_plan(self, position: Position, guess: int, cost: GuessCost) -> None:
        """Record a guess, with its cost, as the best one for a position."""
        self._plans[position] = _Plan(cost.cost, guess)

    def deepen(
        self, position: Position, guess: int, depth: Depth, least_gap: int = 0
    ) -> Iterator[float]:
        """Search each position that a guess may lead to, so as to improve its stored plan.

        This yields the fraction done after each position. A position has little to gain if its plan
        is within `least_gap` guesses of its lower bound, so it is skipped. With a `least_gap` of 0,
        none is skipped.
        """
        groups = self.table.split(position.group, guess)
        candidates_done = 0
        for reply, group in self._groups_worth_searching(position.group, groups):
            after = self.table.after(position, guess, reply, group)
            if least_gap == 0 or self._exceeds_lower_bound(after, least_gap):
                self._find_plan(after, depth, upper_bound=inf)
            candidates_done += len(group)
            yield candidates_done / len(position.group)

    def deepen_fully(self, position: Position, guess: int, depth: Depth) -> None:
        """Run `deepen` to its end: search each position that a guess may lead to."""
        for _ in self.deepen(position, guess, depth):
            pass

    def cost_of(self, position: Position, guess: int) -> GuessCost:
        """Return the total guesses and losses if `guess` is followed by the best play found."""
        guesses, lost = self._play_out(position, guess)
        return GuessCost.of(guesses, lost, self._total_weight(position.group), self.table)

    def _exceeds_lower_bound(self, position: Position, gap: int) -> bool:
        """Whether a position's plan costs at least `gap` guesses more than its lower bound.

        A position with no more than `gap` candidates is assumed not to, without being searched.
        """
        if len(position.group) <= gap:
            return False
        plan = self._find_plan(position, GREEDY, upper_bound=inf)
        # Even the narrowest shortlist has several guesses, each with a lower bound of its own.
        lower_bound = min(self.shortlist(position, breadth=1).lower_bounds)
        return plan.cost - lower_bound >= gap

    def _find_plan(self, position: Position, depth: Depth, upper_bound: float) -> _Plan:
        """Search a position for a plan cheaper than `upper_bound`, and return the best one known.

        A plan is a guess with its cost. The one returned may cost more than `upper_bound`, and is
        `_NO_PLAN` if none is known. The search is skipped if it has already been done at this
        depth, for a bound at least as high.
        """
        group, tries, _ = position
        if len(group) <= 2 or tries <= 1:  # the best play is to guess the candidates in turn
            return _Plan(self._lower_bound(group, tries, branching=1), group[0])
        known = self._plans.get(position, _NO_PLAN)
        # Greedy play is the shallowest search, so it settles for any plan that is known.
        if depth == GREEDY and known is not _NO_PLAN:
            return known

        upper_bound = min(upper_bound, known.cost)
        # An earlier search at this depth may have shown that no plan costs less than this.
        no_plan_below = self._exhausted_below.get((position, depth), 0)
        if no_plan_below >= upper_bound:
            return known

        obvious = self._obvious_plan(position)
        if obvious is not None:
            self._plans[position] = obvious
            # No plan can beat it, and infinity stops any later search at this depth.
            self._exhausted_below[position, depth] = inf
            return obvious
        # This stores any better plan that it finds. It found none below the bound that it returns.
        final_bound = self._try_moves(position, depth, upper_bound)
        self._exhausted_below[position, depth] = final_bound
        return self._plans.get(position, _NO_PLAN)

    # Shortcuts for small groups, which are the majority

    def _obvious_plan(self, position: Position) -> _Plan | None:
        """Return a small position's best possible plan if a shortcut finds it, or else None.

        A plan is a guess, with the total guesses that it takes to find every candidate.
        """
        group, tries, _ = position
        size = len(group)
        reply_count, guess = self._best_split_by_member(group)
        # Nothing can beat a candidate that gets a different reply from every candidate.
        if reply_count == size:
            return _Plan(self._lower_bound(group, tries, branching=size), guess)

        # The other shortcuts need a few equally likely candidates, and at least three tries.
        if size > _SMALL_GROUP or tries <= 2 or not self.table.equal_odds:
            return None
        just_two_share_a_reply = reply_count == size - 1
        if just_two_share_a_reply:
            # Finding the guessed word takes 1 guess, one of that pair takes 3, and the rest take 2.
            # That averages 2 each. Guessing a word that can't win takes at least 2 each, too.
            return _Plan(2 * size, guess)
        # Hard mode leaves few legal guesses, so an ordinary search is as quick as a shortcut.
        if self.table.hard_mode.restricts:
            return None
        return self._plan_meeting_lower_bound(position)

    def _plan_meeting_lower_bound(self, position: Position) -> _Plan | None:
        """Return a provably best plan for equally likely candidates, or None if none is found.

        Start from a cost of three guesses for each candidate. A guess saves one for each different
        reply, since one candidate with that reply can be found second. It saves one more if it may
        win at once. No plan that begins with that guess can cost less.

        The guess that saves most is the best, if that cost can be attained. It can if each group
        that the guess leaves has a member that distinguishes all the others.
        """
        guess_and_saving = self._guess_that_saves_most(position)
        if guess_and_saving is None:
            return None
        guess, saving = guess_and_saving
        for group in self.table.split(position.group, guess).values():
            if len(group) > 2:  # of two candidates, either one distinguishes the other
                reply_count, _ = self._best_split_by_member(group)
                if reply_count < len(group):
                    return None
        return _Plan(3 * len(position.group) - saving, guess)

    def _guess_that_saves_most(self, position: Position) -> tuple[int, int] | None:
        """Return the legal guess with the greatest saving, and that saving. None if none is legal.

        A guess's saving is the number of different replies that it can get, plus one if it may win.
        """
        table = self.table
        rows = np.array(position.group)
        self.meter.tick(2 * _STEP_WORK)
        replies = table.countable_replies[rows]
        savings = table.count_groups(replies, self.meter)  # one for each guess
        savings[rows] += 1  # a candidate's index as a guess is the same as its row
        savings *= table.hard_mode.legal(position.limits).view(np.uint8)  # 0 if illegal
        most_saved = int(savings.max())
        if most_saved == 0:  # no guess is legal
            return None

        # Of the guesses that tie, the one with the most even split is likeliest to meet its bound.
        tied = np.flatnonzero(savings == most_saved)[:_MOST_TIES]
        replies_to_tied = replies.take(tied, axis=1)  # each guess has a column
        guess = int(tied[_column_with_fewest_equal_pairs(replies_to_tied)])
        return guess, most_saved

    def _best_split_by_member(self, group: Group) -> tuple[int, int]:
        """Find the candidate that, as a guess, splits its own group into the most parts.

        Return the number of parts (one for each different reply), and the candidate. The result is
        cached. A large group isn't worth examining, and gives `_NOT_EXAMINED`, which has 0 parts.
        """
        if len(group) > _SMALL_GROUP:
            return _NOT_EXAMINED
        if group not in self._splits_by_member:
            self.meter.tick(_STEP_WORK)
            self._splits_by_member[group] = self.table.best_own_split(group)
        return self._splits_by_member[group]

    def _no_member_splits_fully(self, group: Group) -> bool:
        """Whether it is known that no member of a group, as a guess, tells all the others apart."""
        if len(group) > _SMALL_GROUP:
            return False  # a large group is never examined, so nothing is known
        reply_count, _ = self._best_split_by_member(group)
        return reply_count < len(group)

    # The search proper

    def _try_moves(self, position: Position, depth: Depth, upper_bound: float) -> float:
        """Cost the shortlisted guesses, and store the best as the plan if it beats `upper_bound`.

        Return the new upper bound: the cost of that plan, or the old bound if no guess beat it.

        First, `depth.breadth` guesses are ordered by their cost under greedy play. Then the best
        `depth.width` of them are searched fully. If the best so far still loses a round, the search
        goes on to try to rescue it, with a shortlist of breadth `depth.rescue`.
        """
        branching = self.shortlist(position, depth.breadth).branching
        lower_bound = self._lower_bound(position.group, position.tries, branching)
        losing_cost = self._cost_that_implies_a_loss(position.group, lower_bound)

        def guesses_under_bound() -> Iterator[int]:
            """Yield each guess that may beat `upper_bound`, as the loop below has lowered it."""
            for breadth in (depth.breadth, depth.rescue):
                guesses, lower_bounds, _ = self.shortlist(position, breadth)
                for guess, guess_bound in zip(guesses, lower_bounds, strict=True):
                    if guess_bound < upper_bound:
                        yield guess
                if upper_bound < losing_cost:
                    return  # there is no loss to rescue

        moves = self._distinct_moves(position, guesses_under_bound(), branching)
        if depth.breadth > depth.width:
            first_moves = islice(moves, depth.breadth)
            scouted = self._order_by_greedy_cost(first_moves, depth.width, lower_bound)
            moves = chain(scouted, moves)  # `moves` resumes after those that were scouted
        if lower_bound >= upper_bound:
            return upper_bound

        for tried_count, move in enumerate(moves, 1):
            cost = self._cost_of_move(move, depth, upper_bound)
            if cost < upper_bound:
                self._plans[position] = _Plan(cost, move.guess)
                upper_bound = cost
            needs_rescue = depth.rescue > 0 and upper_bound >= losing_cost
            has_tried_enough = tried_count >= depth.width and not needs_rescue
            cannot_improve = upper_bound <= lower_bound
            if has_tried_enough or cannot_improve:
                break
        return upper_bound

    def _cost_that_implies_a_loss(self, group: Group, lower_bound: float) -> float:
        """Return a threshold: a plan that costs this much is assumed to have an avoidable loss.

        The penalty for a loss dwarfs the cost of extra guesses. So only a loss explains a cost that
        is even half a penalty above the group's `lower_bound`.
        """
        likeliest = group[0]
        penalty = self._loss_cost * self._weights[likeliest]
        return lower_bound + penalty / 2

    def _distinct_moves(
        self, position: Position, guesses: Iterable[int], branching: int
    ) -> Iterator[_Move]:
        """Yield a `_Move` for each guess, unless an earlier one makes the same groups."""
        seen = set()
        for guess in guesses:
            groups = self.table.split(position.group, guess)
            self.meter.tick(_STEP_WORK + _SPLIT_WORK_PER_CANDIDATE * len(position.group))
            partition = frozenset(groups.values())
            if partition not in seen:
                seen.add(partition)
                yield _Move(position, guess, groups, branching)

    def _order_by_greedy_cost(
        self, moves: Iterable[_Move], keep_count: int, lower_bound: float
    ) -> list[_Move]:
        """Return moves sorted by their cost when the play after them is greedy, the lowest first.

        Only the order of the first `keep_count` is reliable, since costing a move stops once it
        can't be among them. If a move attains `lower_bound`, none can beat it, and later moves are
        left out.
        """
        ranked: list[_ScoutedMove] = []
        for move in moves:
            upper_bound = inf
            if len(ranked) >= keep_count:
                last_kept = ranked[keep_count - 1]
                upper_bound = last_kept.cost  # a move must beat this one to be kept
            cost = self._cost_of_move(move, GREEDY, upper_bound)
            insort(ranked, _ScoutedMove(cost, move), key=attrgetter("cost"))
            if cost <= lower_bound:
                break
        return [scouted.move for scouted in ranked]

    def _cost_of_move(self, move: _Move, depth: Depth, upper_bound: float) -> float:
        """Return the total cost of a move, searching each group that it leaves at this depth.

        Each group starts at a lower bound, which is then replaced by the cost of its best plan.
        Once the total reaches `upper_bound` the move is of no use, so the work stops, and the
        result is only known to be at least `upper_bound`.
        """
        position, guess, groups, branching = move
        tries = position.tries - 1
        lower_bounds = {
            reply: self._lower_bound(group, tries, branching) for reply, group in groups.items()
        }
        cost = self._total_weight(position.group) + sum(lower_bounds.values())
        to_search = self._groups_worth_searching(position.group, groups)

        # A quick test raises some bounds before any search. A group can average under 2 guesses
        # only if one member tells all the others apart. If none does, its bound rises by 1.
        if self.table.equal_odds:
            for reply, group in to_search:
                is_under_two_each = lower_bounds[reply] < 2 * len(group)
                if cost < upper_bound and is_under_two_each and self._no_member_splits_fully(group):
                    lower_bounds[reply] += 1
                    cost += 1

        for reply, group in to_search:
            if cost >= upper_bound:
                break
            cost_without_group = cost - lower_bounds[reply]
            after = self.table.after(position, guess, reply, group)
            plan = self._find_plan(after, depth, upper_bound - cost_without_group)
            cost = cost_without_group + plan.cost
        return cost

    def _groups_worth_searching(
        self, parent_group: Group, groups: dict[int, Group]
    ) -> list[tuple[int, Group]]:
        """Return the (reply, group) pairs that need a search, from a split of `parent_group`.

        A group of one or two needs none, and nor does one whose candidates all have negligible
        weight. The largest come first, as they are likeliest to exceed their lower bounds and cut a
        search short.
        """
        # A group is sorted by weight, so its first candidate is its likeliest.
        least_weight = NEGLIGIBLE * self._weights[parent_group[0]]
        worth_searching = [
            (reply, group)
            for reply, group in groups.items()
            if len(group) > 2 and self._weights[group[0]] >= least_weight
        ]
        worth_searching.sort(key=_largest_group_first)
        return worth_searching

    def _play_out(self, position: Position, guess: int) -> tuple[float, float]:
        """Play a guess and then the stored plans against every candidate of a position.

        Return the total guesses and the total lost rounds, counting each candidate by its weight. A
        group that is too small or unlikely to have a plan is counted at its lower bound.
        """
        self.meter.tick(_STEP_WORK)
        groups = self.table.split(position.group, guess)
        planned = dict(self._groups_worth_searching(position.group, groups))
        tries_left = position.tries - 1
        # Every candidate takes this first guess.
        total_guesses = self._total_weight(position.group)
        lost = 0.0
        for reply, group in groups.items():
            if tries_left <= 1:
                # No search is needed. Any last try finds the group's first and likeliest candidate.
                # The other candidates are lost, after using up whatever tries are left.
                never_found = group[tries_left:]
                total_guesses += tries_left * self._total_weight(group)
                lost += self._total_weight(never_found)
            elif reply in planned:
                after = self.table.after(position, guess, reply, group)
                later_guesses, later_lost = self._play_out(after, self.best_guess(after))
                total_guesses += later_guesses
                lost += later_lost
            else:
                # At best, the likeliest takes one more guess, and each of the others two.
                total_guesses += self._lower_bound(group, tries=2, branching=len(group))
        return total_guesses, lost

    def _total_weight(self, group: Group) -> float:
        """Return the total weight of some candidates."""
        if self.table.equal_odds:
            return len(group)
        return sum([self._weights[row] for row in group])

    def _lower_bound(self, group: Group, tries: int, branching: int) -> float:
        """Return a lower bound on the cost of finding each candidate of a group within `tries`.

        It assumes the best case: every guess wins against the likeliest candidate left, and splits
        the others into `branching` groups.
        """
        if self.table.equal_odds:
            return _equal_odds_lower_bound(len(group), tries, branching)
        costs = _least_costs(len(group), tries, branching, self._loss_cost)
        return sum([self._weights[row] * cost for row, cost in zip(group, costs, strict=True)])


def _column_with_fewest_equal_pairs(replies: Replies) -> int:
    """Return the column of the guess that leaves the fewest pairs of candidates together.

    `replies` has a row for each of a few candidates, and a column for each guess.
    """
    # The three axes are one candidate, another candidate, and the guess. True is viewed as 1.
    is_same_reply = (replies[:, None] == replies).view(np.uint8)
    # Sum over both candidate axes. Each pair counts twice, and each candidate once with itself,
    # which doesn't change the ranking. The sum fits in a byte for up to 15 candidates.
    pairs_by_guess = np.add.reduce(is_same_reply, axis=(0, 1), dtype=np.uint8)
    return int(pairs_by_guess.argmin())


def _largest_group_first(reply_and_group: tuple[int, Group]) -> int:
    """Return a key that sorts the larger of two groups first."""
    _, group = reply_and_group
    return -len(group)


def _loss_cost(table: ReplyTable) -> int:
    """Return the penalty, in guesses, that the search adds for each lost round."""
    return _LOSS_AMONG_EQUALS if table.equal_odds else _LOSS_AMONG_UNEQUALS


@lru_cache(maxsize=1024)
def _least_costs(size: int, tries: int, branching: int, loss_cost: int) -> list[float]:
    """Return the best-case number of guesses for each of `size` candidates, in ascending order.

    The first turn can find one candidate, and each later turn `branching` times as many as the turn
    before. A candidate that isn't found within `tries` costs all the tries plus `loss_cost`.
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
def _equal_odds_lower_bound(size: int, tries: int, branching: int) -> float:
    """Return a lower bound on the total cost of `size` equally likely candidates.

    It assumes that each of the `tries` guesses splits the candidates left into `branching` groups,
    which is the most that any guess can. A candidate's cost is the guesses that find it, plus the
    penalty `_LOSS_AMONG_EQUALS` if the tries run out first.
    """
    return sum(_least_costs(size, tries, branching, _LOSS_AMONG_EQUALS))
