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

    `sizes` has a column for each guess, with the sizes of the groups into which it splits the
    candidates. `reply_count` is unused, but every scoring function takes it.
    """
    # In a group of N, each word takes log2(N) more bits to find, which adds up to N * log2(N).
    every_size = np.arange(candidate_count + 1)
    bits_left_by_size = every_size * log2_or_zero(every_size)
    # Each row of `sizes` has one group of every guess, so adding the rows totals each guess.
    total_bits_left = sum(bits_left_by_size.take(row) for row in sizes)
    bits_needed_before = np.log2(candidate_count)
    mean_bits_needed_after = total_bits_left / candidate_count
    bits_gained: Array = bits_needed_before - mean_bits_needed_after
    return bits_gained


def _spread(sizes: GroupSizes, candidate_count: int, reply_count: int) -> Array:
    """Return the standard deviation of each guess's group sizes, over all the game's replies."""
    mean = candidate_count / reply_count
    mean_of_squares = sum_squares(sizes, candidate_count) / reply_count
    variance = mean_of_squares - mean**2
    deviation: Array = np.sqrt(variance.clip(min=0))  # rounding can take it just below 0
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

    A guess scores the sum of its letters' worths, but each repeat of a letter counts half as much
    as the copy before. `secrets` and `guesses` are indices into the scorer's words.
    """
    factor_of_each_copy = 0.5 ** np.arange(scorer.length)  # 1, 0.5, 0.25...
    factor_by_copies = np.append(0, factor_of_each_copy.cumsum())  # 0, 1, 1.5, 1.75...
    copies = _count_copies(scorer, guesses)  # a row for each letter, and a column for each guess
    factors = factor_by_copies[copies]
    worth_by_letter = _worth_of_each_letter(scorer, secrets)
    scores: Array = worth_by_letter @ factors  # for each guess, the sum of worth times factor
    return scores


def _worth_of_each_letter(scorer: Scorer, secrets: Indices) -> Array:
    """Rank the letters by how often the secrets use them: 26 for the commonest, down to 1."""
    frequency_by_letter = _count_copies(scorer, secrets).sum(axis=1, dtype=int)  # over the secrets
    commonest_first = np.argsort(-frequency_by_letter, kind="stable")
    rank_by_letter = commonest_first.argsort()  # 0 for the commonest
    worth_by_letter: Array = len(frequency_by_letter) - rank_by_letter
    return worth_by_letter


def _count_copies(scorer: Scorer, words: Indices) -> Array:
    """Return how often each letter (a row) occurs in each of these words (a column)."""
    # A mask has one bit set for each place where its letter is in its word.
    copies: Array = np.bitwise_count(scorer.masks[:, words])
    return copies


def penalty(strategy: Strategy, scores: Array) -> Array:
    """Convert a strategy's scores so that lower is better.

    They are also rounded, so that equally good guesses tie on every machine.
    """
    sign = 1.0 if strategy in _LOWER_IS_BETTER else -1.0
    return np.round(scores * sign, _PENALTY_DIGITS)


def best_guesses(
    strategy: Strategy, table: ReplyTable, position: Position, count: int, meter: WorkMeter
) -> list[int]:
    """Return up to `count` best guesses under a one-step strategy, the best first.

    The table has a row for each secret and a column for each guess, and a guess is returned as its
    column. A one-step strategy scores a guess without looking further ahead. Only the likely
    candidates are counted. Ties go to a candidate, and then to the earlier word.
    """
    likely = table.likely_rows(position.group)
    is_likely = table.are_candidates(likely)
    legal = table.hard_mode.legal(position.limits)
    if _plays_only_candidates(strategy, table, position, len(likely)):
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


def _plays_only_candidates(
    strategy: Strategy, table: ReplyTable, position: Position, likely_count: int
) -> bool:
    """Whether a strategy should try to win here, rather than guess only for information."""
    tries_left = position.tries
    # Of two candidates, guessing one either wins or identifies the other, so nothing does better.
    if tries_left <= 1 or likely_count <= 2:
        return True
    # After the opening, the commonest letters are those already known. The `letters` strategy
    # would learn nothing by repeating them in a word that can't win.
    no_secret_is_ruled_out = len(position.group) == len(table.weights)
    is_opening = not table.clues and no_secret_is_ruled_out
    return strategy is Strategy.LETTERS and not is_opening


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
    secret_indices = np.array([indices[word] for word in secrets])

    # The guesses are scored a block at a time, so that the whole table is never in memory.
    blocks: dict[Strategy, list[Array]] = {strategy: [] for strategy in _SCORE_BY_SIZES}
    guesses_per_block = max(_BLOCK_CELLS // len(secrets), 1)
    for start in range(0, len(guesses), guesses_per_block):
        stop = min(start + guesses_per_block, len(guesses))
        guess_indices = np.arange(start, stop)  # the guesses come first in `words`
        sizes = group_sizes(scorer.table(secret_indices, guess_indices, tick), scorer.codes, tick)
        for strategy, score in _SCORE_BY_SIZES.items():
            blocks[strategy].append(score(sizes, len(secrets), len(scorer.codes)))
        if progress:
            progress(stop / len(guesses))

    scores = {strategy: np.concatenate(parts) for strategy, parts in blocks.items()}
    scores[Strategy.LETTERS] = _letter_scores(scorer, secret_indices, np.arange(len(guesses)))
    return scores
