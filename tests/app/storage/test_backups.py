"""Backups, and what becomes of them when the player deletes a round or the whole file."""

import os
import sqlite3
from contextlib import closing
from dataclasses import replace
from functools import partial

from app.storage.history import History
from tests.app.command import run
from tests.app.driver import playing
from tests.app.storage.files import RECORDS, execute, overwrite
from tests.histories import NOON, played_daily

DAY = 86_400  # seconds


def test_backups_rotate_with_one_for_each_day(stored):
    history = History()
    for turn in range(14):
        history.merge([replace(RECORDS[1], id=f"new-{turn}")])
        day = turn // 2  # two changes a day
        changed = NOON.timestamp() + day * DAY + turn
        os.utime(stored, (changed, changed))
        history.back_up()
    found = history.database.backups.newest_first()
    assert [len(History(path).finished()) for path in found] == [214, 212, 210, 208]
    history.back_up()
    assert sorted(stored.parent.glob("backups/*")) == sorted(found)


def test_a_backup_that_is_locked_when_its_turn_comes_keeps_its_rounds(stored, monkeypatch):
    History().back_up()
    [only_copy] = stored.parent.glob("backups/*")
    execute(stored, "DELETE FROM rounds WHERE rowid > 10")
    os.utime(stored, ns=(0, only_copy.stat().st_mtime_ns + 1000))  # later on the same day

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, timeout=0))
    with closing(sqlite3.connect(only_copy)) as other_program:
        other_program.execute("BEGIN EXCLUSIVE")
        History().back_up()
    counts = [len(History(backup).finished()) for backup in stored.parent.glob("backups/*")]
    assert sorted(counts) == [10, len(RECORDS)]


def test_a_deleted_file_stays_deleted_and_its_backup_is_kept(stored):
    History().back_up()
    stored.unlink()
    assert "To get it back, copy" in run("stats").stderr
    run("play", "wordle", "--plain", input="!giveup\n")
    [kept] = stored.parent.glob("backups/*kept*")
    assert len(History().finished()) == 1
    assert History(kept).finished() == RECORDS


async def test_a_past_round_is_deleted_for_good_after_confirmation(stored):
    History().back_up()
    async with playing() as player:
        await player.press("s", "right")  # the dashboard's page for Wordle
        latest = player.app.screen.report.records[-1]
        await player.press("delete")
        assert "Delete this round?" in player.text
        await player.press("escape")
        assert History().get(latest.id)
        await player.press("delete", "y")
        assert latest not in player.app.screen.report.records

    overwrite(stored, 0, b"\0")  # so that the history is rescued, from its backup too
    assert History().finished() == [record for record in RECORDS if record != latest]


def test_a_past_round_is_deleted_in_the_line_mode():
    History().merge([played_daily(NOON)])
    said = run("play", "wordle", "--plain", input="!past\n!delete 1\n").stdout
    assert "1: Wordle, daily #448 (24 Mar), 1/6 on 24 March 2026." in said
    assert History().finished()
    run("play", "wordle", "--plain", input="!delete 1 yes\n")
    assert not History().finished()
