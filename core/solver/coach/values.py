"""The value of a position: the guesses that good play still takes, with a penalty for a loss.

In each position a few promising guesses are compared, and each is played out in the same way.
Unlike the search's plans, a value depends on the position alone, and not on what was asked before.
So it is the same when a guess looks ahead to it as when the game arrives there, which is what makes
luck average zero.
"""

from collections import defaultdict
from collections.abc import Iterator
from math import inf, isqrt
from operator import itemgetter
from typing import NamedTuple

from core.ledger import LOSS
from core.solver.meter import WorkMeter
from core.solver.tables.groups import count_groups
from core.solver.tables.reply_table import Group, Position, ReplyTable
from core.solver.tables.shortlist import promising_guesses


class _Tuning(NamedTuple):
    """How the coach picks the guesses to compare, in one kind of game."""

    breadth_budget: int
    """Divided by the square root of the number of candidates, the guesses to compare."""
    shortlist_breadth: int
    """The breadth that the shortlist is given. A larger one favours many groups over even ones."""


# Many replies make a game short, so there is time to compare more guesses, and the number of a
# guess's groups matters most. Few replies make it long, and a large group is what costs.
_WITH_MANY_REPLIES = _Tuning(breadth_budget=80, shortlist_breadth=1000)
_WITH_FEW_REPLIES = _Tuning(breadth_budget=18, shortlist_breadth=3)

_SMALL_GROUP = 10  # in a larger group, a candidate hardly ever distinguishes all the others
_TOLERABLE_RISK = 0.004  # while the best guess so far runs a greater one, more are compared
_RESCUE_FACTOR = 2  # times as many guesses as usual may be compared while the risk is greater
_MOST_REMEMBERED = 30_000  # positions
_STEP_WORK = 200_000
_ROUNDING = 1e-9  # a guess must be better by more than this, so that every machine picks the same


class GuessValue(NamedTuple):
    """The totals for a guess and good play after it, summed over the candidates by weight."""

    guesses: float
    """The guesses still to make, plus a penalty for any loss."""
    lost: float
    guess: int
    proved: bool = False
    """Whether it is certain that no guess is better."""


