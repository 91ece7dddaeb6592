"""Tighter lower bounds for many guesses at once, from the best that the next guess could do.

A guess's basic lower bound assumes that each group of m candidates that it leaves costs 2m - 1
guesses. What a group must cost beyond that is its excess. Three tests find some excess, each slower
than the last: the group's size, whether one of its members distinguishes all the others, and a scan
of every guess that is legal in it. All of this is for equally likely candidates.
"""

from collections.abc import Iterator

import numpy as np

from core.solver.exact.bounds import extra_cost_by_size
from core.solver.exact.choices import GuessChoices
from core.solver.tables.arrays import Array, Flags, Indices, pack_rows, sort_rows
from core.solver.tables.groups import runs_in_rows
from core.solver.tables.hard_mode import Limits
from core.solver.tables.reply_table import Position

_LARGEST_PERFECT = 10  # in a larger group, a member hardly ever distinguishes all the others
# The scans of several groups are counted side by side, within both of these limits.
_MOST_COLUMNS = 1 << 16
_MOST_CELLS = 1 << 20
_MOST_REMEMBERED = 300_000  # groups

# Estimates of the time that each step takes, in the units of `WorkMeter`.
_STEP_WORK = 100_000
_WORK_PER_SORTED_REPLY = 60
_WORK_PER_TRIAL = 150
_WORK_PER_SCANNED_GROUP = 2_000
_COPIED_CELLS_PER_UNIT_OF_WORK = 4


class _Groups:
    """The groups of three or more candidates that some guesses make, stored in flat arrays.

    A group is the candidates that give a guess the same reply, and is known by its index in
    `starts` and `sizes`.
    """

    def __init__(self, choices: GuessChoices, indices: Indices) -> None:
        """Split the candidates by their replies to each guess at `indices`, and keep the groups.

        Sorting by reply puts a group's members next to each other. Groups of one or two are left
        out, because their lower bound is already exact.
        """
        replies_by_candidate = choices.replies.take(indices, axis=1)  # a column for each guess
        choices.meter.tick(2 * _STEP_WORK + _WORK_PER_SORTED_REPLY * replies_by_candidate.size)
        sorted_replies, members = sort_rows(replies_by_candidate.T)  # a row for each guess
        self.members = members.ravel()
        """Indices into the choices' rows: for each guess in turn, sorted by reply."""
        starts, sizes = runs_in_rows(sorted_replies)
        self.starts = starts[sizes > 2]
        """For each group, where it starts in `members`."""
        self.sizes = sizes[sizes > 2]
        members_per_guess = len(choices.rows)
        self.guess_numbers = self.starts // members_per_guess
        """For each group, which of the guesses makes it: 0 for the first, and so on."""

    def members_of(self, groups: Indices, size: int) -> Array:
        """Return an array with a row of members for each of `groups`, which all have this size."""
        starts = self.starts[groups, None]  # as a column
        places = starts + np.arange(size)  # each row counts up from its group's start
        members: Array = self.members[places]
        return members


class _Excess:
    """The cost beyond the basic lower bound that has been proved so far, by group and by guess."""

    def __init__(self, groups: _Groups, by_group: Array, slack: Array) -> None:
        """Start a tally of excess: the guesses that groups must cost beyond their basic bound.

        A group is the candidates that give a guess the same reply. `by_group` has each group's
        excess so far. `slack` has, for each guess, the total excess that would rule it out.
        """
        self._guess_numbers = groups.guess_numbers
        self._by_group = by_group
        self._slack = slack
        totals = np.bincount(groups.guess_numbers, weights=by_group, minlength=len(slack))
        self.by_guess: Array = totals.astype(np.int64)
        """For each guess, the total excess of the groups that it makes."""

    def worth_testing(self, some_groups: Indices) -> Indices:
        """Return those of some groups that are made by a guess that isn't ruled out yet."""
        is_still_in_contention = self.by_guess < self._slack  # a flag for each guess
        their_guesses = self._guess_numbers[some_groups]
        kept_groups: Indices = some_groups[is_still_in_contention[their_guesses]]
        return kept_groups

    def raise_to(self, some_groups: Indices, lower_bounds: Array) -> None:
        """Raise some groups' excess to at least these values, and update their guesses' totals."""
        rises = (lower_bounds - self._by_group[some_groups]).clip(min=0)
        np.add.at(self.by_guess, self._guess_numbers[some_groups], rises)
        self._by_group[some_groups] += rises


