import subprocess
import sys
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import core
from core import (
    BadSetup,
    Board,
    Lexicon,
    NotAWord,
    Round,
    RoundOver,
    Setup,
    Wordle,
    WrongLength,
    WrongSymbol,
)
from tests.core.examples import JOTTO, MASTERMIND, WORDLE
from tests.processes import ROOT


def test_a_round_is_won_lost_or_given_up():
    round = Round.against(WORDLE, "crane", tries=2).play("slate")
    assert not round.over
    assert round.tries_left == 1
    assert round.play("  CRANE ").won

    lost = round.play("slate")
    for ended in (lost, round.give_up()):
        assert ended.over
        assert not ended.won
        with pytest.raises(RoundOver):
            ended.play("crane")


@pytest.mark.parametrize(
    ("rules", "guess", "error", "reason"),
    [
        (WORDLE, "cran", WrongLength, "Not enough letters"),
        (WORDLE, "cranes", WrongLength, "Too many letters"),
        (WORDLE, "cranß", WrongSymbol, "'ß' isn't a letter"),
        (JOTTO, "xxxxx", NotAWord, "XXXXX isn't in the word list"),
        (MASTERMIND, "RPYX", WrongSymbol, "'X' isn't a colour: use R O Y G B P"),
        (MASTERMIND, "RPY7", WrongSymbol, "'7' isn't a colour"),
        (MASTERMIND, "RPYGB", WrongLength, "Too many pegs"),
    ],
)
def test_refusals_name_their_cause(rules, guess, error, reason):
    with pytest.raises(error, match=reason):
        Round.against(rules, rules.lexicon.secrets[0]).play(guess)


@given(st.sampled_from([WORDLE, MASTERMIND, JOTTO]), st.integers())
def test_the_secret_is_always_a_candidate(rules, seed):
    rng = Random(seed)
    round = Round.against(rules, rng.choice(rules.lexicon.secrets), tries=4)
    while not round.over:
        round = round.play(rng.choice(rules.lexicon.guesses))
        assert round.secrets[0] in round.boards[0].candidates
        reply = round.boards[0].clues[-1].reply
        assert rules.parse_reply(rules.format_reply(reply)) == reply


def test_offensive_words_are_never_drawn_and_listed_only_last():
    words = Lexicon(("aaaab", "aaaac"), ("aaaab", "aaaac"), offensive=frozenset({"aaaab"}))
    assert words.drawable() == ["aaaac"]
    board = Board(Wordle(words))
    assert board.printable_candidates == ["aaaac"]
    assert board.with_clue("aaaac", (2, 2, 2, 2, 0)).printable_candidates == ("aaaab",)


def test_usual_tries():
    assert Setup("wordle").tries == 6
    assert Setup("mastermind").tries == 8
    assert Setup("jotto").tries == 20


def test_usual_tries_follow_a_change_of_options_and_chosen_ones_stay():
    assert Setup("wordle").changed(difficulty="hard").tries == 10
    assert Setup("wordle", tries=5).changed(difficulty="hard").tries == 5
    assert Setup("wordle", difficulty="hard", tries=6).traits == ["hard words", "6 tries"]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"game": "chess"}, "one of wordle, mastermind, jotto"),
        ({"game": "jotto", "mode": "hard"}, "Jotto has no choice of mode"),
        ({"game": "wordle", "tries": 31}, "Tries must be 1 to 30"),
        ({"game": "wordle", "tries": "6"}, "Tries must be 1 to 30"),
        ({"game": "wordle", "size": 6}, "no option 'size'"),
        ({}, "game is missing"),
        ({"game": "wordle", "boards": True}, "Boards must be one of 1, 2, 4, 8, not"),
        ({"game": "wordle", "boards": 2, "mode": "hard"}, "no hard mode"),
        ({"game": "wordle", "boards": 4, "tries": 3}, "at least 4 tries"),
        ({"game": "wordle", "adversary": True, "tries": 6}, "no limit on tries"),
        ({"game": "jotto", "length": 7}, "Length must be one of 4, 5, 6"),
        ({"game": "mastermind", "colors": 11}, "Colours must be 2 to 10"),
        ({"game": "mastermind", "colors": 3, "repeats": False}, "3 colours can't fill 4 pegs"),
    ],
)
def test_bad_setups(options, reason):
    with pytest.raises(BadSetup, match=reason):
        Setup.from_dict(options)


def test_core_loads_no_interface_library():
    script = """
import importlib, pkgutil, sys, core
assert "numpy" not in sys.modules
for module in pkgutil.walk_packages(core.__path__, "core."):
    importlib.import_module(module.name)
print(*{name.partition(".")[0] for name in sys.modules})
"""
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert "core" in loaded
    assert not {"textual", "rich", "click", "sqlite3", "app", "assets"} & set(loaded)


def test_public_names_exist():
    assert all(hasattr(core, name) for name in core.__all__)
