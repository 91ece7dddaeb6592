"""The strategies that look one step ahead, as a score for every guess."""

from collections.abc import Callable, Sequence

import numpy as np

from core.advice import Strategy
from core.games.rules import Rules
from core.solver.meter import WorkMeter
from core.solver.tables.groups import count_groups, group_sizes, least, logarithms, sum_squares
from core.solver.tables.reply_table import Position, ReplyTable
from core.solver.tables.scorer import Array, Scorer, scorer_for

_BLOCK = 16 << 20  # cells of a survey's table at a time


def _entropy(sizes: Array, total: int, replies: int) -> Array:
    each = np.arange(total + 1)
    doubt = each * logarithms(each)
    bits: Array = np.log2(total) - sum(doubt.take(row) for row in sizes) / total
    return bits


def _spread(sizes: Array, total: int, replies: int) -> Array:
    variance = sum_squares(sizes, total) / replies - (total / replies) ** 2
    deviation: Array = np.sqrt(variance.clip(min=0))
    return deviation


# Each takes the groups' sizes, their total, and the number of replies that the game has.
_BY_GROUPS: dict[Strategy, Callable[[Array, int, int], Array]] = {
    Strategy.ENTROPY: _entropy,
    Strategy.SPREAD: _spread,
    Strategy.MINIMAX: lambda sizes, total, replies: sizes.max(axis=0),
    Strategy.PARTS: lambda sizes, total, replies: count_groups(sizes),
}


def _letters(scorer: Scorer, secrets: Array, guesses: Array) -> Array:
    """Letters are worth their rank by frequency, and each repeat half the one before."""
    frequency = np.bitwise_count(scorer.masks[:, secrets]).sum(axis=1, dtype=int)
    worth = len(frequency) - np.argsort(-frequency, kind="stable").argsort()
    uses = 2 - 0.5 ** (np.arange(scorer.length + 1) - 1.0)
    scores: Array = worth @ uses[np.bitwise_count(scorer.masks[:, guesses])]
    return scores


def penalty(strategy: Strategy, scores: Array) -> Array:
    """Scores as something to minimise, rounded so that equal splits tie on every machine."""
    return np.round(scores * (1.0 if strategy in (Strategy.SPREAD, Strategy.MINIMAX) else -1.0), 9)


def favourites(
    strategy: Strategy, table: ReplyTable, position: Position, count: int, meter: WorkMeter
) -> list[int]:
    """A strategy's best guesses. Ties go to a candidate, and then to the earlier word."""
    group, tries, limits = position
    likely, legal = table.likely(group), table.referee.legal(limits)
    possible = np.zeros(len(legal), bool)
    possible[likely] = True
    # After the opening, the commonest letters are the known ones, and only a candidate gains.
    opening = not table.clues and len(group) == len(table.weights)
    if len(likely) <= 2 or tries <= 1 or (strategy is Strategy.LETTERS and not opening):
        legal = legal & possible
    guesses, sizes = table.sizes(likely, legal, meter)
    if strategy is Strategy.LETTERS:
        scores = _letters(table.scorer, likely, guesses)
    else:
        scores = _BY_GROUPS[strategy](sizes, len(likely), len(table.codes))
    useful = legal[guesses] & (possible[guesses] | (count_groups(sizes) > 1))
    penalties = np.where(useful, penalty(strategy, scores) - 1e-10 * possible[guesses], np.inf)
    return list(guesses[least(penalties, count)].tolist()) or [group[0]]


def survey(
    rules: Rules,
    secrets: Sequence[str],
    guesses: Sequence[str],
    tick: Callable[[int], None],
    progress: Callable[[float], None] | None = None,
) -> dict[Strategy, Array]:
    """Each one-step strategy's score for each guess, worked out in blocks."""
    places = {word: place for place, word in enumerate(dict.fromkeys([*guesses, *secrets]))}
    scorer = scorer_for(rules, list(places))
    rows, step = np.array([places[word] for word in secrets]), max(_BLOCK // len(secrets), 1)
    blocks: dict[Strategy, list[Array]] = {strategy: [] for strategy in _BY_GROUPS}
    for start in range(0, len(guesses), step):
        columns = np.arange(start, min(start + step, len(guesses)))
        sizes = group_sizes(scorer.table(rows, columns, tick), scorer.codes, tick)
        for strategy, score in _BY_GROUPS.items():
            blocks[strategy].append(score(sizes, len(rows), len(scorer.codes)))
        if progress:
            progress((start + len(columns)) / len(guesses))
    scores = {strategy: np.concatenate(parts) for strategy, parts in blocks.items()}
    return scores | {Strategy.LETTERS: _letters(scorer, rows, np.arange(len(guesses)))}