class Lookahead:
    """Tightens lower bounds by looking one guess further ahead, and caches what it scans.

    Scanning a group of candidates gives it a score: twice the most parts into which a legal guess
    splits it, plus 1 if such a guess may win. So a single maximum finds the most parts, and prefers
    a possible win in a tie.
    """

    def __init__(self, loss_cost: int) -> None:
        self._loss_cost = loss_cost
        self._scores: dict[tuple[bytes, Limits], int] = {}

    def excess(
        self, choices: GuessChoices, position: Position, indices: Indices, slack: Array
    ) -> Array:
        """Return how much can be added to the lower bound of each guess at `indices`.

        The basic bound assumes that each group of m candidates that the guess leaves takes 2m - 1
        more guesses. The excess is what the groups must cost beyond that. It is found from their
        sizes, then from whether a member distinguishes all the others, and last by trying every
        legal next guess.

        `slack` is, for each guess, the excess that would rule it out. Once a guess reaches that, no
        more work is spent on it.
        """
        groups = _Groups(choices, indices)
        tries_left = position.tries - 1
        excess_by_size = extra_cost_by_size(choices.branching, tries_left, len(choices.rows))
        excess = _Excess(groups, excess_by_size[groups.sizes], slack)
        needs_scan = _test_small_groups(choices, groups, excess, tries_left)

        # Last, every legal guess is tried on the remaining groups, the largest first.
        for size in reversed(np.unique(groups.sizes[needs_scan]).tolist()):
            batch = excess.worth_testing(np.flatnonzero(needs_scan & (groups.sizes == size)))
            if not len(batch):
                continue
            guess_indices = indices[groups.guess_numbers[batch]]  # of the guess behind each group
            guesses = choices.guesses[guess_indices]
            scores = self._cached_scores(choices, position, groups.members_of(batch, size), guesses)
            excess.raise_to(batch, self._excess_from_scores(scores, size, tries_left))
        return excess.by_guess

    def _excess_from_scores(self, scores: Array, size: int, tries_left: int) -> Array:
        """Return the least that groups of this size must cost beyond their basic lower bound.

        A group's score is twice the most parts into which a guess splits it, plus 1 if that guess
        may win. The try after that guess finds one member of each part. The leftover members each
        take an extra guess or, if there is no third try, are lost.
        """
        part_counts, may_win = np.divmod(scores, 2)
        leftover_counts = size - part_counts
        cost_of_leftover = 1 if tries_left > 2 else self._loss_cost
        cannot_win = 1 - may_win  # the basic bound assumes that one member is found at once
        excess: Array = leftover_counts * cost_of_leftover + cannot_win
        return excess

    def _cached_scores(
        self, choices: GuessChoices, position: Position, members: Array, guesses: Indices
    ) -> Array:
        """Return a score for each of some groups of candidates, for how well it can be split.

        The score is twice the most parts that a legal guess makes of the group, plus 1 if such a
        guess may win. `members` has a row for each group, and `guesses` holds the guess that led to
        each, which decides what is legal in hard mode. Scores are cached.
        """
        rows = choices.rows[members]
        choices.meter.tick(_STEP_WORK + _WORK_PER_SCANNED_GROUP * len(rows))

        # Equal candidates under equal hard-mode limits have the same score, so those are the key.
        limits = _limits_in_groups(choices, position, rows, guesses)
        packed_rows = pack_rows(rows.astype(np.uint16)).tolist()
        keys = list(zip(packed_rows, limits, strict=True))

        if len(self._scores) > _MOST_REMEMBERED:
            self._scores.clear()
        # Each key that has no score yet, with the index of one group that has this key.
        new_groups = {key: group for group, key in enumerate(keys) if key not in self._scores}
        unscored = list(new_groups.values())
        if choices.table.hard_mode.restricts:
            legal = [choices.legal_indices(limits[group]) for group in unscored]
            new_scores = _score_groups(choices, members[unscored], legal)
        else:
            new_scores = _score_with_every_guess(choices, members[unscored])
        self._scores.update(zip(new_groups, new_scores, strict=True))
        return np.array([self._scores[key] for key in keys])


