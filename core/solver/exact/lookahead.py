"""Higher floors for many guesses at once, from the best that the next guess could do.

A guess's first floor takes each group of m candidates to cost 2m - 1. What a group must cost
beyond that is its excess. Three tests find some, each dearer than the last: the group's size,
whether one of its own words splits it into ones, and a scan of every guess that is legal in it.
All of this is for equally likely candidates.
"""

from collections.abc import Iterator

import numpy as np

from core.solver.exact.bounds import extra_cost_by_size
from core.solver.exact.choices import GuessChoices
from core.solver.tables.arrays import Array, Flags, Indices, pack_rows
from core.solver.tables.groups import runs_in_rows
from core.solver.tables.hard_mode import Limits
from core.solver.tables.reply_table import Position

_LARGEST_PERFECT = 10  # members; a larger group is hardly ever split into ones by its own word
# The scans of several groups are counted side by side, within both of these limits.
_MOST_COLUMNS = 1 << 16
_MOST_CELLS = 1 << 20
_MOST_REMEMBERED = 300_000  # groups
_STEP_WORK = 100_000


class _Groups:
    """The groups of three or more that each of some guesses makes, laid end to end."""

    def __init__(self, choices: GuessChoices, places: Indices) -> None:
        replies_by_guess = np.ascontiguousarray(choices.replies.take(places, axis=1).T)
        choices.meter.tick(2 * _STEP_WORK + 60 * replies_by_guess.size)
        self.members = replies_by_guess.argsort(axis=1, kind="stable").ravel()
        """The candidates' places among the choices' rows: for each guess, group by group."""
        replies_by_guess.sort(axis=1, kind="stable")
        starts, sizes = runs_in_rows(replies_by_guess)
        self.starts = starts[sizes > 2]
        """For each group, where it starts in `members`."""
        self.sizes = sizes[sizes > 2]
        self.makers = self.starts // len(choices.rows)
        """For each group, which of the guesses makes it: 0 for the first, and so on."""

    def members_of(self, groups: Indices, size: int) -> Array:
        """Return a row of members for each of some groups, which all have this size."""
        members: Array = self.members[self.starts[groups, None] + np.arange(size)]
        return members


class Lookahead:
    """A finder of floors from one guess further on. It remembers the groups that it has scanned.

    A scan's score is twice the most parts that a legal guess makes of a group, and one more if
    such a guess may win. So one maximum finds the most parts, and breaks ties by the win.
    """

    def __init__(self, loss_cost: int) -> None:
        self._loss_cost = loss_cost
        self._scores: dict[tuple[bytes, Limits], int] = {}

    def excess(
        self, choices: GuessChoices, position: Position, places: Indices, slack: Array
    ) -> Array:
        """Return, for each of some guesses, what its groups must cost beyond 2m - 1 each.

        Once that reaches a guess's `slack` it is refuted, and no more is spent on it.
        """
        groups = _Groups(choices, places)
        tries = position.tries - 1
        group_excess = extra_cost_by_size(choices.branching, tries, len(choices.rows))[groups.sizes]
        guess_excess = np.bincount(groups.makers, group_excess, len(places)).astype(np.int64)

        def raise_excess(some_groups: Indices, floors: Array) -> None:
            rises = (floors - group_excess[some_groups]).clip(min=0)
            np.add.at(guess_excess, groups.makers[some_groups], rises)
            group_excess[some_groups] += rises

        # A group that one of its own words splits into ones has no excess, and needs no scan.
        needs_scan = groups.sizes > _LARGEST_PERFECT
        unrefuted = guess_excess < slack
        small = np.flatnonzero(~needs_scan & unrefuted[groups.makers])
        imperfect = small[_lack_perfect_split(choices, groups, small)]
        raise_excess(imperfect, np.ones(len(imperfect), np.int64))
        may_cost_more = groups.sizes[imperfect] > min(tries, 3)
        needs_scan[imperfect[may_cost_more]] = True

        # With two tries, the scan tells the very cost: all but one of each part are lost.
        cost_of_leftover = 1 if tries > 2 else self._loss_cost
        for size in reversed(np.unique(groups.sizes[needs_scan]).tolist()):
            unrefuted = guess_excess < slack
            batch = np.flatnonzero(needs_scan & (groups.sizes == size))
            batch = batch[unrefuted[groups.makers[batch]]]
            if not len(batch):
                continue
            makers = choices.guesses[places[groups.makers[batch]]]
            scores = self._scan(choices, position, groups.members_of(batch, size), makers)
            parts, wins = np.divmod(scores, 2)
            raise_excess(batch, (size - parts) * cost_of_leftover + 1 - wins)
        return guess_excess

    def _scan(
        self, choices: GuessChoices, position: Position, members: Array, makers: Indices
    ) -> Array:
        """Return each group's score, given a row of its members and the guess that made it."""
        rows = choices.rows[members]
        choices.meter.tick(_STEP_WORK + 2_000 * len(rows))
        limits = _limits_in_groups(choices, position, rows, makers)
        packed_rows = pack_rows(rows.astype(np.uint16)).tolist()
        keys = list(zip(packed_rows, limits, strict=True))

        if len(self._scores) > _MOST_REMEMBERED:
            self._scores.clear()
        new_groups = {key: group for group, key in enumerate(keys) if key not in self._scores}
        legal = [choices.legal_places(limits[group]) for group in new_groups.values()]
        new_scores = _score_groups(choices, members[list(new_groups.values())], legal)
        self._scores.update(zip(new_groups, new_scores, strict=True))
        return np.array([self._scores[key] for key in keys])


