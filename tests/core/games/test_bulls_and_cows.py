"""Mastermind in digits: its symbols, its replies, its names and its codes."""

from random import Random

import pytest

from core import BadReply, BadSetup, Challenge, Clue, Refusal, Setup
from core.games.bulls_and_cows import BULLS_AND_COWS
from core.history.reply_code import ReplyCode

CLASSIC = Setup("mastermind", **BULLS_AND_COWS)
RULES = CLASSIC.rules()


@pytest.mark.parametrize(("count", "digits"), [(6, "123456"), (9, "123456789"), (10, "0123456789")])
def test_digits_start_at_one_unless_there_are_ten(count, digits):
    assert Setup("mastermind", colors=count, digits=True).rules().alphabet == digits


def test_the_codes_are_those_of_four_different_digits():
    codes = RULES.lexicon.secrets
    assert len(codes) == 5040
    assert codes[0] == "0123"


def test_a_reply_counts_bulls_and_then_cows():
    reply = RULES.score("1234", "4271")
    assert RULES.format_reply(reply) == "1,2"
    assert RULES.name_reply(reply) == "1 bull and 2 cows"


def test_an_objection_speaks_of_bulls_and_cows():
    objection = RULES.objection("4271", Clue("1234", (0, 1)))
    assert objection == "1234 would have scored 1 bull and 2 cows, not 0 bulls and 1 cow"


@pytest.mark.parametrize("text", ["0123", " 0 1 2 3 ", "troy"])
def test_a_code_is_read_from_digits_or_from_a_whole_code_of_colours(text):
    assert RULES.read(text) == "0123"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("O123", "'O' isn't a digit from 0 to 9"),
        ("0770", "0 can't be repeated"),
        ("012", "Not enough digits: it takes 4"),
    ],
)
def test_a_refusal_speaks_of_digits(text, message):
    with pytest.raises(Refusal, match=message):
        RULES.read(text)


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("1,2", (1, 2)),
        ("12", (1, 2)),
        ("1B2C", (1, 2)),
        ("1 bull and 2 cows", (1, 2)),
        ("2 cows", (0, 2)),
        ("4b", (4, 0)),
    ],
)
def test_a_reply_is_read_as_people_write_it(text, reply):
    assert RULES.parse_reply(text) == reply


@pytest.mark.parametrize("text", ["", "and", "3B2C", "bulls", "1"])
def test_anything_else_is_no_reply(text):
    with pytest.raises(BadReply, match="isn't a count of bulls and cows"):
        RULES.parse_reply(text)


def test_only_the_classic_game_is_called_bulls_and_cows():
    assert CLASSIC.traits == ["Bulls and Cows"]
    assert CLASSIC.changed(pegs=5).traits == ["5 digits from 0 to 9", "no repeats"]
    assert Setup("mastermind", digits=True).traits == ["4 digits from 1 to 6"]


def test_too_few_digits_are_refused_as_digits():
    with pytest.raises(BadSetup, match="3 digits can't fill 4 places"):
        CLASSIC.changed(colors=3)


def test_a_seed_draws_the_same_code_in_digits_as_in_colours():
    in_colours = CLASSIC.changed(digits=False)
    [colours] = in_colours.draw(in_colours.rules(), Random(1))
    [digits] = CLASSIC.draw(RULES, Random(1))
    assert digits.isdecimal()
    assert in_colours.rules().read(digits) == colours


def test_a_reply_code_carries_its_digits():
    game = ReplyCode("Ana", Challenge(CLASSIC, ("0971",)), guesses=("0123", "4567", "0971"))
    assert ReplyCode.from_code(game.code) == game


@pytest.mark.parametrize(
    ("options", "secret", "code"),
    [
        ({"colors": 10, "repeats": False}, "TROY", "H6BBZ-NYT09-BTJ"),
        ({"opponent": "casual"}, "RROY", "F6TG2-DK5C9-FXEQP-TZ2"),
        (BULLS_AND_COWS, "9071", "A931R-9G1WN-XGTNM-G0E"),
    ],
    ids=["first version", "second version", "third version"],
)
def test_each_version_of_challenge_codes_stays_as_it_is(options, secret, code):
    challenge = Challenge(Setup("mastermind", **options), (secret,))
    assert challenge.code == code
    assert Challenge.from_code(code) == challenge


def test_the_key_of_a_game_in_colours_stays_as_it_is():
    assert CLASSIC.changed(digits=False).key == "mastermind-490e843f"
