"""Floors for many guesses at once, from the best that the next guess could do in each group."""

from collections.abc import Iterator

import numpy as np

from core.solver.exact.bounds import crowding
from core.solver.exact.choices import Choices
from core.solver.tables.hard_mode import Limits
from core.solver.tables.reply_table import Position
from core.solver.tables.scorer import Array

_TESTED = 10  # members of a group; more are hardly ever split into ones by one of their own
_BLOCK = 1 << 16  # guesses, side by side for several groups
_MOST_CELLS = 1 << 20
_MOST_REMEMBERED = 300_000
_OVERHEAD = 100_000


class Groups:
    """The groups of three or more that each of some guesses makes, laid end to end."""

    def __init__(self, choices: Choices, places: Array) -> None:
        block = np.ascontiguousarray(choices.replies.take(places, axis=1).T)
        choices.meter.tick(2 * _OVERHEAD + 60 * block.size)
        self.members = block.argsort(axis=1, kind="stable").ravel()
        """Places among the candidates."""
        block.sort(axis=1, kind="stable")
        first = np.ones(block.shape, bool)
        first[:, 1:] = block[:, 1:] != block[:, :-1]
        starts = np.flatnonzero(first)
        sizes = np.diff(starts, append=block.size)
        self.starts, self.sizes = starts[sizes > 2], sizes[sizes > 2]
        self.makers = self.starts // len(choices.rows)
        """Places in `places`."""

    def of_size(self, size: int, groups: Array) -> Array:
        """A row of members for each of some groups, which all have this size."""
        members: Array = self.members[self.starts[groups, None] + np.arange(size)]
        return members


class Lookahead:
    """Floors from one guess further on, for equal candidates. It remembers the groups it scans."""

    def __init__(self, loss: int) -> None:
        self._loss = loss
        self._scores: dict[tuple[bytes, Limits], int] = {}

    def excess(self, choices: Choices, position: Position, places: Array, slack: Array) -> Array:
        """For each guess, what its groups of three or more must cost beyond 2m - 1 each.

        Once that reaches a guess's `slack` it is refuted, and no more is spent on it.
        """
        groups, tries = Groups(choices, places), position.tries - 1
        each = crowding(choices.branching, tries, len(choices.rows))[groups.sizes]
        total = np.bincount(groups.makers, each, len(places)).astype(np.int64)

        def raise_to(found: Array, floors: Array) -> None:
            np.add.at(total, groups.makers[found], (floors - each[found]).clip(min=0))
            each[found] = np.maximum(each[found], floors)

        # A group that one of its own words splits into ones has no excess, and needs no scan.
        doubtful = groups.sizes > _TESTED
        small = np.flatnonzero(~doubtful & (total < slack)[groups.makers])
        imperfect = small[_imperfect(choices, groups, small)]
        raise_to(imperfect, np.ones(len(imperfect), np.int64))
        doubtful[imperfect[groups.sizes[imperfect] > min(tries, 3)]] = True
        for size in np.unique(groups.sizes[doubtful])[::-1].tolist():
            found = np.flatnonzero(doubtful & (groups.sizes == size))
            if len(found := found[(total < slack)[groups.makers[found]]]):
                members = groups.of_size(size, found)
                makers = choices.guesses[places[groups.makers[found]]]
                parts, wins = np.divmod(self._scan(choices, position, members, makers), 2)
                # With two tries, the scan tells the very cost: all but one of each part are lost.
                raise_to(found, (size - parts) * (1 if tries > 2 else self._loss) + 1 - wins)
        return total

    def _scan(self, choices: Choices, position: Position, members: Array, makers: Array) -> Array:
        """For each group, twice the most parts that a legal guess makes, and 1 if that may win."""
        table, rows = choices.table, choices.rows[members]
        choices.meter.tick(_OVERHEAD + 2_000 * len(rows))
        limits = [position.limits] * len(rows)
        if table.referee.restricts:
            replies = table.replies[rows[:, 0], makers].tolist()
            limits = [
                table.referee.after(position.limits, table.words[guess], reply)
                for guess, reply in zip(makers.tolist(), replies, strict=True)
            ]
        names = rows.astype(np.uint16).view(f"V{2 * rows.shape[1]}").ravel().tolist()
        keys = list(zip(names, limits, strict=True))
        if len(self._scores) > _MOST_REMEMBERED:
            self._scores.clear()
        new = {key: group for group, key in enumerate(keys) if key not in self._scores}
        legal = [choices.legal(limits[group]) for group in new.values()]
        scores = _scores(choices, members[list(new.values())], legal)
        self._scores.update(zip(new, scores, strict=True))
        return np.array([self._scores[key] for key in keys])


def _scores(choices: Choices, members: Array, legal: list[Array]) -> Iterator[int]:
    """Of groups of one size, whose blocks are counted side by side."""
    size = members.shape[1]
    ends, start = np.cumsum([len(places) + size for places in legal]), 0
    while start < len(legal):
        stop = int(ends.searchsorted(ends[start] + min(_BLOCK, _MOST_CELLS // size), "right"))
        # Any of a group's own words counts as legal, which can only lower a floor.
        owns = choices.own[members[start:stop].T[:, :, None], members[start:stop]]
        blocks = [
            block
            for group in range(start, stop)
            for block in (owns[:, group - start], choices.block(members[group], legal[group]))
        ]
        parts = choices.table.count(np.concatenate(blocks, axis=1), choices.meter)
        edges = np.cumsum([0, *(block.shape[1] for block in blocks[:-1])])
        # A block with no legal guess would begin past the end, but for the zero.
        most = np.maximum.reduceat(np.append(parts, np.uint8(0)), edges).astype(int)
        yield from np.maximum(2 * most[::2] + 1, 2 * most[1::2]).tolist()
        start = stop


def _imperfect(choices: Choices, groups: Groups, some: Array) -> Array:
    """Whether none of a group's own words splits it into ones, for each of some groups.

    Only such a split makes m candidates cost 2m - 1, so each of these costs at least one more.
    """
    rows, sizes, starts = choices.rows, groups.sizes[some], groups.starts[some]
    choices.meter.tick(2 * _OVERHEAD + 150 * int(sizes.sum()))
    own, imperfect = choices.own.ravel(), np.ones(len(some), bool)
    # Each member is tried as its group's next guess, against one fellow member after another.
    group = np.arange(len(some)).repeat(sizes)
    word = groups.members[np.arange(len(group)) + (starts - sizes.cumsum() + sizes)[group]]
    seen = np.empty((0, len(group)), own.dtype)
    while len(group):
        reply = own[groups.members[starts[group] + len(seen)] * len(rows) + word]
        alive = np.logical_and.reduce(seen != reply)
        done = sizes[group] == len(seen) + 1
        imperfect[group[alive & done]] = False
        going = np.flatnonzero(alive & ~done)
        group, word, seen = group[going], word[going], np.vstack([seen, reply]).take(going, 1)
    return imperfect
