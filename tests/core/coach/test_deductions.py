"""Every deduction is true of every secret that its rows allow, whether or not that is a word."""

from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from core import Board, Jotto, Lexicon, Mastermind
from core.coach.deductions import deductions, facts_of, latest_deductions
from core.coach.facts import Fact
from tests.core.examples import JOTTO, MASTERMIND, board_after

EVERY_STRING = tuple("".join(letters) for letters in product("abcdef", repeat=4))
GAMES = [
    Jotto(Lexicon(secrets=EVERY_STRING, guesses=EVERY_STRING)),
    MASTERMIND,
    Mastermind(pegs=3, colors=4),
    Mastermind(repeats=False),
]


@st.composite
def boards(draw):
    rules = draw(st.sampled_from(GAMES))
    words = st.sampled_from(list(rules.lexicon.secrets))
    secret = draw(words)
    board = Board(rules)
    for guess in draw(st.lists(words, min_size=1, max_size=6)):
        board = board.with_clue(guess, rules.score(guess, secret))
    return board


def secrets_allowed_by(board, rows):
    return Board(board.rules, tuple(board.clues[row] for row in rows)).candidates


@given(boards())
def test_a_step_follows_from_the_rows_and_the_facts_that_it_cites(board):
    for step in deductions(board):
        allowed = secrets_allowed_by(board, [tally.row for tally in step.tallies])
        for secret in allowed:
            if all(fact.holds(secret) for fact in step.given):
                assert all(fact.holds(secret) for fact in step.facts), step


@given(boards())
def test_a_fact_follows_from_its_rows_alone(board):
    for fact in facts_of(deductions(board)):
        assert all(map(fact.holds, secrets_allowed_by(board, fact.rows))), fact


def test_one_fact_implies_another_only_if_no_secret_says_otherwise():
    secrets = ["".join(letters) for letters in product("abc", repeat=3)]
    facts = []
    for symbol, present in product("ab", [True, False]):
        facts += [Fact(symbol, present, place) for place in range(2)]
        facts += [Fact(symbol, present, copies=copies) for copies in (1, 2)]
    for first, second in product(facts, repeat=2):
        if first.implies(second):
            assert all(second.holds(secret) for secret in secrets if first.holds(secret))


def test_two_rows_that_differ_in_one_letter_settle_both_letters():
    [step] = latest_deductions(board_after(JOTTO, "plank", "stare", "stark"))
    assert step.facts == (Fact("k", True, rows=(0, 1)), Fact("e", False, rows=(0, 1)))


def test_one_row_that_leaves_a_choice_settles_nothing():
    assert deductions(board_after(JOTTO, "plank", "stare")) == ()