class PositionValues:
    """Computes and caches the value of each position: the total guesses that good play takes.

    Threads may share one instance, since a value is the same whichever thread computes it.
    """

    def __init__(self, table: ReplyTable, most_compared: int) -> None:
        """Prepare to work out how many guesses good play takes from each position of a table.

        At most `most_compared` guesses are normally compared in a position. More are compared only
        while the best so far risks losing the round.
        """
        self.table = table
        self._most_compared = most_compared
        self._tuning = _WITH_FEW_REPLIES if table.has_few_replies else _WITH_MANY_REPLIES
        """How the guesses to compare are picked in this kind of game."""
        self._weights: list[float] = table.weights.tolist()
        """How likely each candidate is, by its row in the table."""
        self._known: dict[Position, GuessValue] = {}
        """The value of each position that has been searched."""

    def of(self, position: Position, meter: WorkMeter) -> GuessValue:
        """Return the best guess found for a position, with its total guesses and losses."""
        value = self._obvious_value(position.group, position.tries)
        if value is None:
            value = self._searched_value(position, meter)
        return value

    def expected_guesses_and_risk(
        self, position: Position, word: str, meter: WorkMeter
    ) -> tuple[float, float]:
        """Return the expected number of guesses, and the risk of losing, if `word` is played.

        The expectation includes this guess and the penalty for a loss. The word needn't have a
        column in the table.
        """
        weight = self._total_weight(position.group)
        total_guesses = weight  # every candidate takes this first guess
        lost = 0.0
        for _group, value in self._values_after(position, word, meter):
            total_guesses += value.guesses
            lost += value.lost
        return total_guesses / weight, lost / weight

    def further_guesses(self, position: Position, word: str, meter: WorkMeter) -> dict[str, float]:
        """Return, for each candidate but `word`, the guesses to expect after its reply to that."""
        by_candidate = {}
        for group, value in self._values_after(position, word, meter):
            expected = value.guesses / self._total_weight(group)
            for row in group:
                by_candidate[self.table.words[row]] = expected
        return by_candidate

    def _values_after(
        self, position: Position, word: str, meter: WorkMeter
    ) -> Iterator[tuple[Group, GuessValue]]:
        """Yield the candidates that each reply but a win would leave, and their value."""
        scorer = self.table.scorer
        replies = scorer.replies(word).tolist()
        groups = defaultdict(list)
        for row in position.group:
            groups[replies[row]].append(row)
        winning_reply = scorer.code(scorer.rules.score(word, word))
        groups.pop(winning_reply, None)

        for reply, rows in groups.items():
            group = tuple(rows)
            limits = self.table.hard_mode.after(position.limits, word, reply)
            tries = min(position.tries - 1, len(group))  # a try for each candidate is enough
            yield group, self.of(Position(group, tries, limits), meter)

    def shortlist(self, position: Position, count: int, meter: WorkMeter) -> list[int]:
        """Return up to `count` guesses that are worth comparing, the most promising first."""
        if position.tries <= 1:  # on the last try, only a guess that may win is of use
            candidates = [row for row in position.group if self.table.in_vocabulary[row]]
            return candidates[:count]
        best = promising_guesses(self.table, position, count, self._tuning.shortlist_breadth, meter)
        # A guess that leaves all the candidates in one group reveals nothing.
        is_informative = count_groups(best.sizes) > 1
        return list(best.guesses[is_informative].tolist())

    def _obvious_value(self, group: Group, tries: int) -> GuessValue | None:
        """Return the best guess and value for some candidates if no search is needed, or None."""
        is_last_try = tries <= 1
        if len(group) <= 2 or is_last_try:  # a guess that can't win is then of no use
            return self._value_of_guessing_in_turn(group, tries)
        if len(group) > _SMALL_GROUP:  # one of so many is hardly ever provably the best guess
            return None
        return self._value_if_a_candidate_is_best(group, tries)

    def _value_of_guessing_in_turn(self, group: Group, tries: int) -> GuessValue:
        """Return the value of guessing the candidates one by one, the likeliest first.

        Call this only if no other play can do better, since the value is marked as proved.
        """
        weights = [self._weights[row] for row in group]
        weights_found = weights[:tries]
        cost_of_wins = sum([turn * weight for turn, weight in enumerate(weights_found, start=1)])
        lost = sum(weights[tries:])
        cost_of_losses = (tries + LOSS) * lost  # a loss takes every try, plus a penalty
        return GuessValue(cost_of_wins + cost_of_losses, lost, group[0], proved=True)

    def _value_if_a_candidate_is_best(self, group: Group, tries: int) -> GuessValue | None:
        """Return a small group's value if one of its members is provably the best guess, or None.

        That is so if the member with the lowest lower bound really attains its bound. It does if
        it leaves no more than two candidates after any reply, and there are tries to guess them.
        """
        found = self._candidate_with_lowest_bound(group)
        if found is None:
            return None
        guess, lower_bound = found
        pick_candidates = itemgetter(*group)
        replies = pick_candidates(self.table.replies_to(guess))
        largest_group_size = max(map(replies.count, replies))
        tries_left = tries - 1
        if largest_group_size > 2 or largest_group_size > tries_left:
            return None
        return GuessValue(lower_bound, 0, guess, proved=True)

    def _candidate_with_lowest_bound(self, group: Group) -> tuple[int, float] | None:
        """Return the candidate that has the lowest lower bound as a guess, and that bound.

        Return None if a word from outside the group might do better. Such a word can't win at
        once, so it costs at least two guesses for each candidate.
        """
        two_each = 2 * self._total_weight(group)
        # The loop accepts only a bound that is lower by more than `_ROUNDING`. A candidate that
        # merely ties with `two_each` should be accepted too, so the bar starts just above that.
        lowest_bound = two_each + 2 * _ROUNDING
        best_guess = None
        for guess in group:
            best_case = two_each - self._weights[guess]  # it takes one guess, and the others two
            if best_case >= lowest_bound - _ROUNDING:
                break  # this word is too unlikely to do better, and so are the rest
            if guess != group[0] and not self.table.in_vocabulary[guess]:
                continue  # a rare word is played only if it is the likeliest candidate
            lower_bound = self._lower_bound(group, guess)
            if lower_bound < lowest_bound - _ROUNDING:
                lowest_bound = lower_bound
                best_guess = guess
        return None if best_guess is None else (best_guess, lowest_bound)

    def _searched_value(self, position: Position, meter: WorkMeter) -> GuessValue:
        """Return the value of a position's best guess, from the cache or else by a search."""
        value = self._known.get(position)
        if value is None:
            value = self._compare_guesses(position, meter)
            if len(self._known) > _MOST_REMEMBERED:
                self._known.clear()
            self._known[position] = value
        return value

    def _compare_guesses(self, position: Position, meter: WorkMeter) -> GuessValue:
        """Compare a position's most promising guesses, and return the best one's value.

        If the best of the usual number of guesses still risks a loss, further guesses are compared.
        """
        meter.tick(_STEP_WORK)
        group = position.group
        breadth = self._breadth(position)
        guesses = self.shortlist(position, _RESCUE_FACTOR * breadth, meter)
        # The likeliest candidate may be too rare a word for the shortlist, so it is added. It goes
        # second, to be compared early without displacing the most promising guess.
        likeliest_candidate = group[0]
        if len(group) <= _SMALL_GROUP or not guesses:  # there must be some guess to compare
            guesses.insert(1, likeliest_candidate)

        best = GuessValue(guesses=inf, lost=0, guess=-1)  # any real guess will beat this
        tolerable_loss = _TOLERABLE_RISK * self._total_weight(group)
        for tried_count, guess in enumerate(guesses):
            if tried_count >= breadth and best.lost <= tolerable_loss:
                break
            upper_bound = best.guesses - _ROUNDING
            value = self._value_of_guess(position, guess, meter, upper_bound)
            if value.guesses < upper_bound:
                best = value
        return best

    def _value_of_guess(
        self, position: Position, guess: int, meter: WorkMeter, upper_bound: float
    ) -> GuessValue:
        """Return the total guesses and losses for a guess, with good play after it.

        The guess splits the candidates into groups, one for each reply. The total starts at a lower
        bound, and each group's part of that is then replaced by its real value. The work stops
        early if the total reaches `upper_bound`, so such a result may be too low.
        """
        total_guesses = self._lower_bound(position.group, guess)
        lost = 0.0
        if total_guesses >= upper_bound:
            return GuessValue(total_guesses, lost, guess)

        tries = position.tries - 1
        groups = self.table.split(position.group, guess)
        # The largest groups come first, being likeliest to exceed their bounds and end the loop.
        for reply in sorted(groups, key=lambda reply: -len(groups[reply])):
            group = groups[reply]
            if total_guesses >= upper_bound:
                break
            # One or two candidates, with a try for each, cost exactly their lower bound.
            if len(group) <= 2 and len(group) <= tries:
                break  # the groups that follow are no larger
            value = self._obvious_value(group, tries)
            if value is None:
                value = self._searched_value(self.table.after(position, guess, reply, group), meter)
            # So far the total has counted this group at its best case: one further guess for its
            # likeliest candidate, and two for each of the others.
            group_bound = 2 * self._total_weight(group) - self._weights[group[0]]
            total_guesses += value.guesses - group_bound
            lost += value.lost
        return GuessValue(total_guesses, lost, guess)

    def _lower_bound(self, group: Group, guess: int) -> float:
        """Return a lower bound on a group's total guesses, by weight, if `guess` is played next.

        At best, the guess itself takes one, the likeliest candidate for each other reply takes two,
        and every other candidate takes three. The group must have at least two candidates.
        """
        # `group` has the candidates' row numbers, the likeliest first. This picks their items.
        pick_likeliest_last = itemgetter(*reversed(group))
        weights = pick_likeliest_last(self._weights)
        replies = pick_likeliest_last(self.table.replies_to(guess))
        # A dict keeps the last value for each key, which here is the greatest weight.
        likeliest_by_reply = dict(zip(replies, weights, strict=True))
        weight_won = self._weights[guess] if guess in group else 0
        three_guesses_each = 3 * sum(weights)
        # Each reply's likeliest candidate saves a guess. The guess itself then saves a second one.
        saved_by_likeliest = sum(likeliest_by_reply.values())
        return float(three_guesses_each - saved_by_likeliest - weight_won)

    def _breadth(self, position: Position) -> int:
        """Return how many guesses to compare. It is fewer for more candidates, to save time."""
        breadth = self._tuning.breadth_budget // isqrt(len(position.group))
        return max(min(breadth, self._most_compared), 1)

    def _total_weight(self, group: Group) -> float:
        """Return the total weight of some candidates."""
        return sum(map(self._weights.__getitem__, group))
