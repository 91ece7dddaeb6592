"""`review` of a Jotto duel that was played on paper."""

import pytest

from app.storage.history import History
from tests.app.command import refusal, run, run_json
from tests.histories import exported

pytestmark = pytest.mark.usefixtures("short_lists")

WON = "review jotto slate story --my-secret plumb --against crane"


def test_the_json_has_the_chances_and_the_players_own_secret():
    review = run_json(*WON.split())
    assert review["won"]
    assert review["my_secret"]["word"] == "plumb"
    assert review["my_secret"]["expected"] > 1
    assert review["my_secret"]["usual"] > 1
    assert [row["guess"] for row in review["against"]] == ["crane"]
    for turn in review["turns"]:
        assert 0 <= turn["win_cost"] <= turn["win_chance"] <= 1


def test_the_text_has_both_sides_in_turn():
    command = (
        "review jotto slate --secret story --my-secret plumb --against crane,plumb --they-open"
    )
    first, second, _ranking, _reply, last, *_ = run(*command.split()).stdout.splitlines()
    assert first.startswith("Friend played CRANE: 0 in common.")
    assert second.startswith("SLATE: inaccuracy, cost")
    assert last == "Friend played PLUMB, and was right."


def test_a_last_reply_can_draw():
    review = run_json(*f"{WON},plumb --last-reply".split())
    assert review["drawn"]
    assert not review["won"]


def test_a_secret_that_we_do_not_know_is_queried():
    review = run_json(*WON.replace("plumb", "plumv").split())
    assert review["summary"].endswith("PLUMV isn't in our dictionary. Is it mistyped?")


def test_a_duel_can_be_logged_and_exported():
    run(*WON.split(), "--log")
    [duel] = exported(History().finished())
    assert duel.rival.guesses == ("crane",)
    assert not duel.at_one_keyboard


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--against crane", "needs --my-secret"),
        ("--my-secret plumb", "needs --against"),
        ("--my-secret plum --against crane", "In 'plum'"),
        ("--my-secret plumb --against crane --they-open", "they opened. Did you open?"),
        ("--my-secret plumb --against crane,moist,fjord,fuzzy", "you have 2 guesses to their 4"),
        ("--my-secret plumb --against crane,plumb", "give their secret too, with --secret"),
        ("--my-secret plumb --against crane,moist", "give their secret too, with --secret"),
        ("--my-secret plumb --against crane,moist --secret story", "after you had won"),
        ("--my-secret plumb --against plumb --secret fjord", "after they had won"),
        ("--my-secret plumb --against plumb,crane --secret fjord", "had already found your word"),
        ("--my-secret plumb --against crane --last-reply", "owed a last reply"),
    ],
)
def test_a_duel_that_cannot_have_happened_is_refused(options, message):
    assert message in refusal("review", "jotto", "slate", "story", *options.split())


def test_only_jotto_has_duels():
    assert "Wordle has no duels" in refusal(*WON.replace("jotto", "wordle").split())
