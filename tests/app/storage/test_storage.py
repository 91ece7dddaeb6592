"""The history under faults: other copies, damage, other releases and failing disks."""

import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import replace
from random import Random

import pytest

from app.session.coach.insights import analyse
from app.session.play.moves import MovedOn
from app.session.settings import Settings
from app.storage.history import History
from core import Game, Refusal, Setup
from tests.app.driver import playing
from tests.histories import FIXTURES, dealer, made_up, read_export, someone

WORDLE = Setup("wordle")


@pytest.fixture
def file(home):
    home.mkdir()
    return home / "history.sqlite3"


def execute(file, statement):
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute(statement)


def test_format_1_opens_whole(file):
    shutil.copy(FIXTURES / "format-1.sqlite3", file)
    history = History()
    expected = read_export((FIXTURES / "format-1.json").read_bytes())
    stored = history.finished() + history.unfinished()
    assert history.contents() == expected
    assert [record.skill for record in stored] == [record.skill for record in expected.records]
    assert dealer(history).resume(Game.WORDLE).view.round.boards[0].candidates == ("käfer",)
    assert Settings(history).theme == "light"
    assert Settings(history).setup(Game.WORDLE) == Setup("wordle", mode="hard")
    resumed = dealer(history).resume(Game.JOTTO)
    resumed.guess("hello")
    assert (resumed.record.score, history.problem, history.database.news) == ("2/20", None, None)


def test_format_1_is_migrated_by_the_first_write_and_kept(file):
    shutil.copy(FIXTURES / "format-1.sqlite3", file)
    before = History().everything()
    assert file.read_bytes() == (FIXTURES / "format-1.sqlite3").read_bytes()
    list(analyse(someone(), bool))
    after = History().everything()
    assert [replace(r, skill=None) for r in before] == [
        replace(r, skill=None, verdicts=None) for r in after
    ]
    assert all(record.verdicts for record in after if record.over and record.guesses)
    [kept] = file.parent.glob("backups/*format-1*")
    with closing(sqlite3.connect(kept)) as old, closing(sqlite3.connect(file)) as new:
        assert [c.execute("PRAGMA user_version").fetchone() for c in (old, new)] == [(1,), (4,)]


def test_format_2_opens_whole(file):
    shutil.copy(FIXTURES / "format-2.sqlite3", file)
    history, expected = History(), read_export((FIXTURES / "format-2.json").read_bytes())
    stored = history.everything()
    assert history.contents() == expected
    assert [r.skill for r in stored] == [r.skill for r in expected.records]
    assert any(record.skill for record in stored)
    # Its verdicts have no costs, so those rounds wait to be analysed again.
    assert {r.verdicts for r in (*stored, *expected.records)} == {None}
    assert {r.id for r in stored if r.skill} <= {r.id for r in history.unanalysed()}
    assert any(record.rival_resigned for record in stored)
    assert "wordle-es-x8-daily-448" in [record.id for record in stored]
    assert {name.partition(":")[0] for name in expected.progress} == {"totals", "rating"}
    assert expected.results


def test_nonsense_settings_read_as_defaults(file):
    History().save_value("settings", "theme", ["pink"])
    History().save_value("settings", "wordle", {"tries": -1})
    execute(file, "INSERT INTO settings VALUES ('marks', '{'), ('jotto', '7')")
    settings = Settings(History())
    assert (settings.theme, settings.marks) == ("dark", False)
    assert [settings.setup(game).traits for game in Game] == [[], [], ["duel with Casual"]]


def test_two_copies_on_one_round():
    first, second = dealer().chosen(WORDLE, "crane"), dealer().resume(Game.WORDLE)
    first.guess("slate")
    with pytest.raises(MovedOn):
        second.guess("moist")
    second.guess("moist")
    with pytest.raises(MovedOn):
        first.give_up()
    first.guess("crane")
    with pytest.raises(MovedOn):
        second.give_up()
    [record] = History().finished()
    assert record.guesses == ("slate", "moist", "crane")
    assert record == first.record == second.record


def test_two_copies_keep_each_others_notes():
    first, second = dealer().chosen(Setup("jotto"), "crane"), dealer().resume(Game.JOTTO)
    first.mark("x")
    second.mark("y")
    first.guess("slate")
    assert first.record.notes.outside == "xy"


def test_a_daily_opened_twice_in_different_modes_counts_once():
    normal, hard = (
        dealer().daily(Game.WORDLE),
        dealer().daily(Game.WORDLE, Setup("wordle", mode="hard")),
    )
    hard.guess("fuzzy")
    with pytest.raises(MovedOn):
        normal.guess("jiffy")
    assert normal.view.rules == hard.view.rules
    normal.give_up()
    assert len(History().finished()) == 1


def test_racing_copies_lose_and_double_nothing():
    def race(word):
        history, shown = History(), 0
        shared = dealer(history).daily(Game.JOTTO)
        for _ in range(8):
            with suppress(Refusal):
                before = len(shared.record.guesses)
                shared.guess(word)
                shown += len(shared.record.guesses) - before
            dealer(history).draw(WORDLE).give_up()
        history.flush()
        return shown

    words = ["aahed", "aalii"]
    with ThreadPoolExecutor() as pool:
        shown = list(pool.map(race, words))
    [daily] = History().dailies()
    assert [daily.guesses.count(word) for word in words] == shown
    assert len(History().finished()) == 16


def _garbage(file):
    file.write_bytes(b"not a database" * 100)


def _truncated(file):
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])


