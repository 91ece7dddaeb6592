"""What a position is worth: the guesses that good play still takes, with a price on losing.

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
from core.solver.tables.groups import FEW_REPLIES
from core.solver.tables.reply_table import Group, Position, ReplyTable
from core.solver.tables.shortlist import promising

_SMALL = 10  # candidates; more are hardly ever told apart by one of their own
# The breadth times the square root of the candidates, and the breadth that the shortlist is told
# of. With many replies that is large, so that it favours many groups over even ones.
_MANY_REPLIES, _FEW_REPLIES = (80, 1000), (18, 3)
_RESCUE = 2  # times the breadth, while the best guess so far runs a real risk
_REAL_RISK = 0.004
_MOST_REMEMBERED = 30_000
_OVERHEAD = 200_000
_ROUNDING = 1e-9


class Value(NamedTuple):
    """Of a guess and good play after it: sums over the candidates, each times its weight."""

    guesses: float
    """Still to make, with the price of any loss."""
    lost: float
    guess: int
    proved: bool = False
    """Whether it is certain that no guess is better."""


class Values:
    """Threads may share one: whichever of them works a value out, it is the same."""

    def __init__(self, table: ReplyTable, widest: int) -> None:
        """At most `widest` guesses are compared in a position, unless all of them are risky."""
        self.table, self._widest = table, widest
        few_replies = len(table.codes) <= FEW_REPLIES
        self._room, self._foresight = _FEW_REPLIES if few_replies else _MANY_REPLIES
        self._weights: list[float] = table.weights.tolist()
        self._known: dict[Position, Value] = {}

    def weight(self, group: Group) -> float:
        return sum(map(self._weights.__getitem__, group))

    def of(self, position: Position, meter: WorkMeter) -> Value:
        return self._plain(position.group, position.tries) or self._searched(position, meter)

    def _after(self, position: Position, guess: int, meter: WorkMeter, ceiling: float) -> Value:
        """Of one guess. Its sum is given up as soon as it is sure to reach the ceiling."""
        group, tries = position.group, position.tries - 1
        guesses, lost = self._floor(group, guess), 0.0
        parts = self.table.split(group, guess).items() if guesses < ceiling else ()
        # The largest first, as they are likeliest to exceed their floors and end the sum early.
        for reply, part in sorted(parts, key=lambda item: -len(item[1])):
            if guesses >= ceiling or len(part) <= min(tries, 2):
                break
            value = self._plain(part, tries) or self._searched(
                self.table.after(position, guess, reply, part), meter
            )
            guesses += value.guesses - (2 * self.weight(part) - self._weights[part[0]])
            lost += value.lost
        return Value(guesses, lost, guess)

    def after_word(self, position: Position, word: str, meter: WorkMeter) -> tuple[float, float]:
        """The guesses and the losses of any guess, which needn't be one of the table's."""
        table, (group, tries, limits) = self.table, position
        replies, parts = table.scorer.replies(word).tolist(), defaultdict(list)
        for row in group:
            parts[replies[row]].append(row)
        parts.pop(table.scorer.code(table.scorer.rules.score(word, word)), None)
        guesses, lost = self.weight(group), 0.0
        for reply, part in parts.items():
            limited = table.referee.after(limits, word, reply)
            value = self.of(Position(tuple(part), min(tries - 1, len(part)), limited), meter)
            guesses, lost = guesses + value.guesses, lost + value.lost
        return guesses, lost

    def shortlist(self, position: Position, size: int, meter: WorkMeter) -> list[int]:
        """The guesses worth comparing, the most promising first."""
        if position.tries <= 1:
            return [row for row in position.group if self.table.usual[row]][:size]
        guesses, sizes, _ = promising(self.table, position, size, self._foresight, meter)
        useful = (sizes > 0).sum(axis=0) > 1
        return list(guesses[useful].tolist())

    def _floor(self, group: Group, guess: int) -> float:
        """The guess may win; else the next may, once in each group; all the rest take three."""
        pick = itemgetter(*reversed(group), group[0])
        weights = pick(self._weights)
        heads = dict(zip(pick(self.table.replies_to(guess)), weights, strict=True))
        won = self._weights[guess] if guess in group else 0
        return float(3 * sum(weights[:-1]) - sum(heads.values()) - won)

    def _plain(self, group: Group, tries: int) -> Value | None:
        """Most groups need no search: their own words are tried in turn, or one sorts them out."""
        if len(group) <= 2 or tries <= 1:
            weights = [self._weights[row] for row in group]
            lost = sum(weights[tries:])
            guesses = sum([turn * weight for turn, weight in enumerate(weights[:tries], 1)])
            return Value(guesses + (tries + LOSS) * lost, lost, group[0], proved=True)
        if len(group) > _SMALL:
            return None
        # A guess that can't win takes two guesses at the least, so that is the figure to match.
        twice, pick = 2 * self.weight(group), itemgetter(*group)
        least, best = twice + 2 * _ROUNDING, None
        for guess in group:
            if twice - self._weights[guess] >= least - _ROUNDING:
                break
            if (guess == group[0] or self.table.usual[guess]) and (
                floor := self._floor(group, guess)
            ) < least - _ROUNDING:
                least, best = floor, guess
        if best is None:
            return None
        replies = pick(self.table.replies_to(best))
        is_exact = max(map(replies.count, replies)) <= min(tries - 1, 2)
        return Value(least, 0, best, proved=True) if is_exact else None

    def _searched(self, position: Position, meter: WorkMeter) -> Value:
        if (best := self._known.get(position)) is not None:
            return best
        meter.tick(_OVERHEAD)
        breadth, group = self._breadth(position), position.group
        guesses = self.shortlist(position, _RESCUE * breadth, meter)
        if len(group) <= _SMALL or not guesses:  # the likeliest may be too rare for the shortlist
            guesses.insert(1, group[0])
        best, tolerable = Value(inf, 0, -1), _REAL_RISK * self.weight(group)
        for tried, guess in enumerate(guesses):
            if tried >= breadth and best.lost <= tolerable:
                break
            value = self._after(position, guess, meter, best.guesses - _ROUNDING)
            best = value if value.guesses < best.guesses - _ROUNDING else best
        if len(self._known) > _MOST_REMEMBERED:
            self._known.clear()
        self._known[position] = best
        return best

    def _breadth(self, position: Position) -> int:
        """Less for more candidates and for fewer replies, both of which make the game longer."""
        return max(min(self._room // isqrt(len(position.group)), self._widest), 1)
