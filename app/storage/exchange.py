"""The history as files that other programs read: JSON, which also comes back, and CSV."""

import csv
import io
import json
from collections.abc import Iterable
from datetime import datetime
from typing import Any

from app.textfile import decode
from core import GameError, Notes, Record, Setup, Source, daily_id

_KIND, _VERSION = "wordgames-tui history", 1
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
_TYPE_NAMES = {str: "text", int: "a whole number", list: "a list", dict: "an object"}
_COLUMNS = (
    *("id", "game", "variant", "daily", "started", "ended", "outcome", "secret"),
    *("tries", "guess_count", "guesses", "replies", "help"),
)
_FURTHEST_DAILY = 500_000  # much further, and its date is off the calendar


class BadExport(GameError):
    """A file that isn't an export. The message names the place and the cause."""


def to_json(records: Iterable[Record]) -> str:
    """One round to a line, so that a message's line number finds it."""
    rounds = ",\n".join(json.dumps(_to_dict(record), ensure_ascii=False) for record in records)
    return f'{{"format": "{_KIND}", "version": {_VERSION}, "rounds": [\n{rounds}\n]}}\n'


def to_csv(records: Iterable[Record]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_COLUMNS)
    for record in records:
        cells = _to_dict(record) | {
            "game": record.setup.game,
            "variant": record.variant.name,
            "outcome": _outcome(record),
            "tries": record.setup.tries,
            "guess_count": len(record.guesses),
        }
        writer.writerow(_cell(cells[column]) for column in _COLUMNS)
    return text.getvalue()


def from_json(data: bytes) -> list[Record]:
    """Every round is played through before any is returned. Raises `BadExport`."""
    try:
        export = json.loads(decode(data))
    except json.JSONDecodeError as error:
        raise BadExport(
            f"line {error.lineno}, column {error.colno}: not JSON ({error.msg})"
        ) from None
    except (RecursionError, ValueError) as error:
        raise BadExport(f"not JSON ({error})") from None
    if not isinstance(export, dict) or export.get("format") != _KIND:
        raise BadExport(
            "not a wordgames-tui export: make one with `wordgames-tui export FILE.json`"
        )
    if _field(export, "version", int) > _VERSION:
        raise BadExport("made by a newer wordgames-tui: upgrade to import it")
    records: dict[str, Record] = {}
    for number, fields in enumerate(_field(export, "rounds", list), 1):
        try:
            record = _from_dict(fields)
            if records.setdefault(record.id, record) != record:
                raise BadExport(f"an earlier, different round also has the id {record.id!r}")
        except GameError as error:
            raise BadExport(f"round {number}: {error}") from None
    return list(records.values())


def _outcome(record: Record) -> str:
    if not record.over:
        return "unfinished"
    return "won" if record.won else "gave up" if record.gave_up else "lost"


def _cell(value: Any) -> str:
    text = "" if value is None else " ".join(value) if isinstance(value, tuple) else str(value)
    # A spreadsheet takes a leading apostrophe to mean text, and so runs no formula.
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text


def _to_dict(record: Record) -> dict[str, Any]:
    return {
        "id": record.id,
        "setup": record.setup.to_dict(),
        "source": record.source,
        "daily": record.daily,
        "secret": record.secret,
        "guesses": record.guesses,
        "replies": record.replies,
        "started": record.started.isoformat(),
        "ended": record.ended and record.ended.isoformat(),
        "marked_in": record.notes.inside,
        "marked_out": record.notes.outside,
        "help": record.help,
    }


def _from_dict(fields: Any) -> Record:
    if not isinstance(fields, dict):
        raise BadExport("a round must be an object")
    fields = {"marked_in": "", "marked_out": "", "help": [], **fields}
    if (source := _field(fields, "source", str)) not in list(Source):
        raise BadExport(f"'source' is one of {', '.join(Source)}, not {source!r}")
    record = Record(
        id=_field(fields, "id", str),
        setup=Setup.from_dict(_field(fields, "setup", dict)),
        secret=_field(fields, "secret", str),
        started=_time(fields, "started"),
        source=Source(source),
        daily=None if fields.get("daily") is None else _field(fields, "daily", int),
        guesses=_words(fields, "guesses"),
        replies=_words(fields, "replies"),
        ended=None if fields.get("ended") is None else _time(fields, "ended"),
        notes=Notes(_field(fields, "marked_in", str), _field(fields, "marked_out", str)),
        help=_words(fields, "help"),
    )
    record.check()
    if not record.id or not record.id.isprintable():
        raise BadExport("'id' must be printable text")
    if not all(map(str.isalpha, "".join(record.notes))):
        raise BadExport("'marked_in' and 'marked_out' must be letters")
    if record.daily is not None:
        if abs(record.daily) > _FURTHEST_DAILY:
            raise BadExport(f"there is no daily {record.daily}")
        # The id is what makes a daily count once.
        if record.id != (id := daily_id(record.setup.game, record.daily)):
            raise BadExport(f"this daily's 'id' must be {id!r}")
    return record


def _field(fields: dict[str, Any], name: str, kind: type) -> Any:
    if name not in fields:
        raise BadExport(f"{name!r} is missing")
    if type(fields[name]) is not kind:
        raise BadExport(f"{name!r} must be {_TYPE_NAMES[kind]}")
    return fields[name]


def _words(fields: dict[str, Any], name: str) -> tuple[str, ...]:
    words = tuple(_field(fields, name, list))
    if not all(isinstance(w, str) and w.isprintable() and w.split() == [w] for w in words):
        raise BadExport(f"{name!r} must be a list of words")
    return words


def _time(fields: dict[str, Any], name: str) -> datetime:
    text = _field(fields, name, str)
    try:
        time = datetime.fromisoformat(text)
    except ValueError:
        time = None
    if time is None or time.tzinfo is None or not 1900 < time.year < 9000:
        raise BadExport(f"{name!r} must be a time such as 2026-01-31T18:30:00+01:00, not {text!r}")
    return time
