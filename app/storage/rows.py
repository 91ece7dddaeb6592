"""Conversion of rounds, verdicts and results to and from rows of the database."""

import json
from functools import lru_cache
from typing import Any

import msgspec

from app.storage.old_formats import upgrade_record
from app.storage.record_schema import FURTHEST_DAILY, StoredRound
from core import Record, Verdict
from core.history.newspaper import Result

Row = tuple[Any, ...]

FORMAT_1_COLUMNS = (
    "id",
    "setup",
    "secrets",
    "started",
    "source",
    "daily",
    "guesses",
    "replies",
    "ended",
    "notes",
    "help",
    "rival",
    "skill",
)
"""The columns that a round has in every format."""

ROUND_COLUMNS = (
    *FORMAT_1_COLUMNS,
    "verdicts",
    "any_word",
    "match_id",
    "match_game",
    "puzzle",
    "markings",
)
RESULT_COLUMNS = ("id", "puzzle", "won", "turns", "hard", "replies")

_COLUMNS_OF_WORDS = ("guesses", "replies", "help")


class Damaged(Exception):
    """A file or a row has contents that this program can't have written."""


# Rounds


def record_row(record: Record) -> Row:
    """Serialize a record as a row, whose values are in the order of `ROUND_COLUMNS`.

    Most columns hold the `StoredRound` field of the same name. Lists of words are joined with
    spaces, and the player's letter notes are stored as "<marked in>/<marked out>".
    """
    fields = StoredRound.from_record(record).to_dict()
    for column in ("secrets", *_COLUMNS_OF_WORDS):
        fields[column] = " ".join(fields[column])
    fields["setup"] = json.dumps(fields["setup"])
    fields["notes"] = "/".join(record.notes) if any(record.notes) else ""
    fields["rival"] = _serialize_rival(fields["rival"])
    fields["verdicts"] = serialize_verdicts(record.verdicts)
    # A round's `place` is its match's id and its number in that match, or None outside a match.
    fields["match_id"], fields["match_game"] = record.place or (None, None)
    return tuple(fields[column] for column in ROUND_COLUMNS)


def decode_record(row: Row) -> Record:
    """Parse a row that `record_row` produced, and return its record, or raise `Damaged`.

    If the row lacks the columns that later formats added, those fields get their defaults.
    """
    fields = dict(zip(ROUND_COLUMNS, row, strict=False))
    try:
        # A secret that hasn't been chosen yet is "", which `split()` without " " would drop.
        fields["secrets"] = fields["secrets"].split(" ")
        for column in _COLUMNS_OF_WORDS:
            fields[column] = fields[column].split()
        fields["setup"] = msgspec.json.decode(fields["setup"])
        # The player's letter notes are stored as "<marked in>/<marked out>".
        fields["marked_in"], _, fields["marked_out"] = fields["notes"].partition("/")
        fields["rival"] = _read_rival(fields["rival"])
        fields["verdicts"] = read_verdicts(fields.get("verdicts"), len(fields["guesses"]))
        if fields.get("match_id") is not None:
            fields["match"] = {"id": fields["match_id"], "game": fields["match_game"]}
        # SQLite keeps a Boolean as a number, which only a lenient conversion accepts.
        return msgspec.convert(fields, StoredRound, strict=False).to_record()
    except (AttributeError, KeyError, TypeError, ValueError, msgspec.MsgspecError) as error:
        raise Damaged(error) from error


def read_record(row: Row) -> Record:
    """Parse a row of a history's rounds in any format, and return its record, or raise `Damaged`.

    A row of an older, shorter format is upgraded. An empty secret or an impossible number for a
    daily puzzle counts as damage. The guesses aren't replayed: `is_sound` does that.
    """
    if len(row) < len(FORMAT_1_COLUMNS):
        raise Damaged("not a round")
    if len(row) < len(ROUND_COLUMNS):
        record = upgrade_record(decode_record(row[: len(FORMAT_1_COLUMNS)]))
    else:
        record = decode_record(row)
    has_empty_secret = not all(record.secrets)
    is_off_the_calendar = record.daily is not None and abs(record.daily) > FURTHEST_DAILY
    if has_empty_secret or is_off_the_calendar:
        raise Damaged("not a round")
    return record


