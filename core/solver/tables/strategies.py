"""The strategies that look one step ahead, as a score for every guess.

Four of them judge a guess by the sizes of its groups alone, and `letters` by its spelling. For some
a high score is good and for others a low one, so `penalty` converts them all to make lower better.
"""

from collections.abc import Callable, Sequence

import numpy as np

from core.advice import Strategy
from core.games.rules import Rules
from core.solver.meter import Tick, WorkMeter
from core.solver.tables.arrays import Array, GroupSizes, Indices, indices_of_least, log2_or_zero
from core.solver.tables.groups import count_groups, group_sizes, sum_squares
from core.solver.tables.reply_table import Position, ReplyTable
from core.solver.tables.scorer import Scorer, scorer_for

_BLOCK_CELLS = 16 << 20  # scored at a time, so that the whole table is never in memory
_PENALTY_DIGITS = 9
_CANDIDATE_BONUS = 1e-10  # less than any difference between penalties, so it only breaks ties


def _entropy(sizes: GroupSizes, candidate_count: int, reply_count: int) -> Array:
    """Return the bits of information that each guess is expected to give.

    Finding one of N candidates takes log2(N) bits. A guess gives the bits that were needed before
    it, less the average that are needed after it. `reply_count` is unused.
    """
    # Each of the N candidates in a group still needs log2(N) bits.
    every_size = np.arange(candidate_count + 1)
    bits_left_by_size = every_size * log2_or_zero(every_size)
    total_bits_left = sum(bits_left_by_size.take(row) for row in sizes)
    bits: Array = np.log2(candidate_count) - total_bits_left / candidate_count
    return bits


def _spread(sizes: GroupSizes, candidate_count: int, reply_count: int) -> Array:
    """Return the standard deviation of each guess's group sizes, over all the game's replies."""
    mean = candidate_count / reply_count
    variance = sum_squares(sizes, candidate_count) / reply_count - mean**2
    deviation: Array = np.sqrt(variance.clip(min=0))
    return deviation


def _largest_group(sizes: GroupSizes, candidate_count: int, reply_count: int) -> Array:
    """Return the size of each guess's largest group."""
    return np.asarray(sizes.max(axis=0))


def _group_count(sizes: GroupSizes, candidate_count: int, reply_count: int) -> Array:
    """Return how many groups each guess makes."""
    return count_groups(sizes)


_SCORE_BY_SIZES: dict[Strategy, Callable[[GroupSizes, int, int], Array]] = {
    Strategy.ENTROPY: _entropy,
    Strategy.SPREAD: _spread,
    Strategy.MINIMAX: _largest_group,
    Strategy.PARTS: _group_count,
}
_LOWER_IS_BETTER = (Strategy.SPREAD, Strategy.MINIMAX)


def _letter_scores(scorer: Scorer, secrets: Indices, guesses: Indices) -> Array:
    """Score each guess by how common its letters are in the secrets. Higher is better.

    With 26 letters, the commonest is worth 26 and the rarest 1. Each repeat of a letter in a guess
    is worth half as much as the copy before. `secrets` and `guesses` are indices into the scorer's
    words.
    """
    # The masks have a row for each letter and a column for each word. A mask has one bit set for
    # each copy of that letter in that word.
    copies_in_secrets = np.bitwise_count(scorer.masks[:, secrets])
    copies_in_guesses = np.bitwise_count(scorer.masks[:, guesses])

    frequency_by_letter = copies_in_secrets.sum(axis=1, dtype=int)
    commonest_first = np.argsort(-frequency_by_letter, kind="stable")
    rank_by_letter = commonest_first.argsort()
    worth_by_letter = len(frequency_by_letter) - rank_by_letter

    factor_of_each_copy = 0.5 ** np.arange(scorer.length)  # 1, 0.5, 0.25...
    factor_by_copies = np.append(0, factor_of_each_copy.cumsum())  # 0, 1, 1.5, 1.75...
    scores: Array = worth_by_letter @ factor_by_copies[copies_in_guesses]
    return scores


def penalty(strategy: Strategy, scores: Array) -> Array:
    """Convert a strategy's scores so that lower is better.

    They are also rounded, so that equally good guesses tie on every machine.
    """
    sign = 1.0 if strategy in _LOWER_IS_BETTER else -1.0
    return np.round(scores * sign, _PENALTY_DIGITS)


def best_guesses(
    strategy: Strategy, table: ReplyTable, position: Position, count: int, meter: WorkMeter
) -> list[int]:
    """Return the columns of up to `count` best guesses under a one-step strategy, the best first.

    A one-step strategy scores a guess without looking further ahead. Only the likely candidates
    are counted. Ties go to a candidate, and then to the earlier word.
    """
    likely = table.likely_rows(position.group)
    is_likely = table.are_candidates(likely)
    legal = table.hard_mode.legal(position.limits)
    # After the opening, the commonest letters are those already known. A word that isn't a
    # candidate would only repeat them, so the `letters` strategy then plays candidates.
    is_opening = not table.clues and len(position.group) == len(table.weights)
    letters_are_known = strategy is Strategy.LETTERS and not is_opening
    must_try_to_win = len(likely) <= 2 or position.tries <= 1
    if must_try_to_win or letters_are_known:
        legal = legal & is_likely

    guesses, sizes = table.group_sizes(likely, legal, meter)
    if strategy is Strategy.LETTERS:
        scores = _letter_scores(table.scorer, likely, guesses)
    else:
        scores = _SCORE_BY_SIZES[strategy](sizes, len(likely), len(table.reply_codes))

    may_win = is_likely[guesses]
    splits_candidates = count_groups(sizes) > 1
    is_useful = legal[guesses] & (may_win | splits_candidates)
    penalties = penalty(strategy, scores)
    penalties[may_win] -= _CANDIDATE_BONUS
    penalties[~is_useful] = np.inf
    best: list[int] = guesses[indices_of_least(penalties, count)].tolist()
    if best:
        return best
    likeliest_candidate = position.group[0]  # no legal guess is of any use
    return [likeliest_candidate]


def score_guesses(
    rules: Rules,
    secrets: Sequence[str],
    guesses: Sequence[str],
    tick: Tick,
    progress: Callable[[float], None] | None = None,
) -> dict[Strategy, Array]:
    """Return each one-step strategy's score for each guess, against equally likely secrets.

    `tick` is called with the work done, and `progress` with the fraction of the guesses scored.
    """
    words = list(dict.fromkeys([*guesses, *secrets]))
    scorer = scorer_for(rules, words)
    indices = {word: index for index, word in enumerate(words)}
    rows = np.array([indices[word] for word in secrets])

    blocks: dict[Strategy, list[Array]] = {strategy: [] for strategy in _SCORE_BY_SIZES}
    step = max(_BLOCK_CELLS // len(secrets), 1)
    for start in range(0, len(guesses), step):
        stop = min(start + step, len(guesses))
        sizes = group_sizes(scorer.table(rows, np.arange(start, stop), tick), scorer.codes, tick)
        for strategy, score in _SCORE_BY_SIZES.items():
            blocks[strategy].append(score(sizes, len(rows), len(scorer.codes)))
        if progress:
            progress(stop / len(guesses))

    scores = {strategy: np.concatenate(parts) for strategy, parts in blocks.items()}
    scores[Strategy.LETTERS] = _letter_scores(scorer, rows, np.arange(len(guesses)))
    return scores
