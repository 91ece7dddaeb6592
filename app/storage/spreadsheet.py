"""The history as CSV, which a spreadsheet shows as it is written, and such a file's rows again."""

import csv
import io
import json
import re
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from typing import Any

from app.storage.exchange import from_dict, to_dict
from app.storage.old_formats import SOURCES, setup_named
from core import GameError, Record, Source, Variant
from core.history.newspaper import TRIES, Result
from core.history.stats import Played

_COLUMNS = (
    *("id", "game", "variant", "daily", "started", "ended", "outcome", "secret"),
    *("tries", "guess_count", "guesses", "replies", "help", "skill", "rival_guesses"),
    *("puzzle", "details"),
)
_DETAILS = "setup", "source", "match", "any_word", "rival", "marked_in", "marked_out", "markings"
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
# A spreadsheet would drop these zeros, or see a decimal, a date, a power of ten or a Boolean.
_CHANGED = re.compile(r"0\d+|\d+[,/e][\d,/e]+|\d{12,}|true|false|wahr|falsch|vrai|faux|falso", re.I)


def to_csv(played: Iterable[Played]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_COLUMNS)
    for each in played:
        cells = _of_result(each) if isinstance(each, Result) else _of_record(each)
        cells |= {
            "game": each.setup.game,
            "variant": Variant(each.setup, each.source).name,
            "tries": each.setup.tries,
            "guess_count": each.turns,
        }
        writer.writerow(_cell(cells.get(column)) for column in _COLUMNS)
    return text.getvalue()


def _of_record(record: Record) -> dict[str, Any]:
    fields = to_dict(record)
    details = {name: fields[name] for name in _DETAILS if fields[name]}
    return fields | {
        "outcome": _outcome(record),
        "secret": record.secrets if record.over else None,  # a glance mustn't spoil a round
        "rival_guesses": record.rival and record.rival.guesses,
        "details": json.dumps(details, ensure_ascii=False) if record.over else None,
    }


def _of_result(result: Result) -> dict[str, Any]:
    return {
        "id": result.id,
        "puzzle": result.puzzle,
        "started": result.day,
        "ended": result.day,
        "outcome": "won" if result.won else "lost",
        "replies": result.replies,
        "details": json.dumps({"hard": result.hard}),
    }


def _outcome(record: Record) -> str:
    if not record.over:
        return "unfinished"
    if record.drawn:
        return "drawn"
    if record.won:
        return "won"
    return "gave up" if record.gave_up and not record.absence else "lost"


def _cell(value: Any) -> str:
    if value is None or isinstance(value, int):
        return "" if value is None else str(value)
    text = " ".join(value) if isinstance(value, tuple) else str(value)
    fragile = text.lstrip().startswith((*_FORMULA_STARTS, "'")) or _CHANGED.fullmatch(text)
    return f"'{text}" if fragile else text


def is_export(headings: Collection[str]) -> bool:
    return {"id", "game", "variant", "guesses", "replies"} <= set(headings)


def guesses_by_id(text: str) -> dict[str, tuple[str, ...]] | None:
    """Of each round in an earlier export, or None if it isn't one."""
    with suppress(csv.Error, AttributeError):
        rows = csv.DictReader(io.StringIO(text))
        if is_export(rows.fieldnames or ()):
            return {
                row["id"].removeprefix("'").rstrip("\t"): (*row["guesses"].lstrip("'").split(),)
                for row in rows
            }
    return None


def from_row(row: Mapping[str, str]) -> Played:
    """From cells without their apostrophes. Raises `GameError`."""
    cells = {name: row.get(name, "") for name in _COLUMNS}
    if cells["outcome"].lower() == "unfinished":
        raise GameError("an unfinished round travels only in a JSON export, which has its secret")
    try:
        details = json.loads(cells["details"]) if cells["details"] else _from_variant(cells)
        numbers = {
            name: _whole(cells[name]) for name in ("daily", "puzzle", "skill") if cells[name]
        }
        lists = {name: cells[name].split() for name in ("guesses", "replies", "help")}
        if not cells["secret"] and "puzzle" in numbers:
            won, hard = cells["outcome"].lower() == "won", details["hard"] is True
            turns = _whole(cells["guess_count"]) if won else TRIES
            return Result(numbers["puzzle"], won, turns, hard, tuple(lists["replies"]))
        times = {name: cells[name] for name in ("id", "started", "ended")}
        fields = times | numbers | lists | {"secrets": cells["secret"].split()} | details
    except (KeyError, OverflowError, RecursionError, TypeError, ValueError) as error:
        raise GameError(f"it isn't as it was exported ({error})") from None
    return from_dict(fields, is_old=not cells["details"])


def _whole(cell: str) -> int:
    """A spreadsheet may have saved 6 as 6.0."""
    return round(float(cell))


def _from_variant(cells: Mapping[str, str]) -> dict[str, Any]:
    """The details of a row of format 1 or 2, which has only its variant's name for them."""
    if cells["rival_guesses"]:
        raise GameError("an older CSV lacks the opponent's side")
    traits = cells["variant"].split(", ")
    source = SOURCES[traits.pop(0)] if traits[0] in SOURCES else Source.RANDOM
    return {"setup": setup_named(cells["game"].lower(), traits).to_dict(), "source": source.value}
