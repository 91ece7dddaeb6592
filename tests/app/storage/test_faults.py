"""Play goes on through a failing disk, a wrong clock and nonsense in the settings."""

import sqlite3
from datetime import timedelta

import pytest

from app.session.settings import Settings
from app.storage.history import History
from core import Game, Series, Setup
from tests.app.driver import playing
from tests.app.storage.files import execute
from tests.histories import NOON, dealer, played_daily, someone


@pytest.mark.parametrize(
    ("pragma", "cause"), [("query_only = ON", "readonly"), ("max_page_count = 1", "disk is full")]
)
async def test_play_goes_on_when_the_disk_refuses_and_is_saved_when_it_recovers(
    monkeypatch, pragma, cause
):
    connect = sqlite3.connect

    def failing(target, *args, **options):
        connection = connect(target, *args, **options)
        if str(target) != ":memory:":
            connection.execute(f"PRAGMA {pragma}")
        return connection

    monkeypatch.setattr(sqlite3, "connect", failing)
    async with playing("wordle", "crane", size=(200, 24)) as player:
        await player.enter("slate")
        await player.press("escape", "1")  # to the menu, and back into the round
        await player.enter("crane")
        for shown in ("aren't being saved", cause, "You won in 2"):
            assert shown in player.text
        monkeypatch.setattr(sqlite3, "connect", connect)
        await player.press("enter")  # for a new round
        await player.enter("fuzzy")
        assert "being saved" not in player.text
    assert [record.score for record in History().finished()] == ["2/6"]


async def test_play_goes_on_when_the_folder_cannot_be_made(home):
    home.write_text("a file is in the way")
    async with playing("wordle", "crane") as player:
        await player.enter("crane")
        assert "aren't being saved" in player.text
        assert "You won" in player.text


def test_a_daily_from_a_clock_set_ahead_freezes_no_streak():
    days = [NOON - timedelta(days=1), NOON, NOON + timedelta(days=365)]
    History().merge(map(played_daily, days))
    assert someone().daily_streak(Series(Game.WORDLE)) == (2, 2)


def test_a_clock_put_back_cannot_end_a_round_before_it_starts():
    times = iter([NOON, NOON, NOON - timedelta(hours=1)])
    dealer(now=lambda: next(times)).draw(Setup("wordle")).give_up()
    [record] = History().finished()
    assert record.started == NOON
    assert record.ended == NOON


def test_nonsense_settings_read_as_defaults(file):
    History().save_value("settings", "theme", ["pink"])
    History().save_value("settings", "wordle", {"tries": -1})
    execute(file, "INSERT INTO settings VALUES ('marks', '{'), ('jotto', '7')")
    settings = Settings(History())
    assert settings.theme == "dark"
    assert settings.marks is False
    assert [settings.setup(game).traits for game in Game] == [[], [], ["duel with Casual"]]
