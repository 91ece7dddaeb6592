"""The estimate of how people do on a word, and the recall that it shares with training."""

from itertools import pairwise

import pytest

from app.session.player import Player
from app.session.work import crowd_scores, never
from core import Setup
from core.advice import Cancelled
from core.coach.crowd import CrowdScores, has_crowd
from core.coach.recall import cumulative_recall_weights
from tests.app.command import run, run_json
from tests.app.driver import playing
from tests.app.tui import keys


@pytest.fixture
def rules():
    return Player.local(stored=False).library.rules(Setup("wordle"), any_word=True)


def mean_for(rules, secret):
    return crowd_scores(rules, secret, never).mean


def test_a_loss_counts_as_seven():
    assert CrowdScores((0, 0, 0.5, 0, 0, 0, 0.5)).mean == 5


def test_a_word_of_common_letters_takes_under_four(rules):
    assert 3.3 < mean_for(rules, "train") < 4


def test_a_word_of_rare_and_repeated_letters_takes_over_five(rules):
    assert 5 < mean_for(rules, "jazzy") < 6.5


def test_a_word_among_look_alikes_is_lost_far_more_often(rules):
    among_look_alikes = crowd_scores(rules, "hatch", never)
    on_its_own = crowd_scores(rules, "thumb", never)
    assert among_look_alikes.shares[-1] > 3 * on_its_own.shares[-1]


def test_a_word_gets_the_same_estimate_every_time(rules):
    assert crowd_scores(rules, "crane", never) == crowd_scores(rules, "crane", never)


def test_a_word_that_no_list_has_is_estimated_too(rules):
    assert 4 < mean_for(rules, "zzyzx") < 7


def test_an_estimate_can_be_cancelled(rules):
    with pytest.raises(Cancelled):
        crowd_scores(rules, "crane", lambda: True)


def test_players_in_training_recall_a_usual_spelling_before_a_commoner_word(rules):
    assert rules.lexicon.frequency["ethic"] > rules.lexicon.frequency["crone"]
    totals = cumulative_recall_weights(rules, ["crone", "ethic"])
    usual_spelling, odd_spelling = (after - before for before, after in pairwise([0, *totals]))
    assert usual_spelling > odd_spelling


@pytest.mark.parametrize("options", [{}, {"mode": "hard"}, {"difficulty": "easy"}])
def test_a_standard_wordle_has_a_crowd(options):
    assert has_crowd(Setup("wordle", **options))


@pytest.mark.parametrize(
    "options", [{"boards": 2}, {"length": 6}, {"tries": 8}, {"language": "es"}, {"adversary": True}]
)
def test_a_variant_has_no_crowd(options):
    assert not has_crowd(Setup("wordle", **options))


@pytest.mark.usefixtures("short_lists")
def test_a_review_gives_the_estimate_as_json_and_as_a_sentence():
    crowd = run_json("review", "wordle", "slate", "crane")["crowd"]
    assert len(crowd["shares"]) == 7
    assert sum(crowd["shares"]) == pytest.approx(1, abs=1e-5)
    assert crowd["mean"] == pytest.approx(CrowdScores(crowd["shares"]).mean)

    printed = run("review", "wordle", "slate", "crane").stdout
    assert f"People take about {crowd['mean']:.1f} on this word (an estimate)." in printed


@pytest.mark.usefixtures("short_lists")
def test_the_review_of_another_game_has_no_estimate():
    assert "crowd" not in run_json("review", "jotto", "slate", "crane")


@pytest.mark.usefixtures("short_lists")
async def test_the_review_screen_shows_the_estimate():
    async with playing("wordle", "crane") as player:
        await player.enter("slate", "crane")
        await player.press(keys.REVIEW)
        assert "People take" in player.text
        assert "(est.)" in player.text
