"""What a position is worth: the guesses that good play still takes, with a price on losing.

In each position a few promising guesses are compared, and each is played out in the same way.
Unlike the search's plans, a value depends on the position alone, and not on what was asked before.
So it is the same when a guess looks ahead to it as when the game arrives there, which is what
makes luck average zero.
"""

from collections import defaultdict
from math import inf, isqrt
from operator import itemgetter
from typing import NamedTuple

from core.ledger import LOSS
from core.solver.meter import WorkMeter
from core.solver.tables.groups import count_groups
from core.solver.tables.reply_table import Group, Position, ReplyTable
from core.solver.tables.shortlist import promising


class _Tuning(NamedTuple):
    """How the coach picks the guesses to compare, in one kind of game."""

    breadth_budget: int
    """The guesses that are compared, times the square root of the candidates."""
    shortlist_breadth: int
    """The breadth that the shortlist is given. A larger one favours many groups over even ones."""


# Many replies make a game short, so there is time to compare more guesses, and the number of a
# guess's groups matters most. Few replies make it long, and a large group is what costs.
_WITH_MANY_REPLIES = _Tuning(breadth_budget=80, shortlist_breadth=1000)
_WITH_FEW_REPLIES = _Tuning(breadth_budget=18, shortlist_breadth=3)

_SMALL_GROUP = 10  # candidates; more are hardly ever told apart by one of their own
_TOLERABLE_RISK = 0.004  # while the best guess so far runs a greater one, more are compared
_RESCUE_FACTOR = 2  # times the usual number
_MOST_REMEMBERED = 30_000  # positions
_STEP_WORK = 200_000
_ROUNDING = 1e-9  # a guess must be better by more than this, so that every machine picks the same


class GuessValue(NamedTuple):
    """What a guess and good play after it come to, summed over the candidates by weight."""

    guesses: float
    """The guesses still to make, with the price of any loss."""
    lost: float
    guess: int
    proved: bool = False
    """Whether it is certain that no guess is better."""


