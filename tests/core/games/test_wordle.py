from itertools import pairwise
from random import Random
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assets import load_lexicon
from core import BadReply, Board, Clue, IgnoresClue, Lexicon, Mark, Mode, Setup, Wordle
from tests.core.examples import WORDLE, board_after, letters


@pytest.mark.parametrize(
    ("guess", "secret", "score"),
    [
        ("broke", "spray", "01000"),
        ("spray", "crane", "00110"),
        ("array", "spray", "00222"),
        ("shows", "shake", "22000"),
        ("geese", "those", "00022"),
        ("error", "elder", "20002"),
        ("speed", "abide", "00101"),
        ("lolly", "allow", "11200"),
        ("cecum", "cynic", "20100"),
    ],
)
def test_worked_scores(guess, secret, score):
    assert WORDLE.format_reply(WORDLE.score(guess, secret)) == score


def test_scrabble_list_narrows_to_buist():
    board = board_after(Wordle(load_lexicon("scrabble")), "buist", "milky", "pound", "rates")
    assert board.counts == [12_478, 1_127, 52, 3]
    assert sorted(board.candidates) == ["buist", "busti", "quist"]


def test_a_key_shows_the_best_known():
    marks = board_after(WORDLE, "shake", "shows").marks
    assert marks == {"s": Mark.EXACT, "h": Mark.EXACT, "o": Mark.MISS, "w": Mark.MISS}


@given(letters, st.lists(letters, max_size=6))
def test_a_key_never_goes_down(secret, guesses):
    clues = [Clue(guess, WORDLE.score(guess, secret)) for guess in guesses]
    marks_by_turn = [WORDLE.marks(clues[:turn]) for turn in range(len(clues) + 1)]
    for before, after in pairwise(marks_by_turn):
        assert all(after[letter] >= mark for letter, mark in before.items())


@pytest.mark.parametrize(
    "text", ["01200", "bygbb", "BYGBB", "-yg--", ".YG..", "⬛🟨🟩⬛⬛", "⬜️🟦🟧⬜️⬜️", " 0 1 2 0 0 "]
)
def test_feedback_as_people_write_it(text):
    assert WORDLE.parse_reply(text) == (0, 1, 2, 0, 0)


@pytest.mark.parametrize("text", ["", "0120", "012000", "01300", "crane"])
def test_unreadable_feedback(text):
    with pytest.raises(BadReply, match="5 marks"):
        WORDLE.parse_reply(text)


@pytest.mark.parametrize(
    ("mode", "secret", "first", "second", "reason"),
    [
        ("hard", "cynic", "cecum", "candy", "Hard mode: the word needs two Cs"),
        ("hard", "crane", "slate", "blame", None),
        ("hard", "crane", "slate", "about", "letter 3 must be A"),
        ("hard", "crane", "moral", "stair", None),
        ("hard", "crane", "moral", "stain", "the word needs one R"),
        ("hard", "crane", "moral", "moral", None),
        ("strict", "crane", "slate", "blame", "Strict mode: the word has no L"),
        ("strict", "crane", "moral", "hurry", "the word needs one A"),
        ("strict", "crane", "react", "racer", "letter 3 must be A"),
        ("strict", "crane", "ruddy", "roast", "letter 1 can't be R"),
        ("strict", "crane", "geese", "eerie", "the word has only one E"),
        ("strict", "crane", "slate", "brave", None),
    ],
)
def test_modes(mode, secret, first, second, reason):
    rules = Wordle(load_lexicon(), Mode(mode))
    if reason is None:
        assert len(board_after(rules, secret, first, second).clues) == 2
    else:
        with pytest.raises(IgnoresClue, match=reason):
            board_after(rules, secret, first, second)


@given(letters, letters, letters)
def test_strict_mode_accepts_exactly_the_candidates(secret, first, second):
    rules = Wordle(Lexicon.of([secret, first, second]), Mode.STRICT)
    board = Board(rules).with_clue(first, rules.score(first, secret))
    if second in board.candidates:
        assert rules.accept(second, board.clues) == second
    else:
        with pytest.raises(IgnoresClue, match=r"letter \d|needs|has"):
            rules.accept(second, board.clues)


def test_difficulty_follows_frequency():
    def commonness(difficulty):
        setup = Setup("wordle", difficulty=difficulty)
        rng = Random(1)
        secrets = [setup.draw(WORDLE, rng)[0] for _ in range(30)]
        return mean(WORDLE.lexicon.frequency[secret] for secret in secrets)

    medium = commonness("medium")
    assert commonness("easy") > medium + 0.3
    assert commonness("hard") < medium - 0.3
