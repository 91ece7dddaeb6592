from random import Random

import pytest
from hypothesis import given

from core import (
    BadReply,
    BadSetup,
    Board,
    Mark,
    Mastermind,
    check_code_guessed,
    color_count,
    correct_pos_and_color,
    format_guess_stats,
    generate_code,
    generate_hint,
    get_win_percentage,
    validate_guess,
)
from tests.core.examples import MASTERMIND, board_after, codes


@pytest.mark.parametrize("spell", [str, list, str.lower, lambda pegs: list(pegs.lower())])
@pytest.mark.parametrize(
    ("guess", "code", "common", "hint"),
    [
        ("RPYG", "GYPR", 4, (0, 4)),
        ("RPYG", "RYPG", 4, (2, 2)),
        ("RRRB", "BPRR", 3, (1, 2)),
        ("RRPP", "BRRR", 2, (1, 1)),
        ("RRRB", "RPBB", 2, (2, 0)),
        ("BRGR", "BPRR", 3, (2, 1)),
        ("RPYG", "OOOO", 0, (0, 0)),
    ],
)
def test_worked_hints(spell, guess, code, common, hint):
    assert color_count(spell(guess), code) == common
    assert correct_pos_and_color(spell(guess), code) == hint[0]
    assert generate_hint(spell(guess), code) == hint
    assert not check_code_guessed(spell(guess), code)
    assert check_code_guessed(spell(code), code)


def test_worked_candidates():
    board = Board(MASTERMIND)
    assert board.with_clue("RROO", (0, 0)).counts == [1296, 256]
    assert len(board.with_clue("RROY", (1, 1)).with_clue("GGRB", (0, 2)).candidates) == 47


@given(codes, codes)
def test_hints_are_symmetric(one, other):
    assert generate_hint(one, other) == generate_hint(other, one)


@pytest.mark.parametrize("guess", ["ROYG", "rpyg", " royg ", ["r", "P", "y", "G"]])
def test_valid_guesses(guess):
    assert validate_guess(guess)


@pytest.mark.parametrize("guess", ["RPYGB", "RPYX", "", "1234", ["RO", "YG"], [1, 2, 3, 4], None])
def test_invalid_guesses(guess):
    assert not validate_guess(guess)


def test_generated_codes():
    seeded = [generate_code(rng=Random(seed)) for seed in range(50)]
    for code in [*seeded, generate_code()]:
        assert isinstance(code, list)
        assert validate_guess(code)
    assert {peg for code in seeded for peg in code} == set("ROYGBP")
    assert any(len(set(code)) < 4 for code in seeded)


def test_a_generated_code_without_repeats():
    code = generate_code(Mastermind(pegs=6, colors=6, repeats=False))
    assert len(set(code)) == 6


@pytest.mark.parametrize(
    ("wins", "plays", "percent"),
    [(0, 0, 0), (0, 4, 0), (3, 4, 75), (1, 15, 6), (2, 3, 66), (29, 100, 29)],
)
def test_win_percentage_rounds_down(wins, plays, percent):
    assert get_win_percentage(wins, plays) == percent


def test_guess_stats():
    assert format_guess_stats({1: 1, 3: 4, 5: 1}) == ["X", "", "XXXX", "", "X", "", "", ""]


def test_digits_are_pegs():
    assert MASTERMIND.read(" 16r4 ") == "RPRG"


@pytest.mark.parametrize("text", ["1,2", "(1, 2)", "1 2", "12", "[1,2]"])
def test_feedback_as_people_write_it(text):
    assert MASTERMIND.parse_reply(text) == (1, 2)


@pytest.mark.parametrize("text", ["", "1", "3,2", "-1,2", "a,b", "1,2,0"])
def test_unreadable_feedback(text):
    with pytest.raises(BadReply):
        MASTERMIND.parse_reply(text)


def test_palette_shows_only_what_a_hint_says_outright():
    assert board_after(MASTERMIND, "RROY", "RGBP").marks == {}
    marks = board_after(MASTERMIND, "RROY", "GGBB", "RRRR").marks
    assert marks == {"G": Mark.MISS, "B": Mark.MISS, "R": Mark.MISPLACED}


@given(codes, codes, codes)
def test_palette_is_true(secret, one, other):
    board = Board(MASTERMIND)
    for guess in (one, other):
        board = board.with_clue(guess, generate_hint(guess, secret))
    for color, mark in board.marks.items():
        if mark is Mark.MISS:
            assert color not in secret
        else:
            assert color in secret


def test_impossible_game_is_explained():
    with pytest.raises(BadSetup, match="3 colours can't fill 4 pegs"):
        Mastermind(4, 3, repeats=False)
