"""A proof that two Wordle boards can always be won in seven guesses.

python -m tests.benchmarks.two_boards [ANSWERS GUESSES]

It looks for four opening words that leave such small groups that, for any two groups, some fifth
word tells apart all the words of both. Both secrets are then known, and take two more guesses. The
opening that it finds is checked again with nothing but the game's own scoring.
"""

import sys
from collections import defaultdict
from itertools import combinations_with_replacement
from pathlib import Path
from random import Random

import numpy as np

from assets import load_lexicon
from core import Lexicon, Wordle
from core.solver.tables.scorer import scorer_for

OPENING_LENGTH = 4
WORDS_TRIED = 12  # in one place of the opening


def reply_table(rules):
    """Return the replies, with a row for each secret and a column for each guess."""
    words = list(dict.fromkeys([*rules.lexicon.secrets, *rules.lexicon.guesses]))
    secrets = np.arange(len(rules.lexicon.secrets))
    return words, scorer_for(rules, words).table(secrets, np.arange(len(words)), lambda work: None)


def groups_after(replies, guesses):
    """Return the groups of two or more secrets that these guesses don't tell apart."""
    groups = defaultdict(list)
    for secret, secrets_replies in enumerate(replies[:, guesses].tolist()):
        groups[tuple(secrets_replies)].append(secret)
    return [group for group in groups.values() if len(group) > 1]


def crowding_by_guess(replies, groups):
    """Return, for each further guess, a score for the groups that it leaves. Lower is better."""
    scores = np.zeros(replies.shape[1], np.int32)
    for group in groups:
        for place, secret in enumerate(group[1:], 1):
            earlier_alike = (replies[group[:place]] == replies[secret]).sum(axis=0, dtype=np.int32)
            scores += earlier_alike**3  # large groups are by far the hardest to split
    return scores


def unsplit_pairs(replies, groups):
    """Return how many pairs of groups no single word splits completely."""
    is_split = np.ones((len(groups), replies.shape[1]), np.float32)
    for splits_group, group in zip(is_split, groups, strict=True):
        for place, secret in enumerate(group[1:], 1):
            splits_group *= (replies[group[:place]] != replies[secret]).all(axis=0)
    words_for_both = is_split @ is_split.T
    return np.count_nonzero(np.triu(words_for_both == 0))


def find_opening(replies):
    """Change one word at a time, mostly for the better, until every pair of groups can be split."""
    rng = Random(1)
    opening = rng.sample(range(replies.shape[1]), OPENING_LENGTH)
    while True:
        opening.pop(rng.randrange(OPENING_LENGTH))
        best_first = crowding_by_guess(replies, groups_after(replies, opening)).argsort()
        unsplit_by_word = {
            word: unsplit_pairs(replies, groups_after(replies, [*opening, word]))
            for word in best_first[:WORDS_TRIED].tolist()
        }
        # The noise lets the search leave an opening that no single change improves.
        word = min(
            unsplit_by_word, key=lambda word: unsplit_by_word[word] * rng.lognormvariate(0, 1)
        )
        opening.append(word)
        if unsplit_by_word[word] == 0:
            return opening


def check(rules, opening):
    """Raise an error unless the proof holds for this opening, and return the groups it leaves."""
    groups = defaultdict(list)
    for secret in rules.lexicon.secrets:
        groups[tuple(rules.score(word, secret) for word in opening)].append(secret)
    open_groups = [group for group in groups.values() if len(group) > 1]

    def splitting_words(group):
        return {
            guess
            for guess in rules.lexicon.guesses
            if len({rules.score(guess, secret) for secret in group}) == len(group)
        }

    # A group paired with itself also stands for that group beside a board whose word is known.
    for first, second in combinations_with_replacement(map(splitting_words, open_groups), 2):
        assert not first.isdisjoint(second)
    return open_groups


def main(*list_paths):
    if list_paths:
        lexicon = Lexicon.of(*(Path(path).read_text().split() for path in list_paths))
    else:
        lexicon = load_lexicon()
    rules = Wordle(lexicon)
    words, replies = reply_table(rules)
    opening = [words[word] for word in find_opening(replies)]
    groups = check(rules, opening)
    print(f"Proved: {' '.join(opening).upper()} leaves {len(groups)} groups of two or more words,")
    print(f"the largest of {max(map(len, groups))}, and one more word splits any two of them.")


if __name__ == "__main__":
    main(*sys.argv[1:])
