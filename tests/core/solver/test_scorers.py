"""The fast scorers, against the readable ones."""

from collections import Counter
from itertools import permutations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core import Board, IgnoresClue, Jotto, Lexicon, Mastermind, Mode, Wordle
from core.solver.meter import WorkMeter
from core.solver.tables.groups import group_sizes
from core.solver.tables.reply_table import ReplyTable
from core.solver.tables.scorer import scorer_for


@st.composite
def games(draw):
    """Rules and some words, over so few letters that repeats turn up all the time."""
    if draw(st.booleans()):
        rules = Mastermind(draw(st.integers(3, 6)), 4)
        return rules, draw(words("ROYG", rules.pegs))
    spelled = draw(words("abcä", draw(st.integers(4, 11))))
    lexicon = Lexicon.of(spelled)
    makes = Wordle(lexicon), Jotto(lexicon), Jotto(lexicon, anagram_wins=True)
    return draw(st.sampled_from(makes)), spelled


def words(symbols, length):
    word = st.text(symbols, min_size=length, max_size=length)
    return st.lists(word, min_size=1, max_size=12, unique=True)


@given(games())
def test_every_reply_is_the_readable_scorers(game):
    rules, words = game
    scorer, every = scorer_for(rules, words), np.arange(len(words))
    expected = [[scorer.code(rules.score(guess, secret)) for guess in words] for secret in words]
    assert scorer.table(every, every, WorkMeter().tick).tolist() == expected
    assert np.transpose([scorer.replies(guess) for guess in words]).tolist() == expected


@pytest.mark.parametrize("replies", [7, 243, 3**9])
@pytest.mark.parametrize("shape", [(1, 1), (9, 300), (300, 40)])
def test_every_way_of_counting_groups_agrees(replies, shape):
    table = (
        np.random.default_rng(0).integers(replies, size=shape).astype(np.min_scalar_type(replies))
    )
    sizes = group_sizes(table, range(replies), WorkMeter().tick)
    for column, counted in zip(table.T.tolist(), sizes.T.tolist(), strict=True):
        assert sorted(filter(None, counted)) == sorted(Counter(column).values())


@given(words("abc", 4), st.sampled_from([Mode.HARD, Mode.STRICT]))
def test_the_solver_allows_just_the_guesses_that_the_mode_does(played, mode):
    rules = Wordle(Lexicon.of(map("".join, product("abc", repeat=4))), mode)
    board = Board(rules)
    for guess in played[1:3]:
        board = board.with_clue(guess, rules.score(guess, played[0]))
    table = ReplyTable(board, WorkMeter(), 1 << 20)

    def accepted(word):
        try:
            return bool(rules.accept(word, board.clues))
        except IgnoresClue:
            return False

    assert table.referee.legal(table.start(6).limits).tolist() == list(map(accepted, table.words))


@given(st.integers(3, 5), st.integers(5, 6), st.booleans(), st.randoms())
def test_sets_of_codes_are_filtered_as_by_scoring_each(pegs, colors, repeats, rng):
    rules = Mastermind(pegs, colors, repeats)
    every = product(rules.alphabet, repeat=pegs) if repeats else permutations(rules.alphabet, pegs)
    board, codes = Board(rules), ["".join(code) for code in every]
    secret = rng.choice(codes)
    for guess in rng.choices(codes, k=2):
        board = board.with_clue(guess, rules.score(guess, secret))
        codes = [code for code in codes if rules.score(guess, code) == board.clues[-1].reply]
    assert list(board.candidates) == list(board.candidates[:]) == codes
    assert (board.candidates[-1], secret in board.candidates) == (codes[-1], True)
