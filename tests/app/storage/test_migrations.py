"""The histories of earlier releases open whole, and are brought to today's format safely."""

import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from app.session.coach.insights import analyse
from app.session.settings import Settings
from app.session.work import never
from app.storage import schema
from app.storage.history import History
from core import Game, Setup
from tests.app.driver import playing
from tests.app.storage.files import RECORDS, execute, format_of, set_aside
from tests.histories import FIXTURES, dealer, made_up, read_export, someone

# The last migration gains a step that writes more than SQLite's cache holds, and then dies.
KILLED_IN_A_MIGRATION = """
import os
from app.storage import history, schema

def write_and_die(connection):
    connection.execute("PRAGMA cache_spill = 1")
    connection.execute("CREATE TABLE filler AS SELECT zeroblob(9000000)")
    os._exit(9)

*earlier, last = schema.MIGRATIONS
schema.MIGRATIONS = (*earlier, (*last, write_and_die))
history.History().save_value("settings", "theme", "dark")
"""


def install(format, file):
    """Put a released history in place, and return what that release exported of it."""
    shutil.copy(FIXTURES / f"format-{format}.sqlite3", file)
    return read_export((FIXTURES / f"format-{format}.json").read_bytes())


def write_something():
    History().save_value("settings", "theme", "dark")


def without_analysis(records):
    return [replace(record, skill=None, verdicts=None) for record in records]


def test_format_1_opens_whole(file):
    expected = install(1, file)
    history = History()
    stored = history.finished() + history.unfinished()
    assert history.contents() == expected
    assert [record.skill for record in stored] == [record.skill for record in expected.records]
    assert Settings(history).theme == "light"
    assert Settings(history).setup(Game.WORDLE) == Setup("wordle", mode="hard")


def test_the_unfinished_rounds_of_format_1_go_on(file):
    install(1, file)
    history = History()
    [board] = dealer(history).resume(Game.WORDLE).view.round.boards
    assert board.candidates == ("käfer",)
    jotto = dealer(history).resume(Game.JOTTO)
    jotto.guess("hello")
    assert jotto.record.score == "2/20"
    assert history.problem is None
    assert history.database.file_notice is None


@pytest.mark.usefixtures("short_lists")
def test_format_1_is_migrated_by_the_first_write_and_kept(file):
    install(1, file)
    before = History().all_records()
    assert file.read_bytes() == (FIXTURES / "format-1.sqlite3").read_bytes()
    assert not any(record.verdicts for record in before)

    list(analyse(someone(), never))
    after = History().all_records()
    assert without_analysis(after) == without_analysis(before)
    assert all(record.verdicts for record in after if record.over and record.guesses)
    [kept] = file.parent.glob("backups/*format-1*")
    assert format_of(kept) == 1
    assert format_of(file) == schema.FORMAT


def test_format_2_opens_whole(file):
    expected = install(2, file)
    stored = History().all_records()
    assert History().contents() == expected
    assert [record.skill for record in stored] == [record.skill for record in expected.records]
    assert any(record.skill for record in stored)
    assert any(record.rival_resigned for record in stored)
    assert "wordle-es-x8-daily-448" in [record.id for record in stored]
    assert {name.partition(":")[0] for name in expected.progress} == {"totals", "rating"}
    assert expected.results


def test_the_rounds_of_format_2_wait_to_be_analysed_again_since_its_verdicts_had_no_costs(file):
    expected = install(2, file)
    stored = History().all_records()
    assert all(record.verdicts is None for record in stored)
    assert all(record.verdicts is None for record in expected.records)
    once_analysed = {record.id for record in stored if record.skill}
    assert once_analysed <= {record.id for record in History().unanalysed()}


@pytest.mark.parametrize("migrated", [False, True])
def test_what_format_2_kept_in_ids_becomes_fields(file, migrated):
    install(2, file)
    if migrated:
        write_something()
    records = History().all_records()
    assert [record.place for record in records if record.place] == [("fa91bfd6d4d033b82b0dde7f", 1)]
    assert [record.puzzle for record in records if record.puzzle] == [1500]
    assert all(record.any_word == record.id.startswith("any-") for record in records)


def test_the_assistants_boards_are_found_again_under_their_keys(file):
    install(2, file)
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


def test_format_3_opens_whole(file):
    expected = install(3, file)
    stored = History().contents()
    assert stored == expected
    for record, exported in zip(stored.records, expected.records, strict=True):
        assert record.verdicts == exported.verdicts
    for field in ("verdicts", "any_word", "place", "puzzle", "markings"):
        assert any(getattr(record, field) for record in stored.records)
    assert len(stored.results) > 1
    assert History().can_undo_import
    assert any(name.startswith("deleted:") for name in stored.progress)


@pytest.mark.parametrize("format", [1, 2, 3])
def test_a_migration_that_is_killed_leaves_the_old_file_whole(file, format):
    install(format, file)
    before = History().contents()
    killed = subprocess.run([sys.executable, "-c", KILLED_IN_A_MIGRATION], check=False)
    assert killed.returncode == 9
    assert History().contents() == before

    write_something()
    assert History().contents() == before
    assert set_aside(file) == []


def test_a_migration_is_preceded_by_a_backup_and_reading_needs_none(stored, monkeypatch):
    released = schema.FORMAT
    before = stored.read_bytes()
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, ("CREATE TABLE more (x)",)))
    monkeypatch.setattr(schema, "FORMAT", released + 1)
    assert History().finished() == RECORDS
    assert stored.read_bytes() == before

    write_something()
    [backup] = stored.parent.glob("backups/*")
    assert format_of(backup) == released
    assert format_of(stored) == released + 1
    assert History(backup).finished() == RECORDS
    assert History(stored).finished() == RECORDS


async def test_a_newer_file_is_left_untouched(file):
    History().merge(made_up(3))
    execute(file, "PRAGMA user_version = 99")
    before = file.read_bytes()
    async with playing("wordle", "crane", size=(200, 24)) as player:
        await player.press("tab")
        await player.enter("crane")
        assert "from a newer wordgames-tui" in player.text
        assert "You won" in player.text
    assert file.read_bytes() == before
    assert list(file.parent.rglob("*.sqlite3")) == [file]
