"""What an import does to the history, from the command line and from the form."""

import csv
import json
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple

import pytest

from app.importing.imports import Import
from app.session.history.statistics import Statistics
from app.session.player import Permissions
from app.storage.history import History
from core import Game, GameError, Notes, Setup
from core.history.newspaper import number_of
from tests.app.command import refusal, run, run_json
from tests.app.driver import playing
from tests.app.files import bring, held, share
from tests.histories import (
    FIXTURES,
    NOON,
    dealer,
    made_up,
    played,
    played_daily,
    read_export,
    someone,
)

TODAY = number_of(NOON.date())
ONE_GAME = "puzzle,guesses\n1500,crane plumb"
ITS_RESULT = "Wordle 1,500 2/6"


class Row(NamedTuple):
    """The figures of one variant in the statistics."""

    played: int
    streak: int
    best_streak: int


def totals(games):
    """Return a browser's totals of so many games, each won in four."""
    return json.dumps({"gamesPlayed": games, "guesses": {"4": games}, "maxStreak": 2})


def statistics():
    """Return the row of each variant of Wordle, by its name."""
    reports = Statistics(someone()).reports()[Game.WORDLE]
    return {report.name: Row(report.stats.played, *report.streak) for report in reports}


def delete_the_only_round():
    [record] = History().finished()
    someone().delete(record)


@pytest.fixture
def move_to_a_new_machine(tmp_path, monkeypatch):
    """Return a function that leaves the test with an empty history."""
    return lambda: monkeypatch.setenv("WORDGAMES_HOME", str(tmp_path / "new machine"))


def test_standard_input_a_sender_and_a_dry_run():
    chat = f"Ana: {share(901, 3)}\nBen: {share(901, 2)}\nAna: Wordle 902 9/6"
    assert "--sender NAME" in refusal("import", "-", input=chat)

    dry_run = run("import", "-", "--sender", "Ana", "--dry-run", input=chat)
    assert dry_run.stderr.splitlines() == [
        "This would import 1 result from Ana; 1 passed over; 1 by other people left out",
        "  line 10: 'Wordle 902 9/6' isn't a possible result",
    ]
    assert held() == {}

    run("import", "-", "--sender", "Ana", input=chat)
    assert held() == {901: "3/6"}


def test_results_and_totals_are_imported_once_and_travel(tmp_path, move_to_a_new_machine):
    shares = f"{share(998, 3)}\n{share(999, 4)}"
    assert run("import", "-", input=shares).stderr == "Imported 2 results\n"
    assert run("import", "-", input=shares).stderr == "Nothing new; 2 already here\n"
    bring(totals(12))
    expected = run_json("stats")
    run("export", tmp_path / "all.json")

    move_to_a_new_machine()
    assert run("import", tmp_path / "all.json").stderr == "Imported 2 results and the totals\n"
    assert run_json("stats") == expected


@pytest.mark.parametrize(("first", "second"), [(ITS_RESULT, ONE_GAME), (ONE_GAME, ITS_RESULT)])
def test_a_result_and_a_game_for_one_puzzle_are_one_game(first, second):
    bring(first)
    bring(second)
    assert held() == {1500: "crane plumb"}
    assert statistics() == {"played elsewhere": Row(played=1, streak=0, best_streak=1)}

    delete_the_only_round()
    assert held() == {}


def test_a_game_must_agree_with_the_result_that_is_here():
    bring(share(1500, 2))
    assert "different result" in run("review", "wordle", "plumb", "--log", "--puzzle", 1500).stderr
    assert "your history has a different game" in bring(share(1500, 3)).details[0]
    assert held() == {1500: "2/6"}


def test_small_totals_never_replace_large_ones():
    bring(totals(500))
    assert "can't replace the 500" in bring(totals(3)).details[0]
    assert History().totals().played == 500


def totals_in(backup):
    """Return how many games each of a backup's totals has."""
    with closing(sqlite3.connect(backup)) as connection:
        rows = connection.execute("SELECT value FROM progress").fetchall()
    return [json.loads(value)["played"] for (value,) in rows]


def test_each_import_has_a_backup_of_its_own_from_before_it(home):
    bring(totals(3))
    bring(totals(500))
    bring(totals(501))
    backed_up = []
    for backup in sorted(home.glob("backups/*import*")):
        backed_up += totals_in(backup)
    assert backed_up == [3, 500]


def test_a_backup_with_results_or_totals_that_the_history_has_lost_is_kept(home):
    for lost in (totals(500), share(998, 3)):
        bring(lost)
        (home / "history.sqlite3").unlink()
        bring(totals(3))
        run("import", "--undo")
    first, second = sorted(home.glob("backups/*kept*"))
    assert History(first).totals().played == 500
    assert len(History(second).results()) == 1


def test_an_older_csv_export_does_not_bring_back_what_was_deleted(tmp_path):
    bring(ONE_GAME)
    run("export", tmp_path / "old.csv")
    delete_the_only_round()
    assert "since you deleted it here" in run("import", tmp_path / "old.csv").stderr


def test_the_last_import_is_undone_and_nothing_else():
    bring(totals(3))
    bring(share(998, 3))
    before = History().contents()
    bring(json.dumps([json.loads(totals(9)), share(998, 3), share(999, 2)]))
    bring(share(998, 3))  # this changes nothing, and so isn't the last import
    played_since = dealer().draw(Setup("wordle"))
    played_since.give_up()

    assert run("import", "--undo").stderr == "Undid the import of 1 result and the totals\n"
    assert History().contents() == before._replace(records=[played_since.record])
    assert "no import to undo" in run("import", "--undo").stderr


