"""What an import does to the history, from the command line and from the form."""

import csv
import json
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import timedelta

import pytest

from app.importing.imports import Import
from app.session.history.statistics import Statistics
from app.session.player import Permissions
from app.storage.history import History
from core import Game, GameError, Setup
from core.history.newspaper import number_of
from tests.app.command import run, run_json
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


def totals(played):
    return json.dumps({"gamesPlayed": played, "guesses": {"4": played}, "maxStreak": 2})


def rows():
    reports = Statistics(someone()).reports()[Game.WORDLE]
    return {report.name: (report.stats.played, *report.streak) for report in reports}


def test_standard_input_a_sender_and_a_dry_run():
    chat = f"Ana: {share(901, 3)}\nBen: {share(901, 2)}\nAna: Wordle 902 9/6"
    asked = run("import", "-", input=chat)
    assert (asked.exit_code, "--sender NAME" in asked.stderr) == (2, True)
    said = run("import", "-", "--sender", "Ana", "--dry-run", input=chat).stderr
    assert said.splitlines() == [
        "This would import 1 result from Ana; 1 passed over; 1 by other people left out",
        "  line 10: 'Wordle 902 9/6' isn't a possible result",
    ]
    assert held() == {}
    run("import", "-", "--sender", "Ana", input=chat)
    assert held() == {901: "3/6"}


def test_results_and_totals_are_imported_once_and_travel(tmp_path, monkeypatch):
    for said in ("Imported 2 results\n", "Nothing new; 2 already here\n"):
        assert run("import", "-", input=f"{share(998, 3)}\n{share(999, 4)}").stderr == said
    bring(totals(12))
    expected = run_json("stats")
    run("export", tmp_path / "all.json")
    monkeypatch.setenv("WORDGAMES_HOME", str(tmp_path / "new"))
    assert run("import", tmp_path / "all.json").stderr == "Imported 2 results and the totals\n"
    assert run_json("stats") == expected


@pytest.mark.parametrize("order", [1, -1])
def test_a_result_and_a_game_for_one_puzzle_are_one_game(order):
    for file in ["Wordle 1,500 2/6", "puzzle,guesses\n1500,crane plumb"][::order]:
        bring(file)
    assert (held(), rows()) == ({1500: "crane plumb"}, {"played elsewhere": (1, 0, 1)})
    someone().delete(History().finished()[0])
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


def test_each_import_has_a_backup_of_its_own_from_before_it(home):
    for played_games in (3, 500, 501):
        bring(totals(played_games))
    kept = []
    for path in sorted(home.glob("backups/*import*")):
        with closing(sqlite3.connect(path)) as backup:
            kept += [
                json.loads(value)["played"]
                for (value,) in backup.execute("SELECT value FROM progress")
            ]
    assert kept == [3, 500]


def test_a_backup_with_results_or_totals_that_the_history_has_lost_is_kept(home):
    for lost in (totals(500), share(998, 3)):
        bring(lost)
        (home / "history.sqlite3").unlink()
        bring(totals(3))
        run("import", "--undo")
    first, second = (History(path) for path in sorted(home.glob("backups/*kept*")))
    assert (first.totals().played, len(second.results())) == (500, 1)


def test_an_older_csv_export_does_not_bring_back_what_was_deleted(tmp_path):
    bring("puzzle,guesses\n1500,crane plumb")
    run("export", tmp_path / "old.csv")
    someone().delete(History().finished()[0])
    assert "since you deleted it here" in run("import", tmp_path / "old.csv").stderr


def test_the_last_import_is_undone_and_nothing_else():
    bring(totals(3))
    bring(share(998, 3))
    before = History().contents()
    bring(json.dumps([json.loads(totals(9)), share(998, 3), share(999, 2)]))
    bring(share(998, 3))  # which changes nothing, and so isn't the last
    (play := dealer().draw(Setup("wordle"))).give_up()
    assert run("import", "--undo").stderr == "Undid the import of 1 result and the totals\n"
    assert History().contents() == before._replace(records=[play.record])
    assert "no import to undo" in run("import", "--undo").stderr


def test_undoing_takes_analysed_rounds_too_and_a_rescue_does_not_bring_them_back(home):
    bring("puzzle,guesses\n1500,crane plumb")
    run("insights")
    run("import", "--undo")
    (home / "history.sqlite3").write_bytes(b"junk" * 2000)
    assert held() == {}


def test_what_was_deleted_comes_back_from_a_file_of_the_players_own():
    bring(table := "puzzle,guesses\n1500,crane plumb")
    someone().delete(History().finished()[0])
    assert bring(table).summary == "Imported 1 round"


