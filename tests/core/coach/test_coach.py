from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assets import load_lexicon
from core import Board, GameError, Jotto, Lexicon, Mark, Notes, Wordle
from core.coach import (
    Query,
    anagram_groups,
    combinations,
    conflict,
    contradiction,
    corrections,
    deduce,
    impossible_rows,
    nudge,
    proved_marks,
    trap,
)
from tests.core.examples import JOTTO, MASTERMIND, WORDLE, board_after


@pytest.mark.parametrize(
    ("rules", "secret", "guesses", "sentence"),
    [
        (MASTERMIND, "GBPP", ["BROY"], "Row 1 shows that blue cannot be first."),
        (
            MASTERMIND,
            "BPRR",
            ["OOYY", "GGPP", "OOYG"],
            "Rows 2 and 3 show that purple is in the code.",
        ),
        (
            JOTTO,
            "brick",
            ["least", "stare"],
            "With the word list, rows 1 and 2 show that R is in the word.",
        ),
        (WORDLE, "story", ["crane"], "Row 1 shows that R is in the word."),
    ],
)
def test_a_fact_comes_with_its_reason(rules, secret, guesses, sentence):
    assert deduce(board_after(rules, secret, *guesses)).explain(rules) == sentence


@given(st.sampled_from([WORDLE, MASTERMIND, JOTTO]), st.integers())
def test_a_fact_is_true_and_its_rows_prove_it(rules, seed):
    secret, *guesses = Random(seed).sample(rules.lexicon.secrets, 4)
    board = board_after(rules, secret, *guesses)
    fact = deduce(board)
    if fact:
        cited = Board(rules, tuple(board.clues[row] for row in fact.rows))
        assert fact.holds(secret)
        assert all(map(fact.holds, cited.candidates))


def test_a_nudge_stops_short_of_the_guess():
    rules = Wordle(Lexicon.of(["fight", "light", "might", "flame"]))
    assert nudge(Board(rules), "flams") == "Test F and L next: F is in 2 of the 4 words left."
    one_left = board_after(rules, "might", "fight", "light")
    assert nudge(one_left, "might") == "Only one word fits. It has M first."


@pytest.mark.parametrize(
    ("rules", "secret", "played", "guess", "warning"),
    [
        (WORDLE, "story", "crane", "moist", "Row 1 rules that out: the word needs one R"),
        (WORDLE, "story", "crane", "crane", "You played that in row 1"),
        (WORDLE, "story", "crane", "sport", None),
        (
            MASTERMIND,
            "BPRR",
            "RRRB",
            "RRRR",
            "Row 1 rules that out: RRRB would have scored 3,0, not 1,2",
        ),
    ],
)
def test_a_contradiction_names_its_clue(rules, secret, played, guess, warning):
    assert contradiction(board_after(rules, secret, played), guess) == warning


def test_a_trap_is_more_look_alikes_than_tries():
    board = board_after(WORDLE, "light", "crane", "tight")
    assert trap(board, tries=3) == "Four words end in IGHT and three tries are left"
    assert trap(board, tries=4) is None
    assert trap(board, tries=None) is None


def test_the_mistyped_clue_is_found():
    true = board_after(WORDLE, "story", "crane", "moist", "sport")
    first, second, third = true.clues
    mistyped = second._replace(reply=(0, 2, 0, 1, 1))
    typed = Board(WORDLE, (first, mistyped, third))
    assert not typed.candidates
    assert impossible_rows(typed) == []

    likeliest = corrections(typed)[0]
    assert likeliest.row == 1
    assert likeliest.reply == second.reply
    assert likeliest.candidates == len(true.candidates)


def test_a_reply_that_no_secret_gives_is_impossible_by_itself():
    board = board_after(WORDLE, "story", "crane", "moist", "sport")
    assert impossible_rows(board.with_clue("crane", (2, 2, 2, 2, 1))) == [3]


def test_an_impossible_hint_is_corrected_to_a_near_one():
    board = Board(MASTERMIND).with_clue("RROY", (3, 1))
    assert corrections(board)[0].reply == (2, 1)


def test_the_pairs_that_may_match_narrow():
    scrabble = Jotto(load_lexicon("scrabble"))
    assert len(combinations(board_after(scrabble, "hello", "world"), 0)) == 10
    assert sorted(combinations(board_after(scrabble, "hello", "world", "drawn"), 0)) == ["ol"]
    assert combinations(board_after(JOTTO, "eerie", "geese", "gusts"), 0) == ["eee"]


def test_letters_are_proved_in_or_out():
    marks = proved_marks(board_after(JOTTO, "hello", "world", "drawn"))
    assert marks["l"] is Mark.MISPLACED
    assert marks["o"] is Mark.MISPLACED
    assert marks["w"] is Mark.MISS
    assert "e" not in marks


@pytest.mark.parametrize(
    ("notes", "complaint"),
    [
        (Notes(inside="lo", outside="w"), None),
        (Notes(inside="a"), "DRAWN scored 0, but you marked one of its letters in"),
        (Notes(outside="wrdo"), "WORLD scored 2, but you marked all but one out"),
        (Notes(inside="qz"), "No word fits both the scores and your marks"),
    ],
)
def test_marks_that_contradict_the_scores(notes, complaint):
    board = board_after(JOTTO, "hello", "world", "drawn")
    assert conflict(board, notes) == complaint


def test_anagram_groups():
    assert anagram_groups(["least", "crane", "steal"]) == [["least", "steal"], ["crane"]]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        (Query("CR?N."), "crane crony"),
        (Query("*e", excluding="a"), "geese"),
        (Query(including="e, e"), "geese"),
        (Query(anagram="nacre"), "crane"),
        (Query(anagram="rc???"), "crane crony"),
    ],
)
def test_the_finder(query, found):
    assert query.select(["crane", "crony", "geese", "cranes"]) == found.split()


def test_a_pattern_is_never_a_regular_expression():
    with pytest.raises(GameError, match=r"'\[' isn't a letter"):
        Query("[a-z]")


def test_no_hint_says_where_else_a_placed_letter_cannot_be():
    for secret in WORDLE.lexicon.secrets[:200]:
        board = board_after(WORDLE, secret, "crane")
        fact = deduce(board)
        if fact and not fact.present and fact.place is not None:
            assert board.marks[fact.symbol] is not Mark.EXACT
