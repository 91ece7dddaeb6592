"""Which options a form offers, given the others."""

import pytest

from app.session.play.options import Options
from app.session.player import Permissions
from core import BadSetup, GameError, Setup
from tests.histories import dealer, someone


@pytest.mark.parametrize(
    ("game", "choices", "rows"),
    [
        ("wordle", {}, "secret language length boards mode difficulty tries words"),
        ("wordle", {"boards": 2}, "secret language length boards difficulty tries words"),
        (
            "wordle",
            {"words": "own"},
            "secret language length boards mode tries words answers guesses",
        ),
        ("wordle", {"language": "es"}, "secret language boards mode difficulty tries"),
        ("wordle", {"secret": "daily"}, "secret language boards mode"),
        ("wordle", {"boards": 2, "secret": "friend"}, "secret language length mode tries words"),
        ("wordle", {"secret": "adversary"}, "secret language length mode words"),
        ("jotto", {}, "opponent secret language length repeats anagram_wins tries words"),
        (
            "jotto",
            {"opponent": "casual"},
            "opponent language length repeats anagram_wins last_reply words",
        ),
        ("mastermind", {}, "role secret preset digits pegs colors repeats tries"),
        ("mastermind", {"secret": "daily"}, "role secret"),
        ("mastermind", {"role": "maker"}, "role preset digits pegs colors repeats tries"),
        (
            "mastermind",
            {"role": "match"},
            "role opponent games preset digits pegs colors repeats tries",
        ),
    ],
)
def test_a_form_has_the_rows_that_its_choices_leave_open(game, choices, rows):
    options = Options(someone(), Setup(game))
    for name, value in choices.items():
        options.choose(name, value)
    assert options.applicable_fields == rows.split()


def test_the_coach_deals_no_secret():
    options = Options(someone(), Setup("jotto", opponent="casual", last_reply=True), coach=True)
    assert options.applicable_fields == [
        "language",
        "length",
        "repeats",
        "anagram_wins",
        "tries",
        "words",
    ]
    assert options.setup() == Setup("jotto")


@pytest.mark.parametrize(
    ("setup", "options", "words"),
    [
        (Setup("jotto"), {}, ["common", "scrabble", "own"]),
        (Setup("jotto", opponent="casual"), {}, ["common", "own"]),
        (Setup("wordle"), {"permissions": Permissions()}, ["common", "scrabble"]),
    ],
)
def test_the_lists_on_offer_depend_on_the_opponent_and_the_permissions(setup, options, words):
    assert Options(someone(**options), setup).choices("words") == words


def test_a_daily_has_one_four_or_eight_boards():
    options = Options(someone(), Setup("wordle", boards=2))
    options.choose("secret", "daily")
    assert options["boards"] == 1
    assert options.choices("boards") == [1, 4, 8]


def test_the_same_conditions_refuse_a_set_up_and_make_room_in_one():
    with pytest.raises(BadSetup, match="The daily is the same for everybody"):
        dealer().daily("wordle", Setup("wordle", length=6))
    assert Setup("wordle", mode="hard").making_room(boards=4) == Setup("wordle", boards=4)


def test_a_match_for_two_people_is_not_dealt_to_one():
    with pytest.raises(GameError, match="against the computer"):
        dealer().draw(Setup("mastermind", opponent="friend"))


def test_a_set_ups_stored_key_never_changes():
    assert Setup("wordle", mode="hard", length=6).key == "wordle-436eea4a"


def test_the_preset_is_the_one_that_the_pegs_and_colours_make():
    options = Options(someone(), Setup("mastermind"))
    assert options["preset"] == "standard"
    options.choose("colors", 7)
    assert options["preset"] == "custom"


@pytest.mark.parametrize("game", ["wordle", "mastermind"])
def test_a_breaker_may_choose_the_adversary(game):
    options = Options(someone(), Setup(game))
    options.choose("secret", "adversary")
    assert options.setup().adversary


def test_only_a_breaker_has_an_adversary():
    options = Options(someone(), Setup("mastermind", adversary=True))
    options.choose("role", "maker")
    assert not options.setup().adversary
