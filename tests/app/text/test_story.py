"""The headline of a review."""

from dataclasses import replace

import pytest

from app.session.coach.review import Review
from app.session.work import never
from app.text.story import summary
from core import Setup
from core.coach.story import Story, StoryKind
from tests.histories import played, someone

pytestmark = pytest.mark.usefixtures("short_lists")


def costing(turn, cost):
    judgement = turn.judgement
    guess = judgement.played._replace(expected=judgement.coachs_guess.expected + cost)
    return turn._replace(judgement=replace(judgement, played=guess))


def test_good_guesses_whose_costs_add_up_are_not_faulted():
    setup = Setup("wordle")
    review = Review(someone(), played(setup, "crane", ["fuzzy", "moist", "plumb", "crane"]))
    turns = list(map(costing, review.judge_turns(never), [0, 0.04, 0.04, 0.24]))
    story = Story(StoryKind.STEADY, row=3)
    text = summary(story, turns, review.round, setup, gave_up=False, unknown_secret="")
    assert text.startswith("A well-played four.")