def _test_small_groups(
    choices: GuessChoices, groups: _Groups, excess: _Excess, tries_left: int
) -> Flags:
    """Give an excess of at least 1 to each small group that no member splits into single words.

    Return a flag for every group: whether it still needs a scan of all its legal guesses.
    """
    needs_scan: Flags = groups.sizes > _LARGEST_PERFECT
    small = excess.worth_testing(np.flatnonzero(~needs_scan))
    imperfect = small[_lack_perfect_split(choices, groups, small)]
    excess.raise_to(imperfect, np.ones(len(imperfect), np.int64))
    # Guessing three words one by one costs exactly that one guess more, so a scan would add
    # nothing. A group may cost more still if it is larger, or has too few tries for that.
    sizes = groups.sizes[imperfect]
    may_cost_more = (sizes > 3) | (sizes > tries_left)
    needs_scan[imperfect[may_cost_more]] = True
    return needs_scan


def _limits_in_groups(
    choices: GuessChoices, position: Position, rows: Array, guesses: Indices
) -> list[Limits]:
    """Return, for each of some groups, the hard-mode limits that hold once play reaches it.

    `rows` has a row of candidates for each group, and `guesses` holds the guess that led to each.
    """
    table = choices.table
    if not table.hard_mode.restricts:
        return [position.limits] * len(rows)
    first_members = rows[:, 0]  # all of a group's members give its guess the same reply
    replies = table.replies[first_members, guesses].tolist()
    return [
        table.hard_mode.after(position.limits, table.words[guess], reply)
        for guess, reply in zip(guesses.tolist(), replies, strict=True)
    ]


