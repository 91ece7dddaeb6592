"""Resuming, the daily puzzle, and sharing."""

from datetime import timedelta

import pytest

from app.session.player import Permissions
from app.storage.history import History
from app.tui import clipboard
from app.words import library
from core import Challenge, Game, Lexicon, Setup
from tests.app.driver import playing
from tests.app.tui import keys
from tests.histories import NOON, dealer, played_daily

DAY = timedelta(days=1)


# Resuming


async def test_a_round_resumes_with_its_constraints_notes_and_help():
    async with playing("wordle", "cynic", mode="hard") as player, player.in_one_burst():
        await player.enter("cecum")
        await player.press(keys.LIST, keys.LIST)
        await player.press(keys.BACK, keys.JOTTO, keys.DRAW_SECRET)
        await player.enter("world")
        await player.press(keys.MARK_LETTERS, *"wll")

    async with playing("wordle") as player:
        await player.enter("candy")
        assert "the word needs two Cs" in player.text
        assert player.record.help == ("list",)

        await player.press(keys.BACK, keys.JOTTO)
        assert player.record.guesses == ("world",)
        assert player.record.notes == ("l", "w")


def test_a_round_outlives_its_word_list(monkeypatch):
    dealer().chosen(Setup("wordle"), "crane").guess("slate")
    monkeypatch.setattr(library, "load_lexicon", lambda *_: Lexicon.of(["house"]))

    resumed = dealer().resume(Game.WORDLE)
    assert resumed.view.round.boards[0].candidates == ("crane",)
    resumed.guess("crane")
    assert resumed.record.won


def test_other_options_start_another_round_and_keep_the_first():
    dealer().chosen(Setup("wordle"), "crane").guess("slate")
    hard = dealer().resume(Game.WORDLE, Setup("wordle", mode="hard"))
    assert hard.record.guesses == ()
    hard.give_up()
    assert dealer().resume(Game.WORDLE).record.guesses == ("slate",)


# The daily


@pytest.mark.parametrize("game", Game)
def test_the_daily_is_the_same_for_everybody(game, tmp_path):
    def secret_for(person, now):
        history = History(tmp_path / person)
        return dealer(history, now).daily(game).record.secrets[0]

    late_evening = NOON + timedelta(hours=11)
    assert secret_for("ana", NOON) == secret_for("ben", late_evening)
    assert secret_for("ana", NOON) != secret_for("ana", NOON + DAY)


async def test_a_finished_daily_shows_its_result_and_the_time_to_the_next():
    History().merge([played_daily(NOON - DAY)])
    async with playing() as player:
        await player.press(keys.DAILY)
        assert "not the New York Times" in player.text
        await player.enter(player.record.secrets[0])
        await player.press(keys.BACK)
        assert "daily 1/6" in player.text

    async with playing() as player:
        assert "streak 2 days" in player.text
        await player.press(keys.DAILY)
        assert "You won in 1 guess!" in player.text
        assert "Streak 2 days, best 2" in player.text
        assert "next in 12h 00m" in player.text
        assert "All dailies 2 played" in player.text
    assert len(History().finished()) == 2


async def test_a_past_day_is_played_from_the_calendar_without_mending_the_streak():
    History().merge([played_daily(NOON - 2 * DAY), played_daily(NOON)])
    async with playing() as player:
        await player.press(keys.CALENDAR, "right", "left", "enter")  # tomorrow can't be reached
        assert "(23 Mar)" in player.text
        await player.enter(player.record.secrets[0])
        assert "Streak 1 day," in player.text


# Sharing


@pytest.fixture
def copied(monkeypatch):
    """The texts that reach the system's clipboard."""
    texts = []

    def copy(text):
        texts.append(text)
        return True

    monkeypatch.setattr(clipboard, "copy", copy)
    return texts


async def test_share_text_is_copied_and_shown(copied):
    code = Challenge(Setup("wordle"), ("crane",)).code
    share_text = f"wordgames-tui Wordle {code} 2/6\n\n🟨🟨🟩🟨⬛\n🟩🟩🟩🟩🟩"
    async with playing("wordle", "crane") as player:
        await player.enter("react", "crane")
        await player.press(keys.SHARE)
        assert copied == [player.app.clipboard]
        assert copied[0].startswith(f"{share_text}\n\nReply code: ")
        assert code in player.text
        assert "🟨🟨🟩🟨⬛" in player.text
        assert "Copied" in player.text


async def test_only_the_terminal_is_asked_to_copy_without_permission(copied):
    async with playing("wordle", "crane") as player:
        player.app.player.permissions = Permissions()
        await player.enter("crane")
        await player.press(keys.SHARE)
        assert "wordgames-tui Wordle" in player.text
        assert player.app.clipboard == player.app.screen.text
        assert copied == []


async def test_a_challenge_is_made_mistyped_and_played_once():
    async with playing("mastermind") as player:
        await player.start_round(secret="friend")
        await player.press(*"rrop", keys.GET_CODE)
        code = player.app.clipboard.split()[-1]
        assert code in player.text

    async with playing() as player:
        await player.press(keys.CHALLENGE)
        await player.enter(code[:-1])
        assert "is damaged" in player.text

        async with player.in_one_burst():
            await player.paste(f"Mastermind {code} 3/8\n\n🟩⬛⬛⬛")
            await player.press("enter")
            await player.enter("rrop")
            await player.press(keys.BACK, keys.CHALLENGE)
            await player.enter(code.lower())
        assert "already played" in player.text
    assert len(History().finished()) == 1


async def test_a_challenge_made_from_the_menu_tells_the_friend_what_to_do():
    async with playing() as player:
        await player.press(keys.CHALLENGE, keys.MAKE_CHALLENGE)
        await player.enter("plumb")
        message = player.app.clipboard
        assert "press x and paste" in message
        assert "may have been copied" in player.text

    async with playing() as player:
        await player.press(keys.CHALLENGE)
        await player.paste(message)
        await player.press("enter")
        assert player.record.secrets == ("plumb",)
