"""The guesses worth looking ahead from, judged by the groups that each one makes."""

from math import isqrt, log2
from typing import NamedTuple

import numpy as np

from core.solver.meter import WorkMeter
from core.solver.tables.groups import (
    FEW_REPLIES,
    count_groups,
    group_weights,
    head_weights,
    least,
    logarithms,
    sum_squares,
)
from core.solver.tables.reply_table import Position, ReplyTable
from core.solver.tables.scorer import Array

_FEWEST_LIKELY = 8
_ALIKE_FROM = 10  # candidates and guesses; with fewer, symmetry isn't worth looking for
_TASTE = 18  # candidates
_THOROUGH = 100  # the breadth from which guesses that only look symmetrical get their turn
_OVERHEAD = 500_000


class Shortlist(NamedTuple):
    guesses: list[int]
    """The most promising first."""
    floors: list[float]
    """For each, a cost that it cannot beat."""
    branching: int
    """The most groups that any guess makes, here or later."""


def promising(
    table: ReplyTable, position: Position, size: int, breadth: int, meter: WorkMeter
) -> tuple[Array, Array, int]:
    """Every legal guess, judged roughly by what it does to the likelier candidates.

    Returns the best `size` in order, the sizes of their groups, and the most groups that any makes.
    """
    legal, likely = (
        table.referee.legal(position.limits),
        table.likely(position.group, _FEWEST_LIKELY),
    )
    guesses, sizes = table.sizes(likely, _plausible(table, likely, legal, size, meter), meter)
    parts = count_groups(sizes)
    branching = int(parts.max(initial=1))
    # Near the usual size of a group, its square stands in for its size times its logarithm.
    usual = max(1, 1.4 * len(likely) / branching)
    squares = sum_squares(sizes, len(likely)).astype(np.float32)
    rough = squares * (_steepness(breadth, branching) / usual) - parts
    playable = likely[legal[likely]]
    rough[guesses.searchsorted(playable)] -= table.weights[playable] / table.weights[likely[0]]
    rough[~legal[guesses]] = np.inf
    if len(table.codes) <= FEW_REPLIES and min(len(likely), size) >= _ALIKE_FROM:
        unlike, alike = _by_likeness(sizes, least(rough, 40 * size))
        chosen = (np.concatenate([unlike, alike]) if breadth >= _THOROUGH else unlike)[:size]
    else:
        chosen = least(rough, size)
    return guesses[chosen], sizes[:, chosen], branching


def _steepness(breadth: int, branching: int) -> float:
    """How much large groups count against a guess, beside having few groups.

    More in a game whose replies say little, and less in a broad search, which will find out.
    """
    return float(4 / breadth**0.3 / log2(branching + 1) ** 2)


def shortlist(table: ReplyTable, position: Position, breadth: int, meter: WorkMeter) -> Shortlist:
    """A few times `breadth` of the promising guesses, judged with care."""
    meter.tick(_OVERHEAD)
    rows, size = np.array(position.group), 3 * breadth + 5
    weights = table.weights[rows]
    guesses, sizes, branching = promising(table, position, size, breadth, meter)
    if table.even:
        masses, heads = sizes.astype(float), count_groups(sizes)
        splits = heads > 1
    else:
        likely = table.likely(position.group, _FEWEST_LIKELY)
        playable = likely[table.referee.legal(position.limits)[likely]]
        guesses = np.union1d(playable[:size], guesses)
        replies = table.replies[rows[:, None], guesses]
        masses = group_weights(replies, table.codes, meter.tick, weights)
        heads, splits = head_weights(replies, weights), (replies != replies[0]).any(axis=0)
        meter.tick(40 * replies.size)
    wins = np.zeros(len(table.words))
    wins[rows] = weights
    # The guess may win; else the next may, once in each group; all the rest take three.
    floors = 3 * weights.sum() - heads - wins[guesses]
    doubt = (masses * logarithms(masses)).sum(axis=0)
    order = np.lexsort((guesses, np.round(floors + _steepness(breadth, branching) * doubt, 9)))
    order = order[splits[order]]
    if not len(order):  # only offensive words are left that would tell these apart
        return Shortlist([position.group[0]], [0], len(table.codes))
    most = branching if table.even else len(table.codes)
    return Shortlist(guesses[order].tolist(), floors[order].tolist(), most)


def _plausible(table: ReplyTable, rows: Array, legal: Array, size: int, meter: WorkMeter) -> Array:
    """Many replies are dear to count, so a few of the candidates thin out the guesses first."""
    keep = 1000 + 10 * size
    if len(table.codes) <= FEW_REPLIES or len(rows) < 1.5 * _TASTE or legal.sum() < 3 * keep:
        return legal
    taste = rows[np.linspace(0, len(rows) - 1, max(_TASTE, isqrt(3 * len(rows)))).astype(int)]
    guesses, sizes = table.sizes(taste, legal, meter)
    squares = np.where(legal[guesses], sum_squares(sizes, len(taste)), np.inf)
    plausible = np.zeros_like(legal)
    plausible[guesses[squares <= np.partition(squares, keep)[keep]]] = True
    plausible[rows] = True
    return np.asarray(plausible & legal)


def _by_likeness(sizes: Array, places: Array) -> tuple[Array, Array]:
    """One guess for each list of group sizes, and the others, most of which are mirror images."""
    profiles = np.ascontiguousarray(sizes[:, places].T)
    _, first = np.unique(profiles.view(f"V{len(sizes) * sizes.itemsize}"), return_index=True)
    return places[np.sort(first)], np.delete(places, first)
