"""The opening book, in the command and on the dashboard."""

from datetime import timedelta

import pytest

from app.session.coach.insights import analyse
from app.session.work import never
from app.storage.history import History
from app.storage.merging import Contents
from core import Setup
from core.history.newspaper import Result, number_of
from tests.app.command import run, run_json
from tests.app.driver import playing
from tests.histories import NOON, played, someone

pytestmark = pytest.mark.usefixtures("short_lists")

GUESSES = ["moist", "fuzzy", "crane"]


@pytest.fixture(autouse=True)
def _five_like_rounds():
    days = [NOON - timedelta(days=ago) for ago in range(5)]
    History().merge(played(Setup("wordle"), "crane", GUESSES, when=day) for day in days)


def test_a_line_agrees_with_a_review_of_its_round():
    [line] = run_json("insights")["openings"]
    second_turn = run_json("review", "wordle", *GUESSES, "--words", "common")["turns"][1]
    assert line["opener"] == "moist"
    assert line["feedback"] == "00000"
    assert line["games"] == 5
    assert line["usual"] == "fuzzy"
    assert line["best"] == second_turn["best"]
    assert line["cost"] == pytest.approx(second_turn["cost"], abs=0.01)
    assert "MOIST 00000, in 5 games: you play FUZZY." in run("insights").output


async def test_a_line_on_the_dashboard_leads_to_its_review_and_its_drill():
    async with playing() as player:
        await player.press("i")
        await player.press("right")
        assert "▸ MOIST 5 FUZZY" in player.text

        await player.press("enter")
        assert "Review" in player.text
        assert "Your opening book" not in player.text
        await player.press("escape")

        await player.press("t")
        assert "M O I S T" in player.text
        await player.press("escape")
        assert "Your opening book" in player.text


async def test_the_best_word_of_a_line_that_is_due_is_shown_only_on_request():
    [line] = run_json("insights")["openings"]
    best = line["best"].upper()
    async with playing() as player:
        await player.press("i")
        await player.press("right")
        assert best not in player.text
        await player.press("a")
        assert best in player.text


async def test_a_drill_uncovers_the_line_that_it_settles():
    [line] = run_json("insights")["openings"]
    async with playing() as player:
        await player.press("i")
        await player.press("right")
        await player.press("t")
        await player.enter(line["best"])
        await player.press("escape")
        assert f"FUZZY {line['best'].upper()}" in player.text


async def test_the_menu_leads_to_the_lines_that_are_due():
    list(analyse(someone(), never))
    async with playing() as player:
        await player.click("Openings")
        assert "MOIST got this reply" in player.text


async def test_a_menu_with_openings_keeps_room_for_the_newspapers_streak():
    today = number_of(NOON.date())
    wins = [Result(puzzle, won=True, turns=4) for puzzle in range(today - 120, today)]
    History().import_contents(Contents([], wins), revive=False)
    list(analyse(someone(), never))
    async with playing() as player:
        assert "Openings" in player.text
        assert "log it · streak 120" in player.text
