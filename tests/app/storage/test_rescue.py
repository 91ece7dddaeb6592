"""Damage, backups and rescues."""

import os
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest

from app.storage import database, rescue, schema
from app.storage.errors import StorageError
from app.storage.history import History
from app.storage.pages import readable_rows
from app.storage.rows import record_row
from app.words.own import OwnWords
from core import Game, Series, Setup
from tests.app.command import run
from tests.app.driver import playing
from tests.app.storage.test_storage import execute
from tests.histories import NOON, dealer, made_up, played, played_daily, someone

RECORDS = made_up(200)
PAGE = 4096


@pytest.fixture
def stored(home):
    History().merge(RECORDS)
    return home / "history.sqlite3"


def set_aside(file):
    return list(file.parent.glob("*damaged*"))


def overwrite(file, start, data):
    with file.open("r+b") as stream:
        stream.seek(start)
        stream.write(data)


@pytest.mark.parametrize(
    "slip",
    ["SELECT nothing FROM rounds", "SELEC 1", "SELECT ?", "INSERT INTO rounds (id) VALUES (1)"],
)
def test_a_slip_in_our_own_sql_is_not_damage(stored, slip):
    before = stored.read_bytes()
    for transaction in (History().database.read, History().database.write):
        with pytest.raises(StorageError):
            transaction(lambda connection: connection.execute(slip))
    assert (stored.read_bytes(), set_aside(stored)) == (before, [])


@pytest.mark.parametrize("table", ["rounds", "settings"])
def test_a_column_added_by_hand_is_not_damage(stored, table):
    execute(stored, f"ALTER TABLE {table} ADD COLUMN comment TEXT")
    player = someone()
    player.settings.theme = "light"
    dealer().draw(Setup("wordle")).give_up()
    assert len(History().finished()) == len(RECORDS) + 1
    assert (someone().settings.theme, set_aside(stored)) == ("light", [])


@pytest.mark.parametrize(
    "damage",
    [
        lambda file: overwrite(file, 0, b"\0"),
        lambda file: overwrite(file, 0, bytes(2 * PAGE)),
        lambda file: overwrite(file, 47, b"\xff"),
        lambda file: overwrite(file, 60, b"\x07"),
        lambda file: execute(file, "ALTER TABLE rounds RENAME COLUMN help TO aid"),
        lambda file: execute(file, "ALTER TABLE rounds RENAME TO games"),
    ],
    ids=["first byte", "first pages", "schema format", "version", "column", "table"],
)
def test_when_every_row_is_there_every_row_is_rescued(stored, damage):
    own = OwnWords(
        "long",
        tuple(
            f"{a}{b}{c}xy"
            for a in "abcdefgh"
            for b in "ijklmnopqrstuv"
            for c in "abcdefghijklmnopq"
        ),
        (),
    )
    History().save_word_list(own)
    History().save_value("settings", "theme", "light")
    damage(stored)
    history = History()
    assert history.finished() == RECORDS
    assert "200 rounds could be rescued. It is kept" in history.notice
    assert (history.word_list(own.key), history.values("settings")) == (own, {"theme": "light"})


@pytest.mark.parametrize(("backed_up", "rescued"), [(False, 0), (True, 200)])
def test_an_emptied_file_gets_a_notice(stored, backed_up, rescued):
    if backed_up:
        History().back_up()
    stored.write_bytes(b"")
    assert f"was empty; {rescued} rounds could be rescued" in run("stats").stderr
    assert len(History().finished()) == rescued


def test_a_deleted_file_stays_deleted_and_its_backup_is_kept(stored):
    History().back_up()
    stored.unlink()
    assert "To get it back, copy" in run("stats").stderr
    run("play", "wordle", "--plain", input="!giveup\n")
    [kept] = stored.parent.glob("backups/*kept*")
    assert (len(History().finished()), len(History(kept).finished())) == (1, 200)


