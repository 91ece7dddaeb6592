"""Which tiles of a Wordle guess left it behind a better one."""

import pytest

from core import Board, Lexicon, Wordle
from core.coach.tiles import TileComparison, Waste, tiles_of

ATCH_WORDS = ["batch", "hatch", "latch", "match", "patch", "watch"]


def board_after(guess, secret, words):
    rules = Wordle(Lexicon.of(words))
    return Board(rules).with_clue(guess, rules.score(guess, secret))


def test_a_tile_that_halves_the_words_is_worth_one_bit():
    board = board_after("catch", "batch", ["batch", "match"])
    worths = [tile.worth for tile in tiles_of(board, "batch")]
    assert worths == pytest.approx([1, 0, 0, 0, 0])


def test_two_tiles_that_tell_the_same_share_the_credit():
    board = board_after("catch", "batch", ["batch", "match"])
    worths = [tile.worth for tile in tiles_of(board, "climb")]
    assert worths == pytest.approx([0, 0, 0, 0.5, 0.5])


@pytest.mark.parametrize(
    ("played", "waste", "letters"),
    [
        ("cross", Waste.ABSENT, {"r", "o", "s"}),
        ("batch", Waste.GREEN, {"t", "c", "h"}),
    ],
)
def test_the_waste_that_explains_most_of_the_gap_is_named(played, waste, letters):
    board = board_after("sorry", "batch", ATCH_WORDS)
    board = board.with_clue("ditch", board.rules.score("ditch", "batch"))
    wasted = TileComparison(board, played, best="blimp").main_waste
    assert wasted.waste is waste
    assert {tile.letter for tile in wasted.tiles} == letters


def test_a_guess_has_no_waste_beside_itself():
    board = board_after("ditch", "batch", ATCH_WORDS)
    assert TileComparison(board, "blimp", best="blimp").main_waste is None