def _score_with_every_guess(choices: GuessChoices, members: Array) -> Iterator[int]:
    """Yield the score of each group, where all the choices are legal in all the groups.

    `members` has a row for each group. As in `_score_side_by_side`, a member always counts.
    """
    size = members.shape[1]
    guess_count = len(choices.guesses)
    most_columns = min(_MOST_COLUMNS, _MOST_CELLS // size)
    groups_at_a_time = most_columns // guess_count + 1
    for start in range(0, len(members), groups_at_a_time):
        batch = members[start : start + groups_at_a_time]
        replies = choices.replies.take(batch.T, axis=0)  # by secret, group and guess
        choices.meter.tick(replies.size // _COPIED_CELLS_PER_UNIT_OF_WORK)
        own_replies = choices.own_replies[batch.T[:, :, None], batch]
        own_scores = 2 * _most_parts(choices, own_replies) + 1
        yield from np.maximum(own_scores, 2 * _most_parts(choices, replies)).tolist()


def _most_parts(choices: GuessChoices, replies: Array) -> Array:
    """Return the most parts that a guess makes of each group. The axes are secret, group, guess."""
    size, group_count, guess_count = replies.shape
    part_counts = choices.table.count_groups(replies.reshape(size, -1), choices.meter)
    most_parts: Array = part_counts.reshape(group_count, guess_count).max(axis=1).astype(int)
    return most_parts


def _score_groups(choices: GuessChoices, members: Array, legal: list[Indices]) -> Iterator[int]:
    """Yield the score of each group, calling `_score_side_by_side` on batches of limited size.

    `members` has a row for each group, and `legal` holds each group's legal guesses.
    """
    size = members.shape[1]
    # A group is scored in a table of replies, with a row for each member. It has a column for each
    # legal guess, and one for each member as a guess. A batch's tables are joined side by side.
    most_columns = min(_MOST_COLUMNS, _MOST_CELLS // size)
    columns_so_far = np.cumsum([len(indices) + size for indices in legal])
    start = 0
    while start < len(legal):
        # A batch is one group, and as many of the following ones as fit in `most_columns`.
        last_column = columns_so_far[start] + most_columns
        stop = int(columns_so_far.searchsorted(last_column, side="right"))
        yield from _score_side_by_side(choices, members[start:stop], legal[start:stop])
        start = stop


def _score_side_by_side(choices: GuessChoices, members: Array, legal: list[Indices]) -> list[int]:
    """Score groups of equal size by how well the best guess splits each one.

    A guess splits a group into parts, one for each reply. The score is twice the most parts, plus 1
    if the guess is a member, and so may win. For example, a member that makes 3 parts scores 7.

    `members` has a row for each group, and `legal` holds each group's legal guesses.
    """
    # Each group has two blocks of guesses: its own members, and then its legal guesses. A member
    # counts even if it isn't legal. That is safe, since too high a score only understates the cost.
    own_replies = choices.own_replies[members.T[:, :, None], members]  # secret, group, guess
    blocks = []
    for group, indices in enumerate(legal):
        blocks.append(own_replies[:, group])
        blocks.append(choices.block(members[group], indices))
    most_parts = _most_parts_in_each(choices, blocks)

    # The blocks alternate: a group's members, its legal guesses, the next group's members...
    own_scores = 2 * most_parts[::2] + 1
    legal_scores = 2 * most_parts[1::2]
    scores: list[int] = np.maximum(own_scores, legal_scores).tolist()
    return scores


def _most_parts_in_each(choices: GuessChoices, blocks: list[Array]) -> Array:
    """Return, for each block of replies, the most different replies in any one of its columns.

    For speed, the blocks are joined side by side, and all their columns are counted at once.
    """
    part_counts = choices.table.count_groups(np.concatenate(blocks, axis=1), choices.meter)
    # If the last block is empty, its start would be out of range without this extra zero.
    part_counts = np.append(part_counts, np.uint8(0))
    widths = [block.shape[1] for block in blocks]
    block_starts = np.cumsum([0, *widths[:-1]])
    most_parts: Array = np.maximum.reduceat(part_counts, block_starts).astype(int)
    return most_parts


def _concatenated_ranges(starts: Array, sizes: Array) -> Array:
    """Return some ranges end to end: starts [10, 50] and sizes [3, 2] give [10, 11, 12, 50, 51]."""
    starts_in_result = sizes.cumsum() - sizes
    shifts = (starts - starts_in_result).repeat(sizes)
    ranges: Array = np.arange(len(shifts)) + shifts
    return ranges


def _lack_perfect_split(choices: GuessChoices, groups: _Groups, some_groups: Indices) -> Flags:
    """Return a flag for each of some groups: whether it has no perfect guess among its members.

    A perfect guess gets a different reply from every member. Only such a guess lets m candidates be
    found in 2m - 1 guesses in all, so each flagged group costs at least one more.
    """
    sizes = groups.sizes[some_groups]
    starts = groups.starts[some_groups]
    choices.meter.tick(2 * _STEP_WORK + _WORK_PER_TRIAL * int(sizes.sum()))
    own_replies = choices.own_replies.ravel()
    lacks_split = np.ones(len(some_groups), bool)

    # A trial tests one member as its group's guess, and all the trials run together. Each pass of
    # the loop scores every trial against the next member of its group. A trial fails when it gets
    # a reply for the second time, and succeeds when it has been scored against every member.
    trial_group = np.arange(len(some_groups)).repeat(sizes)
    trial_guess = groups.members[_concatenated_ranges(starts, sizes)]
    earlier_replies = np.empty((0, len(trial_group)), own_replies.dtype)
    while len(trial_group):
        members_met = len(earlier_replies)
        secret = groups.members[starts[trial_group] + members_met]
        reply = own_replies[secret * len(choices.rows) + trial_guess]  # a flattened square table
        is_new_reply = np.logical_and.reduce(earlier_replies != reply, axis=0)
        is_last_member = sizes[trial_group] == members_met + 1
        lacks_split[trial_group[is_new_reply & is_last_member]] = False

        continuing = np.flatnonzero(is_new_reply & ~is_last_member)
        trial_group = trial_group[continuing]
        trial_guess = trial_guess[continuing]
        earlier_replies = np.vstack([earlier_replies, reply]).take(continuing, axis=1)
    return lacks_split