def test_a_rescue_has_the_backups_rounds_and_the_later_ones(stored):
    History().back_up()
    late = played(Setup("wordle"), "crane", ["crane"], when=NOON + timedelta(hours=1))
    History().merge([late])
    overwrite(stored, stored.read_bytes().index(b"made-up-50{") // PAGE * PAGE, bytes(PAGE))
    history = History()
    assert history.finished() == [*RECORDS, late]
    assert "of them from a backup" in history.notice


def test_backups_rotate_with_one_for_each_day(stored):
    history = History()
    for turn in range(14):
        history.merge([replace(RECORDS[1], id=f"new-{turn}")])
        time = NOON.timestamp() + turn // 2 * 86_400 + turn
        os.utime(stored, (time, time))
        history.back_up()
    found = history.database.backups.newest_first()
    assert [len(History(path).finished()) for path in found] == [214, 212, 210, 208]
    history.back_up()
    assert sorted(stored.parent.glob("backups/*")) == sorted(found)


def test_a_migration_is_preceded_by_a_backup_and_reading_needs_none(stored, monkeypatch):
    released, before = schema.FORMAT, stored.read_bytes()
    monkeypatch.setattr(schema, "MIGRATIONS", (*schema.MIGRATIONS, ("CREATE TABLE more (x)",)))
    monkeypatch.setattr(schema, "FORMAT", released + 1)
    assert (History().finished(), stored.read_bytes()) == (RECORDS, before)
    History().save_value("settings", "theme", "light")
    [backup] = stored.parent.glob("backups/*")
    for path, version in ((backup, released), (stored, released + 1)):
        with closing(sqlite3.connect(path)) as connection:
            assert connection.execute("PRAGMA user_version").fetchone() == (version,)
        assert len(History(path).finished()) == 200


def test_one_rescue_at_a_time(stored, monkeypatch):
    """The second copy finds the damage while the first is at work, and a win follows at once."""
    os.truncate(stored, stored.stat().st_size - 2 * PAGE)
    real, begun, waiting, said = rescue.rescue, threading.Event(), threading.Event(), []

    def slow(path):
        begun.set()
        assert waiting.wait(30)
        return real(path)

    def announce(text):
        said.append(text)
        if "Waiting" in text:
            waiting.set()

    def first():
        dealer(History(announce=announce)).chosen(Setup("wordle"), "fuzzy").guess("fuzzy")

    monkeypatch.setattr(database, "rescue", slow)
    monkeypatch.setattr("app.storage.database._SHORT_WAIT", 0.2)
    with ThreadPoolExecutor() as pool:
        playing = pool.submit(first)
        assert begun.wait(30)
        seen = History(announce=announce).finished()
        playing.result()
    assert [text.split()[-1] for text in said[:2]] == ["it…", "history…"]
    assert len(set_aside(stored)) == 1
    assert {r.id for r in seen} <= {r.id for r in History().finished()}
    assert ("fuzzy",) in [record.guesses for record in History().finished()]


def untouched(data, damaged, record):
    """Whether a round's own bytes, and the index at the head of its page, are as they were."""
    start = data.rindex(f"{record.id}{{".encode()) - 24
    end = start + 24 + sum(len(str(value)) for value in record_row(record) if value is not None)
    head = start // PAGE * PAGE
    spans = slice(start, min(end, head + PAGE)), slice(head, head + 64)
    return all(data[span] == damaged[span] for span in spans)


@pytest.mark.parametrize("seed", range(60))
def test_damage_anywhere_loses_nothing_readable(stored, seed):
    rng, backed_up = Random(seed), seed % 3 == 0
    if backed_up:
        History().back_up()
    data = stored.read_bytes()
    for _ in range(rng.randint(1, 3)):
        place = rng.randrange(rng.choice([100, PAGE, len(data), len(data)]))
        size = rng.choice([1, 1, 16, 512, PAGE])
        overwrite(stored, place, rng.choice([bytes(size), rng.randbytes(size)]))
    if rng.random() < 0.2:
        os.truncate(stored, rng.randrange(len(data)))
    damaged, history = stored.read_bytes(), History()
    history.back_up()
    found = set(history.finished())
    assert not history.problem
    assert found >= {record for record in RECORDS if untouched(data, damaged, record)}
    if backed_up and set_aside(stored):
        assert {record.id for record in found} >= {record.id for record in RECORDS}
    assert [path.read_bytes() for path in set_aside(stored)] in ([], [damaged])
    dealer(history).draw(Setup("jotto")).give_up()
    assert (len(History().finished()), history.problem) == (len(found) + 1, None)


@pytest.mark.parametrize("seed", range(10))
def test_nothing_healthy_is_set_aside(stored, seed):
    rng = Random(seed)
    for statement in rng.sample(
        [
            "VACUUM",
            "ANALYZE",
            "CREATE TABLE mine (note)",
            "CREATE INDEX quick ON rounds (source)",
            "ALTER TABLE rounds ADD COLUMN comment",
            "DROP INDEX dailies",
            "PRAGMA journal_mode = WAL",
            "UPDATE rounds SET replies = '00000' WHERE rowid = 9",
        ],
        3,
    ):
        execute(stored, statement)
    history = History()
    history.back_up()
    dealer(history).draw(Setup("wordle")).give_up()
    assert len([history.get(record.id) for record in history.finished()]) == 201
    assert (set_aside(stored), history.notice) == ([], "")


@pytest.mark.parametrize("page", [512, 4096, 65536])
def test_the_pages_give_the_rows_that_sqlite_does(tmp_path, page):
    rng = Random(page)
    rows = [("é" * rng.randrange(3 * page), rng.randint(-(9**n), 9**n), None) for n in range(19)]
    with closing(sqlite3.connect(tmp_path / "any")) as connection, connection:
        connection.execute(f"PRAGMA page_size = {page}")
        connection.execute("CREATE TABLE t (a, b, c)")
        connection.executemany("INSERT INTO t VALUES (?, ?, ?)", rows)
    assert readable_rows((tmp_path / "any").read_bytes()) == rows


def test_a_daily_from_a_clock_set_ahead_freezes_no_streak():
    days = [NOON - timedelta(days=1), NOON, NOON + timedelta(days=365)]
    History().merge(map(played_daily, days))
    assert someone().daily_streak(Series(Game.WORDLE)) == (2, 2)


def test_a_clock_put_back_cannot_end_a_round_before_it_starts():
    times = iter([NOON, NOON, NOON - timedelta(hours=1)])
    dealer(now=lambda: next(times)).draw(Setup("wordle")).give_up()
    [record] = History().finished()
    assert record.ended == record.started == NOON


async def test_a_past_round_is_deleted_for_good_after_confirmation(stored):
    History().back_up()
    async with playing() as player:
        await player.type("s→")
        doomed = player.app.screen.report.records[-1]
        await player.type("⌦")
        assert "Delete this round?" in player.text
        await player.type("⎋")
        assert History().get(doomed.id)
        await player.type("⌦y")
        assert doomed not in player.app.screen.report.records
    overwrite(stored, 0, b"\0")
    assert History().finished() == [record for record in RECORDS if record != doomed]


def test_a_past_round_is_deleted_in_the_line_mode():
    History().merge([played_daily(NOON)])
    said = run("play", "wordle", "--plain", input="!past\n!delete 1\n").stdout
    assert "1: Wordle, daily #448 (24 Mar), 1/6 on 24 March 2026." in said
    assert History().finished()
    run("play", "wordle", "--plain", input="!delete 1 yes\n")
    assert not History().finished()


def test_a_full_disk_leaves_no_cut_off_copies(stored, monkeypatch):
    def cut_off(source, target):
        target.write_bytes(source.read_bytes()[:PAGE])
        raise OSError(28, "No space left on device")

    overwrite(stored, 0, bytes(100))
    with monkeypatch.context() as full:
        full.setattr(rescue.shutil, "copy2", cut_off)
        assert [History().finished() for _ in range(5)] == [[]] * 5
    assert {path.name for path in stored.parent.iterdir()} == {"history.lock", stored.name}
    assert (History().finished(), len(set_aside(stored))) == (RECORDS, 1)


def test_a_round_whose_id_was_damaged_is_rescued_once(stored):
    History().back_up()
    overwrite(stored, stored.read_bytes().rindex(b"made-up-150{"), b"l")
    overwrite(stored, 0, bytes(16))
    assert History().finished() == RECORDS


def test_pages_with_reserved_bytes_are_read(tmp_path):
    with closing(sqlite3.connect(file := tmp_path / "apple.sqlite3")) as connection:
        connection.execute("PRAGMA user_version = 1")
    overwrite(file, 20, bytes([12]))
    overwrite(file, 105, (PAGE - 12).to_bytes(2))
    row = "mine@1", " ".join(map(str, range(5000)))
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("CREATE TABLE word_lists (name, value)")
        connection.execute("INSERT INTO word_lists VALUES (?, ?)", row)
    assert readable_rows(file.read_bytes()) == [row]
    assert readable_rows(bytes(100) + file.read_bytes()[100:]) == [row]
