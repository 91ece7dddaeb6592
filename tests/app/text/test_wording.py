"""Sentences whose wording depends on the game, or on whose game it is."""

from dataclasses import replace

import pytest

from app.text.friends import YOU, who_played_best
from app.text.rounds import greeting
from core import Record, Setup, Verdict, daily_number
from core.history.rivalry import NamedGame
from tests.histories import NOON, played


def judged_game(*, saved):
    """Return a game of one guess that cost nothing, in which luck saved this many guesses."""
    record = played(Setup("wordle"), "crane", ["crane"])
    verdict = Verdict(lesson="good", skill=99, luck=50, best="crane", saved=saved)
    return replace(record, verdicts=(verdict,))


@pytest.mark.parametrize(
    ("setup", "expected"),
    [
        (Setup("wordle"), "Today's puzzle (not the New York Times's)"),
        (Setup("wordle", mode="hard"), "Today's puzzle (not the New York Times's)"),
        (Setup("wordle", boards=2), ""),
        (Setup("jotto"), ""),
    ],
)
def test_only_the_standard_wordle_is_told_from_the_newspapers(setup, expected):
    secrets = ("crane", "story")[: setup.boards]
    record = Record(id="", setup=setup, secrets=secrets, started=NOON, daily=daily_number(NOON))
    assert greeting(record, NOON.date()) == expected


def test_the_player_is_named_first_and_as_an_object_in_lower_case():
    friends_game = NamedGame("Ann", judged_game(saved=0))
    own_game = NamedGame(YOU, judged_game(saved=1), is_own=True)
    assert who_played_best([friends_game, own_game]) == (
        "You and Ann played equally well: a cost of about 0.00. Luck favoured you by 1.0."
    )