def test_undoing_takes_analysed_rounds_too_and_a_rescue_does_not_bring_them_back(home):
    bring(ONE_GAME)
    run("insights")
    run("import", "--undo")
    (home / "history.sqlite3").write_bytes(b"junk" * 2000)
    assert held() == {}


def test_what_was_deleted_comes_back_from_a_file_of_the_players_own():
    bring(ONE_GAME)
    delete_the_only_round()
    assert bring(ONE_GAME).summary == "Imported 1 round"


@pytest.mark.parametrize(("days_ago", "streak"), [(0, 2), (1, 2), (2, 0), (1000, 0)])
def test_a_streak_played_elsewhere_lapses(days_ago, streak):
    latest = TODAY - days_ago
    bring(f"{share(latest - 1, 3)}\n{share(latest, 3)}")
    assert statistics() == {"played elsewhere": Row(played=2, streak=streak, best_streak=2)}


def test_a_rows_streak_is_no_longer_than_its_games():
    bring("\n".join([share(TODAY - 2, 3), share(TODAY - 1, 3, hard=True), share(TODAY, 3)]))
    yesterdays_daily = played_daily(NOON - timedelta(days=1))
    todays_daily = played_daily(NOON, setup=Setup("wordle", mode="hard"))
    History().merge([yesterdays_daily, todays_daily])
    assert statistics() == {
        "played elsewhere": Row(played=2, streak=2, best_streak=2),
        "played elsewhere, hard mode": Row(played=1, streak=1, best_streak=1),
        "daily": Row(played=1, streak=1, best_streak=1),
        "daily, hard mode": Row(played=1, streak=1, best_streak=1),
    }


def test_a_share_text_shows_help():
    record = played(Setup("wordle"), "crane", ["crane"])
    heading = someone().result_to_share(record).splitlines()[0]
    helped_heading = someone().result_to_share(record.helped("list")).splitlines()[0]
    assert helped_heading == f"{heading} (with help)"


def test_our_own_csv_comes_back(tmp_path, move_to_a_new_machine):
    old = read_export((FIXTURES / "format-2.json").read_bytes())
    like_a_boolean = played(Setup("wordle"), "false", ["false"])
    History().merge([*old.records, like_a_boolean, *made_up(20)])
    bring(f"{share(998, 3, hard=True)}\n{share(999, 'X')}")
    records = History().finished()
    results = History().results()

    run("export", tmp_path / "all.csv")
    with (tmp_path / "all.csv").open(encoding="utf-8-sig") as file:
        cells = [cell for row in csv.reader(file) for cell in row]
    assert "'false" in cells
    assert "false" not in cells
    assert "\t" not in "".join(cells)

    move_to_a_new_machine()
    run("import", tmp_path / "all.csv")
    assert History().finished() == records
    assert History().results() == results


def test_the_csv_of_format_2_comes_back_but_for_what_it_lacks():
    outcome = bring((FIXTURES / "format-2.csv").read_bytes())

    every_round = read_export((FIXTURES / "format-2.json").read_bytes()).records
    expected = [
        replace(record, notes=Notes())
        for record in every_round
        if record.over and not record.rival and not record.setup.own_words
    ]
    assert History().finished() == expected
    assert len(outcome.skipped) == len(every_round) - len(expected)


async def open_the_import_form(player):
    await player.press("s", "b")  # the statistics, and then "Import a history"


async def test_the_form_previews_asks_who_you_are_and_undoes():
    async with playing() as player:
        await open_the_import_form(player)
        await player.paste(f"Ana: {share(998, 2)}\nAna: {share(999, 3)}\nBen: {share(998, 4)}")
        assert "This would import 2 results from Ana" in player.text

        await player.press("right")  # the next sender
        assert "This would import 1 result from Ben" in player.text
        assert held() == {}

        await player.press("enter")
        assert player.app.screen.report.stats.win_percent == 100
        assert held() == {998: "4/6"}

        await player.press("b", "up")  # the form again, on its last row, which undoes
        await player.press("enter", "enter")  # choose it, and confirm
    assert held() == {}


async def test_the_form_asks_which_way_round_the_dates_are(tmp_path):
    table = tmp_path / "scores.csv"
    table.write_text("Date,Score\n01/02/2024,2")
    async with playing() as player:
        await open_the_import_form(player)
        await player.paste(str(table))
        await player.press("enter")
        assert "This would import 1 result" in player.text
        assert "1 Feb 2024 2/6" in player.text

        await player.press("right")  # month first
        assert "2 Jan 2024 2/6" in player.text

        await player.press("enter")
        assert player.app.screen.report.stats.win_percent == 100
    assert held() == {927: "2/6"}


async def test_totals_are_typed_and_deleted():
    games = "9"
    wins = "0 1 4 3 2 0"
    streak = "3"
    best_streak = "5"
    async with playing() as player:
        await open_the_import_form(player)
        await player.press(
            "down", games, "down", *wins, "down", streak, "down", best_streak, "enter"
        )
        assert "The wins add up to 10" in player.text

        await player.press("up", "up", "up", "backspace")  # clear the number of games
        await player.enter("12")
        assert "This would import the totals of 12 games" in player.text

        await player.press("enter")
        assert player.app.screen.report.stats.win_percent == 83
        assert statistics() == {"played elsewhere, totals": Row(played=12, streak=3, best_streak=5)}

        await player.press("right", "delete", "enter")  # delete them on the next page, and confirm
    assert statistics() == {}


def test_files_are_read_only_with_permission(tmp_path):
    file = tmp_path / "chat.txt"
    file.write_text(share(998, 3), "utf-8")
    assert Import.from_path(someone(), str(file)).run().summary == "Imported 1 result"

    without_permission = someone(permissions=Permissions())
    with pytest.raises(GameError, match="can't be read from here"):
        Import.from_path(without_permission, str(file))
