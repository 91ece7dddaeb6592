"""The fast ways of scoring and counting, against the readable ones."""

from collections import Counter
from itertools import permutations, product
from math import inf
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import Board, Clue, Jotto, Lexicon, Mastermind, Mode, Wordle
from core.solver.meter import WorkMeter
from core.solver.tables import shortlist
from core.solver.tables.arrays import sort_rows
from core.solver.tables.counting import count_replies
from core.solver.tables.groups import group_sizes
from core.solver.tables.reply_table import ReplyTable
from core.solver.tables.scorer import scorer_for
from tests.core.examples import JOTTO, WORDLE
from tests.core.solver.brute_force import is_legal

MEMORY = 1 << 20
EVERY_WORD_OF_ABC = Lexicon.of(map("".join, product("abc", repeat=4)))


def word_lists(symbols, length):
    word = st.text(symbols, min_size=length, max_size=length)
    return st.lists(word, min_size=1, max_size=12, unique=True)


@st.composite
def games(draw):
    """Draw rules and some words, over so few letters that repeats turn up all the time."""
    if draw(st.booleans()):
        pegs = draw(st.integers(3, 6))
        return Mastermind(pegs, 4), draw(word_lists("ROYG", pegs))
    length = draw(st.integers(4, 11))
    words = draw(word_lists("abcä", length))
    lexicon = Lexicon.of(words)
    every_rules = [Wordle(lexicon), Jotto(lexicon), Jotto(lexicon, anagram_wins=True)]
    return draw(st.sampled_from(every_rules)), words


@given(games())
def test_every_reply_is_the_readable_scorers(game):
    rules, words = game
    scorer = scorer_for(rules, words)
    every_word = np.arange(len(words))
    table = scorer.table(every_word, every_word, WorkMeter().tick)
    for column, guess in enumerate(words):
        expected = [scorer.code(rules.score(guess, secret)) for secret in words]
        assert table[:, column].tolist() == expected
        assert scorer.replies(guess).tolist() == expected


@pytest.mark.parametrize("reply_count", [7, 243, 3**9])
@pytest.mark.parametrize("shape", [(1, 1), (9, 300), (300, 40)])
def test_every_way_of_sizing_groups_agrees_with_a_counter(reply_count, shape):
    replies = np.random.default_rng(0).integers(reply_count, size=shape)
    replies = replies.astype(np.min_scalar_type(reply_count))
    sizes = group_sizes(replies, range(reply_count), WorkMeter().tick)
    for column, counted in zip(replies.T.tolist(), sizes.T.tolist(), strict=True):
        without_zeros = [size for size in counted if size]
        assert sorted(without_zeros) == sorted(Counter(column).values())


@pytest.mark.parametrize(
    ("rows", "columns"), [(3, 7), (16, 40), (17, 9), (17, 3000), (37, 4000), (300, 5)]
)
def test_every_way_of_counting_groups_agrees_with_a_set(rows, columns):
    replies = np.random.default_rng(0).integers(2 * rows, size=(rows, columns)).astype(np.uint16)
    expected = [len(set(column)) for column in replies.T.tolist()]
    assert count_replies(replies, WorkMeter()).tolist() == expected


@given(word_lists("abc", 4), st.sampled_from([Mode.HARD, Mode.STRICT]))
def test_the_solver_allows_just_the_guesses_that_the_mode_does(words, mode):
    rules = Wordle(EVERY_WORD_OF_ABC, mode)
    secret, *guesses = words
    board = Board(rules)
    for guess in guesses[:2]:
        board = board.with_clue(guess, rules.score(guess, secret))
    table = ReplyTable(board, WorkMeter(), MEMORY)
    legal = table.hard_mode.legal(table.start(6).limits)
    assert legal.tolist() == [is_legal(rules, word, board.clues) for word in table.words]


def replies_by_guess(table):
    columns = map(tuple, table.replies.T)
    return dict(zip(table.words, columns, strict=True))


def test_dropping_duplicates_keeps_one_guess_for_each_column_of_replies():
    board = Board(Jotto(Lexicon.of(["abcd", "abef", "cdef"], ["abxy", "abyz", "cdxy", "efab"])))
    whole = replies_by_guess(ReplyTable(board, WorkMeter(), MEMORY))
    distinct = replies_by_guess(ReplyTable(board, WorkMeter(), MEMORY, drop_duplicates=True))
    assert sorted(distinct.values()) == sorted(set(whole.values()))
    assert distinct.items() < whole.items()


@given(st.integers(3, 5), st.integers(5, 6), st.booleans(), st.randoms())
def test_sets_of_codes_are_filtered_as_by_scoring_each(pegs, colors, repeats, rng):
    rules = Mastermind(pegs, colors, repeats)
    every = product(rules.alphabet, repeat=pegs) if repeats else permutations(rules.alphabet, pegs)
    codes = ["".join(code) for code in every]
    secret = rng.choice(codes)
    board = Board(rules)
    for guess in rng.choices(codes, k=2):
        reply = rules.score(guess, secret)
        board = board.with_clue(guess, reply)
        codes = [code for code in codes if rules.score(guess, code) == reply]
    assert list(board.candidates) == codes
    assert list(board.candidates[:]) == codes
    assert board.candidates[-1] == codes[-1]
    assert secret in board.candidates


@pytest.mark.parametrize("rules", [WORDLE, JOTTO])
def test_a_long_list_is_narrowed_as_by_scoring_each_word(rules):
    rng = Random(0)
    words = ("eerie", "steal", *rules.lexicon.guesses[::5])
    awkward_pairs = [("geese", "eerie"), ("least", "steal")]
    random_pairs = [rng.sample(words, 2) for _ in range(9)]
    for guess, secret in awkward_pairs + random_pairs:
        reply = rules.score(guess, secret)
        assert list(rules.fitting(Clue(guess, reply), words)) == rules.groups(guess, words)[reply]


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16, np.uint32])
def test_sorted_rows_keep_equal_values_in_their_order(dtype):
    highest = np.iinfo(dtype).max
    values, origins = sort_rows(np.array([[highest, 1, highest, 0]], dtype))
    assert values.tolist() == [[0, 1, highest, highest]]
    assert origins.tolist() == [[3, 1, 0, 2]]


def test_a_trial_among_many_codes_keeps_the_most_promising_guess(monkeypatch):
    board = Board(Mastermind(5, 7)).with_clue("RROYG", (3, 0)).with_clue("RBOYP", (2, 1))
    table = ReplyTable(board, WorkMeter(), 1 << 24)
    after_trial = shortlist.make_shortlist(table, table.start(None), 1, WorkMeter())
    monkeypatch.setattr(shortlist, "_FEWEST_CODES_FOR_A_TRIAL", inf)
    without_trial = shortlist.make_shortlist(table, table.start(None), 1, WorkMeter())
    assert after_trial.guesses[0] == without_trial.guesses[0]