def _limits_in_groups(
    choices: GuessChoices, position: Position, rows: Array, makers: Indices
) -> list[Limits]:
    """Return hard mode's limits in each group, given its rows and the guess that made it."""
    table = choices.table
    if not table.hard_mode.restricts:
        return [position.limits] * len(rows)
    replies = table.replies[rows[:, 0], makers].tolist()
    return [
        table.hard_mode.after(position.limits, table.words[guess], reply)
        for guess, reply in zip(makers.tolist(), replies, strict=True)
    ]


def _score_groups(choices: GuessChoices, members: Array, legal: list[Indices]) -> Iterator[int]:
    """Yield the scores of groups of one size, counting as many at a time as there is room for."""
    size = members.shape[1]
    room = min(_MOST_COLUMNS, _MOST_CELLS // size)
    columns_so_far = np.cumsum([len(places) + size for places in legal])
    start = 0
    while start < len(legal):
        stop = int(columns_so_far.searchsorted(columns_so_far[start] + room, "right"))
        yield from _score_side_by_side(choices, members[start:stop], legal[start:stop])
        start = stop


def _score_side_by_side(choices: GuessChoices, members: Array, legal: list[Indices]) -> list[int]:
    """Return the scores of groups of one size, by counting all their replies in one wide block."""
    # Each group has two blocks: its own words, and then its legal guesses. Any of its own words
    # counts as legal, which can only lower a floor.
    own_replies = choices.own_replies[members.T[:, :, None], members]  # secret, group, guess
    blocks = []
    for group, places in enumerate(legal):
        blocks.append(own_replies[:, group])
        blocks.append(choices.block(members[group], places))
    parts = choices.table.count_groups(np.concatenate(blocks, axis=1), choices.meter)

    # A last block with no legal guess would begin past the end, but for this zero.
    parts = np.append(parts, np.uint8(0))
    widths = [block.shape[1] for block in blocks]
    block_starts = np.cumsum([0, *widths[:-1]])
    most_parts = np.maximum.reduceat(parts, block_starts).astype(int)
    own_scores = 2 * most_parts[::2] + 1
    legal_scores = 2 * most_parts[1::2]
    scores: list[int] = np.maximum(own_scores, legal_scores).tolist()
    return scores


def _lack_perfect_split(choices: GuessChoices, groups: _Groups, some_groups: Indices) -> Flags:
    """Return, for each of some groups, whether none of its own words splits it into ones.

    Only such a split makes m candidates cost 2m - 1, so each of these costs at least one more.
    """
    sizes = groups.sizes[some_groups]
    starts = groups.starts[some_groups]
    choices.meter.tick(2 * _STEP_WORK + 150 * int(sizes.sum()))
    own_replies = choices.own_replies.ravel()
    lacks_split = np.ones(len(some_groups), bool)

    # A trial is one member as its group's next guess. All trials meet their groups' first members,
    # then the second, and so on. A trial ends when it gets a reply twice, or has met every member.
    trial_group = np.arange(len(some_groups)).repeat(sizes)
    first_trial = sizes.cumsum() - sizes
    trial_member = np.arange(len(trial_group)) + (starts - first_trial)[trial_group]
    trial_guess = groups.members[trial_member]
    earlier_replies = np.empty((0, len(trial_group)), own_replies.dtype)
    while len(trial_group):
        members_met = len(earlier_replies)
        secret = groups.members[starts[trial_group] + members_met]
        reply = own_replies[secret * len(choices.rows) + trial_guess]
        is_new_reply = np.logical_and.reduce(earlier_replies != reply)
        is_last_member = sizes[trial_group] == members_met + 1
        lacks_split[trial_group[is_new_reply & is_last_member]] = False

        continuing = np.flatnonzero(is_new_reply & ~is_last_member)
        trial_group = trial_group[continuing]
        trial_guess = trial_guess[continuing]
        earlier_replies = np.vstack([earlier_replies, reply]).take(continuing, axis=1)
    return lacks_split
