"""Exporting a history as CSV that is safe to open in a spreadsheet, and importing such a file."""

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
    """Return CSV text with a header row, and then a row for each round or result."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_COLUMNS)
    for game in games:
        values = _values_of_result(game) if isinstance(game, Result) else _values_of_record(game)
        values["game"] = game.setup.game
        values["variant"] = Variant(game.setup, game.source).name
        values["tries"] = game.setup.tries
        values["guess_count"] = game.turns
        writer.writerow(_format_cell(values.get(column)) for column in _COLUMNS)
    return text.getvalue()


def _values_of_record(record: Record) -> dict[str, Any]:
    """Return a round's values for the CSV, by column name.

    An unfinished round gets no value for the columns "secret" and "details", so as not to spoil
    it. The result also has stored fields that aren't columns, which the caller ignores.
    """
    values = StoredRound.from_record(record).to_dict()
    values["outcome"] = _outcome(record)
    if record.rival:
        values["rival_guesses"] = record.rival.guesses
    if record.over:
        # Empty fields are left out of the details, to keep the cell short.
        details = {name: values[name] for name in _DETAILS if values[name]}
        values["details"] = json.dumps(details, ensure_ascii=False)
        values["secret"] = record.secrets
    return values


def _values_of_result(result: Result) -> dict[str, Any]:
    """Return the values for the CSV, by column name, of a result: a Wordle score without words."""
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
    """Return the value of the column `outcome` for a round."""
    if not record.over:
        return _Outcome.UNFINISHED
    if record.drawn:
        return _Outcome.DRAWN
    if record.won:
        return _Outcome.WON
    if record.gave_up and not record.absence:  # timing out or disconnecting counts as a loss
        return _Outcome.GAVE_UP
    return _Outcome.LOST


def _format_cell(value: object) -> str:
    """Return a value as the text of a CSV cell. A list is joined with spaces, and None is empty.

    An apostrophe is put before any text that a spreadsheet would run as a formula or convert to
    another type. Text that already starts with an apostrophe gets one too, so that importing can
    always remove exactly one.
    """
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
    """Whether a CSV file with these column names is one of this program's exports."""
    return _COLUMNS_OF_EVERY_FORMAT.issubset(headings)


def guesses_by_id(text: str) -> dict[str, tuple[str, ...]] | None:
    """Return a mapping from the id of each game in a CSV export to its guesses.

    Returns None if the text can't be read as an export.
    """
    rows = csv.DictReader(io.StringIO(text))
    guesses = {}
    try:
        if not is_export(rows.fieldnames or ()):
            return None
        for row in rows:
            # An export may have added these characters to stop a spreadsheet changing a cell.
            id = row["id"].removeprefix("'").rstrip("\t")
            guesses[id] = tuple(row["guesses"].lstrip("'").split())
    except (csv.Error, AttributeError):  # the second is from a short row, whose cells are None
        return None
    return guesses


def from_row(row: Mapping[str, str]) -> Played:
    """Parse one row of a CSV export into a round or a result, or raise `GameError`.

    `row` maps column names to cells. The apostrophes that the export adds to stop formulas must
    already have been removed.
    """
    cells = {column: row.get(column, "") for column in _COLUMNS}
    if cells["outcome"].lower() == _Outcome.UNFINISHED:
        raise GameError("an unfinished round travels only in a JSON export, which has its secret")
    is_old = not cells["details"]  # formats 1 and 2 had no such column
    try:
        details = _details_of_old_row(cells) if is_old else json.loads(cells["details"])
        is_result_without_words = cells["puzzle"] and not cells["secret"]
        if is_result_without_words:
            return _read_result(cells, details)
        fields = _fields_of_round(cells) | details
    except (KeyError, OverflowError, RecursionError, TypeError, ValueError) as error:
        raise GameError(f"it isn't as it was exported ({error})") from None
    return read_round(fields, is_old=is_old)


def _read_result(cells: Mapping[str, str], details: Mapping[str, Any]) -> Result:
    """Return the result in a CSV row, given its cells and its parsed column `details`."""
    won = cells["outcome"].lower() == _Outcome.WON
    return Result(
        puzzle=_read_whole_number(cells["puzzle"]),
        won=won,
        turns=_read_whole_number(cells["guess_count"]) if won else TRIES,  # a loss used every try
        hard=details["hard"] is True,  # an edited file may have any JSON value here
        replies=tuple(cells["replies"].split()),
    )


def _fields_of_round(cells: Mapping[str, str]) -> dict[str, Any]:
    """Return, by name, the `StoredRound` fields that have their own columns in a CSV row."""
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


def _details_of_old_row(cells: Mapping[str, str]) -> dict[str, Any]:
    """Return the set-up and the source of a row from format 1 or 2, which has no `details`.

    They are parsed from the column `variant`, a name such as "daily, hard mode". Raises `GameError`
    for a round with an opponent, which those formats didn't export in full.
    """
    if cells["rival_guesses"]:
        raise GameError("an older CSV lacks the opponent's side")
    traits = cells["variant"].split(", ")
    source = Source.RANDOM
    if traits[0] in SOURCES_BY_NAME:
        source = SOURCES_BY_NAME[traits.pop(0)]
    setup = setup_from_traits(cells["game"].lower(), traits)
    return {"setup": setup.to_dict(), "source": source.value}