@pytest.mark.parametrize(("ago", "streak"), [(0, 2), (1, 2), (2, 0), (1000, 0)])
def test_a_streak_played_elsewhere_lapses(ago, streak):
    bring(f"{share(TODAY - ago - 1, 3)}\n{share(TODAY - ago, 3)}")
    assert rows() == {"played elsewhere": (2, streak, 2)}


def test_a_rows_streak_is_no_longer_than_its_games():
    bring("\n".join([share(TODAY - 2, 3), share(TODAY - 1, 3, "*"), share(TODAY, 3)]))
    hard = Setup("wordle", mode="hard")
    History().merge([played_daily(NOON - timedelta(1)), played_daily(NOON, setup=hard)])
    assert rows() == {
        "played elsewhere": (2, 2, 2),
        "played elsewhere, hard mode": (1, 1, 1),
        "daily": (1, 1, 1),
        "daily, hard mode": (1, 1, 1),
    }


def test_a_share_text_shows_help():
    record = played(Setup("wordle"), "crane", ["crane"])
    headings = [someone().share_text(r).split("\n")[0] for r in (record, record.helped("list"))]
    assert headings[1] == f"{headings[0]} (with help)"


def test_our_own_csv_comes_back(tmp_path, monkeypatch):
    old = read_export((FIXTURES / "format-2.json").read_bytes())
    History().merge([*old.records, played(Setup("wordle"), "false", ["false"]), *made_up(20)])
    bring(f"{share(998, 3, '*')}\n{share(999, 'X')}")
    before = History().finished(), History().results()
    run("export", tmp_path / "all.csv")
    with (tmp_path / "all.csv").open(encoding="utf-8-sig") as file:
        cells = [cell for row in csv.reader(file) for cell in row]
    assert ("'false" in cells, "false" in cells, "\t" in "".join(cells)) == (True, False, False)
    monkeypatch.setenv("WORDGAMES_HOME", str(tmp_path / "new"))
    run("import", tmp_path / "all.csv")
    assert (History().finished(), History().results()) == before


def test_the_csv_of_format_2_comes_back_but_for_what_it_lacks():
    account = bring((FIXTURES / "format-2.csv").read_bytes())
    old = read_export((FIXTURES / "format-2.json").read_bytes()).records
    solo = [r for r in old if r.over and not r.rival and not r.setup.own_words]
    assert History().finished() == [replace(r, notes=r.notes._make(["", ""])) for r in solo]
    assert len(account.skipped) == len(old) - len(solo)


async def test_the_form_previews_asks_who_you_are_and_undoes():
    async with playing() as player:
        await player.type("sb")
        await player.paste(f"Ana: {share(998, 2)}\nAna: {share(999, 3)}\nBen: {share(998, 4)}")
        assert "This would import 2 results from Ana" in player.text
        await player.type("→")
        assert "This would import 1 result from Ben" in player.text
        assert held() == {}
        await player.type("⏎")
        assert player.app.screen.report.figures["win %"] == "100"
        assert held() == {998: "4/6"}
        await player.type("b↑⏎⏎")
    assert held() == {}


async def test_the_form_asks_which_way_round_the_dates_are(tmp_path):
    (table := tmp_path / "scores.csv").write_text("Date,Score\n01/02/2024,2")
    async with playing() as player:
        await player.type("sb")
        await player.paste(str(table))
        await player.type("⏎")
        assert "This would import 1 result" in player.text
        assert "1 Feb 2024 2/6" in player.text
        await player.type("→")
        assert "2 Jan 2024 2/6" in player.text
        await player.type("⏎")
        assert player.app.screen.report.figures["win %"] == "100"
    assert held() == {927: "2/6"}


async def test_totals_are_typed_and_deleted():
    async with playing() as player:
        await player.type("sb↓9↓0 1 4 3 2 0↓3↓5⏎")
        assert "The wins add up to 10" in player.text
        await player.type("↑↑↑⌫12⏎")
        assert "This would import the totals of 12 games" in player.text
        await player.type("⏎")
        assert player.app.screen.report.figures["win %"] == "83"
        assert rows() == {"played elsewhere, totals": (12, 3, 5)}
        await player.type("→⌦⏎")
    assert rows() == {}


def test_files_are_read_only_with_permission(tmp_path):
    (file := tmp_path / "chat.txt").write_text(share(998, 3), "utf-8")
    assert Import.from_path(someone(), str(file)).run().summary == "Imported 1 result"
    with pytest.raises(GameError, match="can't be read from here"):
        Import.from_path(someone(permissions=Permissions()), str(file))
