"""Hints, warnings, the computer's reasoning, the review and the finder, from the keyboard."""

import pytest

from app.session.coach import hints
from app.session.settings import Settings
from app.storage.history import History
from core import Source
from tests.app.driver import playing
from tests.app.tui import keys


async def test_a_hint_comes_in_steps_and_is_recorded():
    async with playing("wordle", "story", mode="hard") as player:
        await player.enter("crane")
        assert player.record.help == ()

        await player.press(keys.HINT)  # a yellow R is no news, so the fact is skipped
        assert "Test " in player.text
        await player.press(keys.HINT)
        await player.press("down", keys.MATHS)
        assert "bits" in player.text

        await player.press(keys.HINT, "enter")  # the last step types the suggested guess
        assert "r" in player.record.guesses[1]
        assert player.record.help == ("nudge", "guesses")
        assert "Hint 2" not in player.text
        assert "assisted" in player.text


async def lines_after_three_hints(secret):
    async with playing("wordle", secret) as player:
        await player.enter("crane")
        await player.press(keys.HINT, keys.HINT, keys.HINT)
        return player.lines[:-2]


async def test_a_hint_never_looks_at_the_secret():
    against_story = await lines_after_three_hints("story")
    against_sport = await lines_after_three_hints("sport")
    assert against_story == against_sport


@pytest.mark.usefixtures("short_lists")
async def test_a_new_round_starts_its_hints_afresh():
    async with playing("wordle", "crane") as player:
        async with player.in_one_burst():
            await player.press(keys.HINT, keys.HINT, keys.HINT)
            await player.enter("crane")
            await player.press(keys.PLAY_AGAIN, keys.HINT)
        assert "Hint 1 of 2" in player.text
        assert player.record.help == ("nudge",)


@pytest.mark.usefixtures("short_lists")
async def test_each_friend_has_hints_of_their_own():
    async with playing("jotto", opponent="friend") as player:
        async with player.in_one_burst():
            await player.enter("story", "moist")  # the two secrets
            await player.press(keys.HINT, keys.HINT)
            await player.enter("crane")
            await player.press("enter", keys.HINT)  # Enter passes the turn
        assert "Player 2's turn" in player.text
        assert "Hint 1 of 2" in player.text


async def test_a_hint_that_fails_is_reported_and_play_goes_on(monkeypatch):
    def fail(*arguments):
        raise ZeroDivisionError

    monkeypatch.setattr(hints, "nudge", fail)
    async with playing("wordle", "story") as player:
        await player.press(keys.HINT)
        assert "That didn't work" in player.text
        await player.enter("story")
        assert player.record.won


async def test_the_warnings_are_optional():
    async with playing("wordle", "light") as player:
        await player.enter("crane", "tight")
        assert "IGHT and" not in player.text

    settings = Settings(History())
    settings.clue_warning = True
    settings.trap_warning = True
    async with playing("wordle") as player:
        await player.enter("crane")
        assert "You played that in row 1. Enter plays it anyway" in player.text
        assert len(player.record.guesses) == 2
        await player.press("enter")
        assert "Four words end in IGHT and three tries are left;" in player.text
        assert player.record.help == ("warning",)


async def test_the_computer_explains_its_way_to_a_secret():
    async with playing() as player:
        await player.start_coach(tool="computer", game="mastermind", strategy="minimax")
        await player.enter("rgbp")
        assert "Its worst case is the least bad" in player.text
        assert "R R O O" in player.text

        await player.press("enter")
        while "It found" not in player.text:
            assert "left" in player.text
            await player.press("enter")
        assert "R G B P ● ● ● ●" in player.text


@pytest.mark.usefixtures("short_lists")
async def test_a_review_and_a_retry_that_leaves_the_statistics_alone():
    async with playing("wordle", "story") as player:
        await player.enter("crane", "fuzzy", "story")
        await player.press(keys.REVIEW)
        [record] = History().finished()
        assert "Guess 2: FUZZY" in player.text
        assert player.text.count("S T O R Y") == 2
        assert "skill" not in player.text

        await player.press(keys.MATHS)
        assert f"skill {record.skill} " in player.text

        await player.press(keys.RETRY)
        assert player.record.guesses == ("crane",)
        assert player.record.source == Source.PRACTICE

        await player.enter("story")
        await player.press(keys.BACK, keys.STATISTICS, keys.NEXT_PAGE)
        assert [played.id for played in player.app.screen.report.records] == [record.id]
        assert len(player.app.player.session) == 1

        await player.press(keys.NEXT_GRAPH, keys.REVIEW)
        assert "Guess 2: FUZZY" in player.text


async def test_the_finder_searches_the_candidates_and_counts_as_help():
    async with playing("wordle", "story") as player:
        await player.enter("crane")
        await player.press(keys.FINDER)
        assert "Word finder" in player.text

        async with player.in_one_burst():
            await player.type("st*")
            await player.choose(within=True)
        assert "STORY very common noun:" in player.text
        assert "STATE" not in player.text

        await player.press(keys.BACK)
        assert player.record.help == ("finder",)
