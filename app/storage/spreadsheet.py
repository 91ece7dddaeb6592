"""The history as CSV, which a spreadsheet shows as it is written, and such a file's rows again."""

import csv
import io
import json
import re
from collections.abc import Collection, Iterable, Mapping
from enum import StrEnum
from typing import Any

from app.storage.exchange import read_round
from app.storage.old_formats import SOURCES_BY_NAME, setup_from_traits
from app.storage.record_schema import StoredRound
from core import GameError, Record, Source, Variant
from core.history.newspaper import TRIES, Result
from core.history.stats import Played

_COLUMNS = (
    "id",
    "game",
    "variant",
    "daily",
    "started",
    "ended",
    "outcome",
    "secret",
    "tries",
    "guess_count",
    "guesses",
    "replies",
    "help",
    "skill",
    "rival_guesses",
    "puzzle",
    "details",
)
_COLUMNS_OF_EVERY_FORMAT = {"id", "game", "variant", "guesses", "replies"}

_DETAILS = ("setup", "source", "match", "any_word", "rival", "marked_in", "marked_out", "markings")
"""The fields of a round that have no column, and share the column `details` as JSON."""

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
_REINTERPRETED = re.compile(
    r"""
    0\d+                    # a number that would lose its leading zeros
    | \d+ [,/e] [\d,/e]+    # a decimal, a date or a power of ten
    | \d{12,}               # a number long enough to be rounded
    | true | false | wahr | falsch | vrai | faux | falso
    """,
    re.IGNORECASE | re.VERBOSE,
)
"""Text that a spreadsheet would show, and save, as something else."""


class _Outcome(StrEnum):
    """The values of the column `outcome`."""

    UNFINISHED = "unfinished"
    DRAWN = "drawn"
    WON = "won"
    GAVE_UP = "gave up"
    LOST = "lost"


# Writing


def to_csv(games: Iterable[Played]) -> str:
    """Return a table with a row for each round or result."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_COLUMNS)
    for game in games:
        values = _values_of_result(game) if isinstance(game, Result) else _values_of_record(game)
        values["game"] = game.setup.game
        values["variant"] = Variant(game.setup, game.source).name
        values["tries"] = game.setup.tries
        values["guess_count"] = game.turns
        writer.writerow(_spell_cell(values.get(column)) for column in _COLUMNS)
    return text.getvalue()


def _values_of_record(record: Record) -> dict[str, Any]:
    """Return a round's values, by column."""
    values = StoredRound.from_record(record).to_dict()
    values["outcome"] = _outcome(record)
    if record.rival:
        values["rival_guesses"] = record.rival.guesses
    if record.over:  # a glance at the file mustn't spoil an unfinished round
        details = {name: values[name] for name in _DETAILS if values[name]}
        values["details"] = json.dumps(details, ensure_ascii=False)
        values["secret"] = record.secrets
    return values


def _values_of_result(result: Result) -> dict[str, Any]:
    """Return a result's values, by column."""
    return {
        "id": result.id,
        "puzzle": result.puzzle,
        "started": result.day,
        "ended": result.day,
        "outcome": _Outcome.WON if result.won else _Outcome.LOST,
        "replies": result.replies,
        "details": json.dumps({"hard": result.hard}),
    }


def _outcome(record: Record) -> _Outcome:
    if not record.over:
        return _Outcome.UNFINISHED
    if record.drawn:
        return _Outcome.DRAWN
    if record.won:
        return _Outcome.WON
    if record.gave_up and not record.absence:
        return _Outcome.GAVE_UP
    return _Outcome.LOST


def _spell_cell(value: object) -> str:
    """Return a value as a cell. An apostrophe keeps a spreadsheet from running or changing text."""
    if value is None:
        return ""
    if isinstance(value, int):
        return str(value)
    text = " ".join(value) if isinstance(value, list | tuple) else str(value)
    has_special_start = text.lstrip().startswith((*_FORMULA_STARTS, "'"))
    if has_special_start or _REINTERPRETED.fullmatch(text):
        return f"'{text}"
    return text


# Reading


def is_export(headings: Collection[str]) -> bool:
    return _COLUMNS_OF_EVERY_FORMAT.issubset(headings)


def guesses_by_id(text: str) -> dict[str, tuple[str, ...]] | None:
    """Return the guesses of each round in an exported table, or None if the text isn't one."""
    rows = csv.DictReader(io.StringIO(text))
    guesses = {}
    try:
        if not is_export(rows.fieldnames or ()):
            return None
        for row in rows:
            id = row["id"].removeprefix("'").rstrip("\t")
            guesses[id] = tuple(row["guesses"].lstrip("'").split())
    except (csv.Error, AttributeError):
        return None
    return guesses


def from_row(row: Mapping[str, str]) -> Played:
    """Return the game in a row whose cells have lost their apostrophes, or raise `GameError`."""
    cells = {column: row.get(column, "") for column in _COLUMNS}
    if cells["outcome"].lower() == _Outcome.UNFINISHED:
        raise GameError("an unfinished round travels only in a JSON export, which has its secret")
    is_old = not cells["details"]
    try:
        details = _details_from_variant(cells) if is_old else json.loads(cells["details"])
        if cells["puzzle"] and not cells["secret"]:
            return _read_result(cells, details)
        fields = _fields_of_round(cells) | details
    except (KeyError, OverflowError, RecursionError, TypeError, ValueError) as error:
        raise GameError(f"it isn't as it was exported ({error})") from None
    return read_round(fields, is_old=is_old)


def _read_result(cells: Mapping[str, str], details: Mapping[str, Any]) -> Result:
    won = cells["outcome"].lower() == _Outcome.WON
    return Result(
        puzzle=_read_whole_number(cells["puzzle"]),
        won=won,
        turns=_read_whole_number(cells["guess_count"]) if won else TRIES,
        hard=details["hard"] is True,
        replies=tuple(cells["replies"].split()),
    )


def _fields_of_round(cells: Mapping[str, str]) -> dict[str, Any]:
    """Return the fields of a `StoredRound` that have columns of their own."""
    fields: dict[str, Any] = {"secrets": cells["secret"].split()}
    for column in ("id", "started", "ended"):
        fields[column] = cells[column]
    for column in ("guesses", "replies", "help"):
        fields[column] = cells[column].split()
    for column in ("daily", "puzzle", "skill"):
        if cells[column]:
            fields[column] = _read_whole_number(cells[column])
    return fields


def _read_whole_number(cell: str) -> int:
    """Return the number in a cell. A spreadsheet may have saved 6 as 6.0."""
    return round(float(cell))


def _details_from_variant(cells: Mapping[str, str]) -> dict[str, Any]:
    """Return the details of a row of format 1 or 2, which has only its variant's name for them."""
    if cells["rival_guesses"]:
        raise GameError("an older CSV lacks the opponent's side")
    traits = cells["variant"].split(", ")
    source = Source.RANDOM
    if traits[0] in SOURCES_BY_NAME:
        source = SOURCES_BY_NAME[traits.pop(0)]
    setup = setup_from_traits(cells["game"].lower(), traits)
    return {"setup": setup.to_dict(), "source": source.value}
