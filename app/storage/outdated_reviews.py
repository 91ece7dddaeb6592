"""Dropping the reviews that formats 1 to 3 stored, except those of Wordle on one board.

Those of several boards came from a formula that didn't look ahead, and those of Jotto and
Mastermind have Wordle's lessons. A game without a review is analysed again.
"""

import json
import sqlite3
from contextlib import suppress
from dataclasses import replace
from typing import Any

from app.storage.friend_entries import FRIENDS_GAME_PREFIX, reply_code_in_entry, without_verdicts
from app.storage.rows import ROUND_COLUMNS
from core import Game, Record

FIRST_FORMAT_WITH_CURRENT_REVIEWS = 4

# Whatever can't be parsed is left as it is, so that it doesn't stop an upgrade.
_UNREADABLE = (AttributeError, LookupError, RecursionError, TypeError, ValueError)


def _is_outdated(game: str, boards: int) -> bool:
    return game != Game.WORDLE or boards > 1


def record_without_outdated_review(record: Record) -> Record:
    """Return a round from an earlier format, without its review if that is outdated."""
    if not _is_outdated(record.setup.game, record.setup.boards):
        return record
    return replace(record, skill=None, verdicts=None)


def entry_without_outdated_review(name: str, value: Any) -> Any:
    """Return the value of an earlier format's progress entry, without any outdated verdicts.

    Only a friend's game has verdicts.
    """
    reply_code = reply_code_in_entry(name, value)
    if reply_code is None:
        return value
    setup = reply_code.challenge.setup
    return without_verdicts(value) if _is_outdated(setup.game, setup.boards) else value


def entry_text_without_outdated_review(name: str, text: str) -> str:
    """Do as `entry_without_outdated_review` does, for a value that is still JSON text."""
    with suppress(*_UNREADABLE):
        value = json.loads(text)
        upgraded = entry_without_outdated_review(name, value)
        if upgraded != value:
            return json.dumps(upgraded)
    return text


def drop_outdated_reviews(connection: sqlite3.Connection) -> None:
    """Drop every outdated review from a database of format 3.

    Rows are updated in place, because their order tells which round was played last.
    """
    _drop_from_rounds(connection)
    _drop_from_friends_games(connection)
    _drop_from_last_import(connection)


def _drop_from_rounds(connection: sqlite3.Connection) -> None:
    update = "UPDATE rounds SET skill = NULL, verdicts = NULL WHERE setup = ?"
    for [setup] in connection.execute("SELECT DISTINCT setup FROM rounds").fetchall():
        if _is_outdated_setup(setup):
            connection.execute(update, (setup,))


def _drop_from_friends_games(connection: sqlite3.Connection) -> None:
    query = "SELECT name, value FROM progress WHERE name GLOB ?"
    for name, text in connection.execute(query, (f"{FRIENDS_GAME_PREFIX}*",)).fetchall():
        upgraded = entry_text_without_outdated_review(name, text)
        if upgraded != text:
            connection.execute("UPDATE progress SET value = ? WHERE name = ?", (upgraded, name))


def _drop_from_last_import(connection: sqlite3.Connection) -> None:
    """Change the last import's copies of rows just as the rows themselves are changed.

    An undo then still recognizes the rows that the import wrote, and restores no outdated review.
    """
    query = "SELECT rowid, kind, before, after FROM last_import"
    update = "UPDATE last_import SET before = ?, after = ? WHERE rowid = ?"
    for rowid, table, before, after in connection.execute(query).fetchall():
        new_before = _row_without_outdated_review(table, before)
        new_after = _row_without_outdated_review(table, after)
        if new_before != before or new_after != after:
            connection.execute(update, (new_before, new_after, rowid))


def _row_without_outdated_review(table: str, text: str) -> str:
    """Return a table's row, which is a JSON array or null, without any outdated review."""
    with suppress(*_UNREADABLE):
        row = json.loads(text)
        if row and table == "progress":
            name, value = row
            return json.dumps([name, entry_text_without_outdated_review(name, value)])
        if row and table == "rounds" and _is_outdated_setup(row[ROUND_COLUMNS.index("setup")]):
            row[ROUND_COLUMNS.index("skill")] = None
            row[ROUND_COLUMNS.index("verdicts")] = None
            return json.dumps(row)
    return text


def _is_outdated_setup(setup_json: str) -> bool:
    with suppress(*_UNREADABLE):
        setup = json.loads(setup_json)
        return _is_outdated(setup["game"], setup.get("boards", 1))
    return False