def _bad_page(file):
    data = bytearray(file.read_bytes())
    start = data.index(b"made-up-150{") // 4096 * 4096
    data[start : start + 4096] = Random(0).randbytes(4096)
    file.write_bytes(data)


def _bad_row(file):
    execute(file, "UPDATE rounds SET setup = '[]' WHERE rowid = 7")


def _another_programs(file):
    file.unlink()
    execute(file, "CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("damage", "fewest"),
    [(_garbage, 0), (_truncated, 30), (_bad_page, 270), (_bad_row, 299), (_another_programs, 0)],
)
def test_a_damaged_file_is_set_aside_and_what_can_be_read_is_rescued(file, damage, fewest):
    records = made_up(300)
    History().merge(records)
    damage(file)
    damaged, history = file.read_bytes(), History()
    rescued = history.finished()
    [aside] = file.parent.glob("*damaged*")
    assert aside.read_bytes() == damaged
    assert str(aside) in history.database.news
    assert fewest <= len(rescued) < len(records)
    assert set(rescued) <= set(records)
    dealer(history).draw(WORDLE).give_up()
    assert len(History().finished()) == len(rescued) + 1


async def test_the_player_is_told_and_an_earlier_damaged_file_is_kept(file):
    for times in (1, 2):
        file.write_bytes(b"junk" * 2000 * times)
        async with playing(size=(200, 24)) as player:
            assert "history file was damaged" in player.text
            assert "history-damaged-" in player.text
    assert len(list(file.parent.glob("*damaged*"))) == 2


async def test_a_newer_file_is_left_untouched(file):
    History().merge(made_up(3))
    execute(file, "PRAGMA user_version = 99")
    before = file.read_bytes()
    async with playing("wordle", "crane", size=(200, 24)) as player:
        await player.type("⇥crane⏎")
        assert "from a newer wordgames-tui" in player.text
        assert "You won" in player.text
    assert file.read_bytes() == before
    assert list(file.parent.rglob("*.sqlite3")) == [file]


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
        await player.type("slate⏎⎋1crane⏎")
        for shown in ("aren't being saved", cause, "You won in 2"):
            assert shown in player.text
        monkeypatch.setattr(sqlite3, "connect", connect)
        await player.type("⏎fuzzy⏎")
        assert "being saved" not in player.text
    assert [record.score for record in History().finished()] == ["2/6"]


async def test_a_folder_that_cannot_be_made(home):
    home.write_text("a file is in the way")
    async with playing("wordle", "crane") as player:
        await player.type("crane⏎")
        assert "aren't being saved" in player.text
        assert "You won" in player.text


def test_format_2s_ids_become_fields(file):
    shutil.copy(FIXTURES / "format-2.sqlite3", file)
    for _ in ("as it is read", "once it is migrated"):
        records = History().everything()
        assert [r.place for r in records if r.place] == [("fa91bfd6d4d033b82b0dde7f", 1)]
        assert [r.any_word for r in records] == [r.id.startswith("any-") for r in records]
        assert [r.puzzle for r in records if r.puzzle] == [1500]
        History().save_value("settings", "theme", "dark")


@pytest.mark.parametrize("format", [1, 2, 3])
def test_a_migration_that_is_killed_leaves_the_old_file_whole(file, format):
    shutil.copy(FIXTURES / f"format-{format}.sqlite3", file)
    before = History().contents()
    killed = (
        "import os; from app.storage import schema, history;"
        "schema.MIGRATIONS = (*schema.MIGRATIONS[:-1], (*schema.MIGRATIONS[-1], lambda c: "
        "c.execute('PRAGMA cache_spill = 1').execute('CREATE TABLE t AS SELECT zeroblob(9000000)')"
        " and os._exit(9)));"
        "history.History().save_value('settings', 'theme', 'dark')"
    )
    assert subprocess.run([sys.executable, "-c", killed], check=False).returncode == 9
    assert History().contents() == before
    History().save_value("settings", "theme", "dark")
    assert (History().contents(), list(file.parent.glob("*damaged*"))) == (before, [])


def test_format_3_opens_whole(file):
    shutil.copy(FIXTURES / "format-3.sqlite3", file)
    stored, expected = History().contents(), read_export((FIXTURES / "format-3.json").read_bytes())
    assert stored == expected
    assert [r.verdicts for r in stored.records] == [r.verdicts for r in expected.records]
    for field in ("verdicts", "any_word", "place", "puzzle", "markings"):
        assert any(getattr(record, field) for record in stored.records)
    assert (len(stored.results) > 1, History().can_undo_import) == (True, True)
    assert any(name.startswith("deleted:") for name in stored.progress)


def test_the_assistants_boards_are_found_again_under_their_keys(file):
    shutil.copy(FIXTURES / "format-2.sqlite3", file)
    [own] = History().values("word_lists")
    boards = {
        "wordle assistant": Setup("wordle"),
        "wordle assistant, language es, 2 boards, 9 tries": Setup(
            "wordle", language="es", boards=2, tries=9
        ),
        "mastermind assistant, 5 pegs of 8 colours, no repeats": Setup(
            "mastermind", pegs=5, colors=8, repeats=False
        ),
        "wordle assistant, hard mode, list tiere": Setup("wordle", mode="hard", own_words=own),
    }
    for number, name in enumerate(boards):
        execute(file, f"REPLACE INTO settings VALUES ('{name}', '[{number}]')")
    assert [Settings(History()).clues(setup) for setup in boards.values()] == [[0], [1], [2], [3]]