class PositionValues:
    """The values of a table's positions, each worked out when it is first wanted.

    Threads may share one: whichever of them works a value out, it is the same.
    """

    def __init__(self, table: ReplyTable, most_compared: int) -> None:
        """No more than `most_compared` guesses are compared in a position, unless all are risky."""
        self.table = table
        self._most_compared = most_compared
        self._tuning = _WITH_FEW_REPLIES if table.has_few_replies else _WITH_MANY_REPLIES
        self._weights: list[float] = table.weights.tolist()
        self._known: dict[Position, GuessValue] = {}

    def of(self, position: Position, meter: WorkMeter) -> GuessValue:
        """Return a position's best guess and its value."""
        value = self._obvious_value(position.group, position.tries)
        if value is None:
            value = self._searched_value(position, meter)
        return value

    def means_after(self, position: Position, word: str, meter: WorkMeter) -> tuple[float, float]:
        """Return the guesses to expect and the risk with any word, even one the table lacks."""
        scorer = self.table.scorer
        replies = scorer.replies(word).tolist()
        groups = defaultdict(list)
        for row in position.group:
            groups[replies[row]].append(row)
        winning_reply = scorer.code(scorer.rules.score(word, word))
        groups.pop(winning_reply, None)

        weight = self._weight(position.group)
        guesses = weight
        lost = 0.0
        for reply, group in groups.items():
            limits = self.table.hard_mode.after(position.limits, word, reply)
            tries = min(position.tries - 1, len(group))
            value = self.of(Position(tuple(group), tries, limits), meter)
            guesses += value.guesses
            lost += value.lost
        return guesses / weight, lost / weight

    def shortlist(self, position: Position, count: int, meter: WorkMeter) -> list[int]:
        """Return up to `count` guesses that are worth comparing, the most promising first."""
        if position.tries <= 1:
            candidates = [row for row in position.group if self.table.in_vocabulary[row]]
            return candidates[:count]
        best = promising(self.table, position, count, self._tuning.shortlist_breadth, meter)
        tells_something = count_groups(best.sizes) > 1
        return list(best.guesses[tells_something].tolist())

    def _obvious_value(self, group: Group, tries: int) -> GuessValue | None:
        """Return the value of a group that needs no search, as most don't, and else None."""
        if len(group) <= 2 or tries <= 1:  # all that can be done is to try them in turn
            weights = [self._weights[row] for row in group]
            guesses = sum([turn * weight for turn, weight in enumerate(weights[:tries], 1)])
            lost = sum(weights[tries:])
            return GuessValue(guesses + (tries + LOSS) * lost, lost, group[0], proved=True)
        if len(group) > _SMALL_GROUP:
            return None
        return self._value_by_own_word(group, tries)

    def _value_by_own_word(self, group: Group, tries: int) -> GuessValue | None:
        """Return a small group's value, if one of its own words is certainly the best guess."""
        # A guess that can't win takes two guesses at the least, so that is the figure to match.
        two_each = 2 * self._weight(group)
        lowest_floor = two_each + 2 * _ROUNDING
        best_guess = None
        for guess in group:
            if two_each - self._weights[guess] >= lowest_floor - _ROUNDING:
                break  # this word is too unlikely to do better, and so are the rest
            if guess != group[0] and not self.table.in_vocabulary[guess]:
                continue
            floor = self._floor(group, guess)
            if floor < lowest_floor - _ROUNDING:
                lowest_floor = floor
                best_guess = guess
        if best_guess is None:
            return None

        # The floor is the true value if the guess leaves only ones and pairs, with time for them.
        replies = itemgetter(*group)(self.table.replies_to(best_guess))
        largest_part = max(map(replies.count, replies))
        if largest_part > min(tries - 1, 2):
            return None
        return GuessValue(lowest_floor, 0, best_guess, proved=True)

    def _searched_value(self, position: Position, meter: WorkMeter) -> GuessValue:
        """Return the value of the best guess on a position's shortlist, and remember it."""
        known = self._known.get(position)
        if known is not None:
            return known
        meter.tick(_STEP_WORK)
        group = position.group
        breadth = self._breadth(position)
        guesses = self.shortlist(position, _RESCUE_FACTOR * breadth, meter)
        # The likeliest candidate may be too rare a word for the shortlist.
        if len(group) <= _SMALL_GROUP or not guesses:
            guesses.insert(1, group[0])

        best = GuessValue(guesses=inf, lost=0, guess=-1)
        tolerable_loss = _TOLERABLE_RISK * self._weight(group)
        for tried, guess in enumerate(guesses):
            if tried >= breadth and best.lost <= tolerable_loss:
                break
            ceiling = best.guesses - _ROUNDING
            value = self._value_of_guess(position, guess, meter, ceiling)
            if value.guesses < ceiling:
                best = value

        if len(self._known) > _MOST_REMEMBERED:
            self._known.clear()
        self._known[position] = best
        return best

    def _value_of_guess(
        self, position: Position, guess: int, meter: WorkMeter, ceiling: float
    ) -> GuessValue:
        """Return one guess's value. Its sum is given up once it is sure to reach the ceiling."""
        guesses = self._floor(position.group, guess)
        lost = 0.0
        if guesses >= ceiling:
            return GuessValue(guesses, lost, guess)

        tries = position.tries - 1
        groups = self.table.split(position.group, guess)
        # The largest come first, being likeliest to exceed their floors and end the sum early.
        for reply in sorted(groups, key=lambda reply: -len(groups[reply])):
            group = groups[reply]
            if guesses >= ceiling or len(group) <= min(tries, 2):
                break
            value = self._obvious_value(group, tries)
            if value is None:
                value = self._searched_value(self.table.after(position, guess, reply, group), meter)
            group_floor = 2 * self._weight(group) - self._weights[group[0]]
            guesses += value.guesses - group_floor
            lost += value.lost
        return GuessValue(guesses, lost, guess)

    def _floor(self, group: Group, guess: int) -> float:
        """Return the fewest guesses that a group of two or more can take, starting with this one.

        The guess may win; else the next may, once for each reply; all the rest take three.
        """
        # The likeliest come last, so that theirs is the weight that is kept for each reply.
        pick_rows = itemgetter(*reversed(group))
        weights = pick_rows(self._weights)
        replies = pick_rows(self.table.replies_to(guess))
        likeliest_by_reply = dict(zip(replies, weights, strict=True))
        won = self._weights[guess] if guess in group else 0
        return float(3 * sum(weights) - sum(likeliest_by_reply.values()) - won)

    def _breadth(self, position: Position) -> int:
        """Return how many guesses to compare. It is fewer for more candidates, to save time."""
        breadth = self._tuning.breadth_budget // isqrt(len(position.group))
        return max(min(breadth, self._most_compared), 1)

    def _weight(self, group: Group) -> float:
        """Return the total weight of some candidates."""
        return sum(map(self._weights.__getitem__, group))
