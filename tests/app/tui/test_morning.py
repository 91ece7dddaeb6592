"""A daily player's morning: the menu, the newspaper's game, and the offer of a language."""

from datetime import timedelta

import pytest

from app.session.accounts.quotas import TooBusy
from app.storage.history import History
from core import Mode
from tests.app.driver import playing, spaced
from tests.app.tui import keys
from tests.histories import NOON, played_daily, someone

pytestmark = pytest.mark.usefixtures("short_lists")

YESTERDAYS_SHARE = "Wordle 1,738 2/6*\r\n\r\n⬛⬛🟩⬛🟩\r\n🟩🟩🟩🟩🟩"


async def test_a_newcomers_first_game_is_queried_logged_undone_and_corrected():
    async with playing() as player:
        assert "Newspaper" not in player.text
        await player.press(keys.NEWSPAPER, *"slatecrabe", "enter")
        assert "We don't know CRABE" in player.text

        await player.press("enter")
        assert "Logged Wordle 1,739, 2/6" in player.text
        await player.press(keys.UNDO_LOG)
        assert "slatecrabe" in player.text
        assert History().finished() == []

        await player.press("backspace", "backspace", *"ne", "enter", keys.BACK)
        assert "slatecrane" in player.text
        await player.press(keys.BACK)
        assert "2/6 · streak 1" in player.text


async def test_a_pasted_share_asks_only_for_its_words():
    async with playing() as player:
        await player.paste(YESTERDAYS_SHARE)
        await player.type("slate")
        assert spaced("slate") in player.text
        await player.enter("crane")
    [record] = History().finished()
    assert record.puzzle == 1738
    assert record.setup.mode is Mode.HARD


async def test_six_guesses_ask_for_the_answer():
    async with playing() as player:
        await player.press(keys.NEWSPAPER, *"slatemoistplumbfjordfuzzycrank", "enter")
        assert "Was CRANK right?" in player.text
        await player.enter("crane")
    assert [record.score for record in History().finished()] == ["X/6"]


async def test_the_form_for_any_game_queries_a_word_and_is_returned_to():
    async with playing() as player:
        await player.press(keys.REVIEW, *"blsde crane", "enter")
        assert "We don't know BLSDE" in player.text
        await player.press("enter", keys.BACK)
        assert "blsde crane" in player.text


async def test_the_smallest_menu_follows_the_day_and_opens_its_puzzle():
    History().merge([played_daily(NOON)])
    now = NOON
    async with playing(size=(40, 16), now=lambda: now) as player:
        assert "daily 1/6" in player.text
        assert "Settings" in player.text
        assert "Mistakes" not in player.text

        now += timedelta(days=1)
        await player.press(keys.HELP, keys.BACK)
        assert "daily 1/6" not in player.text
        await player.click("Day's puzzle")
        assert "Train" in player.lines[0]


@pytest.mark.parametrize(("answer", "language"), [("Deutsch", "de"), ("Keep English", "en")])
async def test_either_answer_ends_the_offer_of_a_language(monkeypatch, answer, language):
    monkeypatch.setenv("LANGUAGE", "de_DE")
    async with playing() as player:
        assert player.app.player.settings.language == "en"
        await player.click(answer)
        assert "Deutsch" not in player.text
    assert someone().settings.stored("language") == language


async def test_a_spent_quota_leaves_the_menu_calm(monkeypatch):
    def refuse(player, stop):
        raise TooBusy("You have had your share")

    monkeypatch.setattr("app.session.today.read_today", refuse)
    History().merge([played_daily(NOON)])
    async with playing() as player:
        await player.press(keys.HELP, keys.BACK)
        assert "your share" not in player.text
        assert "Insights" in player.text
