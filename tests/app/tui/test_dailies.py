"""Resuming, the daily puzzle, and sharing."""

from datetime import timedelta

import pytest

from app.session.player import Permissions
from app.storage.history import History
from app.tui import clipboard
from app.words import library
from core import Challenge, Game, Lexicon, Setup
from tests.app.driver import playing
from tests.histories import NOON, dealer, played_daily

DAY = timedelta(days=1)


async def test_a_round_resumes_with_its_constraints_notes_and_help():
    async with playing("wordle", "cynic", mode="hard") as player:
        await player.type("cecum⏎⇥⇥⎋3⇥world⏎ wll")
    async with playing("wordle") as player:
        await player.type("candy⏎")
        assert "it needs two Cs" in player.text
        assert player.record.help == ("list",)
        await player.type("⎋3")
        assert (player.record.guesses, player.record.notes) == (("world",), ("l", "w"))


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


@pytest.mark.parametrize("game", Game)
def test_the_daily_is_the_same_for_everybody(game, tmp_path):
    def secret(name, now):
        return dealer(History(tmp_path / name), now).daily(game).record.secrets[0]

    assert secret("a", NOON) == secret("b", NOON + timedelta(hours=11))
    assert secret("a", NOON) != secret("a", NOON + DAY)


async def test_a_finished_daily_shows_its_result_and_the_time_to_the_next():
    History().merge([played_daily(NOON - DAY)])
    async with playing() as player:
        await player.type("d")
        assert "not the New York Times" in player.text
        await player.type(f"{player.record.secrets[0]}⏎⎋")
        assert "daily 1/6" in player.text
    async with playing() as player:
        assert "streak 2 days" in player.text
        await player.type("d")
        assert "You won in 1 guess!" in player.text
        for shown in ("Streak 2 days, best 2", "next in 12h 00m", "All dailies 2 played"):
            assert shown in player.text
    assert len(History().finished()) == 2


async def test_a_past_day_is_played_from_the_calendar_without_mending_the_streak():
    History().merge([played_daily(NOON - 2 * DAY), played_daily(NOON)])
    async with playing() as player:
        await player.type("c→←⏎")
        assert "(23 Mar)" in player.text
        await player.type(f"{player.record.secrets[0]}⏎")
        assert "Streak 1 day," in player.text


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
    async with playing("wordle", "crane") as player:
        await player.type("react⏎crane⏎ ")
        code = Challenge(Setup("wordle"), ("crane",)).code
        text = f"wordgames-tui Wordle {code} 2/6\n\n🟨🟨🟩🟨⬛\n🟩🟩🟩🟩🟩"
        assert copied == [player.app.clipboard]
        assert copied[0].startswith(f"{text}\n\nReply code: ")
        for shown in (code, "🟨🟨🟩🟨⬛", "Copied"):
            assert shown in player.text


async def test_a_challenge_is_made_mistyped_and_played_once():
    async with playing("mastermind") as player:
        await player.type("/")
        await player.choose(secret="friend")
        await player.type("⏎rrop⇥")
        code = player.app.clipboard.split()[-1]
        assert code in player.text
    async with playing() as player:
        await player.type(f"x{code[:-1]}⏎")
        assert "is damaged" in player.text
        await player.paste(f"Mastermind {code} 3/8\n\n🟩⬛⬛⬛")
        await player.type(f"⏎rrop⏎⎋x{code.lower()}⏎")
        assert "already played" in player.text
    assert len(History().finished()) == 1


async def test_only_the_terminal_is_asked_to_copy_without_permission(copied):
    async with playing("wordle", "crane") as player:
        player.app.player.permissions = Permissions()
        await player.type("crane⏎ ")
        assert "wordgames-tui Wordle" in player.text
        assert (copied, player.app.clipboard) == ([], player.app.screen.text)