def is_sound(record: Record) -> bool:
    """Whether a record is valid, meaning that replaying its guesses reproduces it exactly.

    This is too slow to call on every round of a history at once.
    """
    try:
        record.check()
    except (AttributeError, TypeError, ValueError):
        return False
    return True


def _serialize_rival(fields: dict[str, Any] | None) -> str | None:
    """Return a `StoredRival`'s fields as JSON for the column `rival`, or None if there are none.

    In that column, "marked_in" and "marked_out" are stored as one pair named "notes". The given
    dictionary is modified accordingly.
    """
    if fields is None:
        return None
    fields["notes"] = [fields.pop("marked_in"), fields.pop("marked_out")]
    return json.dumps(fields, ensure_ascii=False)


def _read_rival(text: str | None) -> dict[str, Any] | None:
    """Parse the JSON in the column `rival` into a `StoredRival`'s fields. None gives None."""
    if text is None:
        return None
    fields: dict[str, Any] = json.loads(text)
    fields["marked_in"], fields["marked_out"] = fields.pop("notes")
    return fields


# Verdicts


def serialize_verdicts(verdicts: tuple[Verdict, ...] | None) -> str | None:
    """Return a round's verdicts as one space-separated string, or None if it wasn't reviewed."""
    if verdicts is None:
        return None
    return " ".join(_serialize_verdict(verdict) for verdict in verdicts)


def read_verdicts(text: object, guess_count: int) -> tuple[Verdict, ...] | None:
    """Parse a string from `serialize_verdicts`, for a round that has `guess_count` guesses.

    Returns None if the text is missing, is malformed or has the wrong number of verdicts, so that
    the round is reviewed again.
    """
    if not isinstance(text, str):
        return None
    try:
        verdicts = tuple(map(_read_verdict, text.split()))
    except ValueError:
        return None
    # An empty string is valid: it marks a round that can't be reviewed.
    if verdicts and len(verdicts) != guess_count:
        return None
    return verdicts


def _serialize_verdict(verdict: Verdict) -> str:
    """Return the coach's verdict on one guess as text, such as `good:99:50:crane:0:0.0:0.1`."""
    parts = (
        verdict.lesson,
        verdict.skill,
        verdict.luck,
        verdict.best,
        int(verdict.forced),
        verdict.guesses_lost,
        verdict.saved,
    )
    return ":".join(map(str, parts))


@lru_cache(maxsize=1024)  # a player's first and last guesses get the same verdicts again and again
def _read_verdict(text: str) -> Verdict:
    """Parse one verdict's colon-separated fields, or raise `ValueError`."""
    lesson, skill, luck, best, forced, guesses_lost, saved = text.split(":")
    return Verdict(
        lesson=lesson,
        skill=int(skill),
        luck=int(luck),
        best=best,
        forced=forced == "1",
        guesses_lost=float(guesses_lost),
        saved=float(saved),
    )


# Results


def result_row(result: Result) -> Row:
    """Serialize a result as a row, whose values are in the order of `RESULT_COLUMNS`."""
    replies = " ".join(result.replies)
    return result.id, result.puzzle, result.won, result.turns, result.hard, replies


def read_result(row: Row) -> Result:
    """Return the result in a row, or raise `Damaged`."""
    try:
        id, puzzle, won, turns, hard, replies = row
        result = Result(
            puzzle=int(puzzle),
            won=bool(won),
            turns=int(turns),
            hard=bool(hard),
            replies=tuple(replies.split()),
        )
    except (AttributeError, TypeError, ValueError) as error:
        raise Damaged(error) from error
    if result.id != id:  # a result computes its own id, so a mismatch means that the row is corrupt
        raise Damaged("not a result")
    return result
