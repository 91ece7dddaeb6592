"""The history as JSON, for other programs to read and for another machine to import."""

import json
from dataclasses import asdict
from typing import Any, TypeVar
from unicodedata import normalize

import msgspec
from msgspec import Struct

from app.storage.import_checks import BadExport, check_consistent, check_values
from app.storage.merging import Contents
from app.storage.old_formats import result_in_old_entry, upgrade_record
from app.storage.outdated_reviews import (
    FIRST_FORMAT_WITH_CURRENT_REVIEWS,
    entry_without_outdated_review,
    record_without_outdated_review,
)
from app.storage.record_schema import StoredRound
from app.storage.tables import PROGRESS_PREFIXES
from app.words.own import OwnWords
from core import GameError, Record
from core.history.newspaper import Result
from core.history.rivalry import tidy_name

T = TypeVar("T")

_FORMAT_NAME = "wordgames-tui history"
_VERSION = 4
_FIRST_VERSION_WITH_COSTS = 3
_DEEPEST_WORD = 3  # levels of nesting, as in round["rival"]["guesses"][0]


class _Export(Struct):
    """The top level of a JSON export.

    The contents are typed `Any` and validated one item at a time, so that one invalid item doesn't
    prevent importing the rest.
    """

    version: int
    rounds: list[Any] = []
    results: list[Any] = []
    word_lists: dict[str, Any] = {}
    progress: dict[str, Any] = {}


def to_json(contents: Contents) -> str:
    """Serialize a history's contents as a JSON export.

    The document is assembled by hand so that each round and each result is on its own line, which
    makes it easy to find by its number.
    """
    rounds = [StoredRound.from_record(record).to_dict() for record in contents.records]
    round_lines = ",\n".join(json.dumps(round, ensure_ascii=False) for round in rounds)
    result_lines = ",\n".join(json.dumps(asdict(result)) for result in contents.results)
    word_lists = json.dumps(contents.word_lists, ensure_ascii=False)
    progress = json.dumps(contents.progress)
    return (
        f'{{"format": "{_FORMAT_NAME}", "version": {_VERSION}, '
        f'"rounds": [\n{round_lines}\n], '
        f'"results": [\n{result_lines}\n], '
        f'"word_lists": {word_lists},\n'
        f'"progress": {progress}}}\n'
    )


def is_export(document: Any) -> bool:
    """Whether a parsed JSON document is one of this program's exports."""
    return isinstance(document, dict) and document.get("format") == _FORMAT_NAME


def from_export(document: dict[str, Any]) -> tuple[Contents, list[str]]:
    """Return the valid contents of a parsed export, and an error message for each invalid item.

    Raises `BadExport` if the document as a whole is malformed, or is from a newer release.
    """
    export = _convert(document, _Export)
    if export.version > _VERSION:
        raise BadExport("made by a newer wordgames-tui: upgrade to import it")
    faults: list[str] = []
    contents = Contents(
        records=_read_rounds(export, faults),
        results=_read_results(export, faults),
        word_lists=_read_word_lists(export, faults),
        progress=_read_progress(export),
    )
    if export.version < FIRST_FORMAT_WITH_CURRENT_REVIEWS:
        contents = _without_outdated_reviews(contents)
    return contents, faults


def read_round(fields: Any, *, is_old: bool = False) -> Record:
    """Validate a round's fields from an export, and return the round as a `Record`.

    Raises `GameError` if a field is invalid, or if replaying the guesses doesn't reproduce the
    round. `is_old` says that the export has format 1 or 2, so the round must be upgraded.
    """
    if is_old and isinstance(fields, dict):
        # Those formats' verdicts lack the cost of each guess, so they are dropped and recomputed.
        fields = fields | {"verdicts": None}
    round = _convert(_normalized_to_nfc(fields), StoredRound)
    check_values(round)
    if round.rival and round.rival.name:
        round.rival.name = tidy_name(round.rival.name)
    try:
        record = round.to_record()
    except UnicodeError as error:
        raise BadExport(error) from None
    if is_old:
        record = upgrade_record(record)
    check_consistent(record)
    return record


def guesses_by_id(text: str) -> dict[str, tuple[str, ...]] | None:
    """Return a mapping from the id of each game in a JSON export to its guesses.

    An export has rounds, which are included even if invalid. It also has "results", which are
    scores without words, and so map to an empty tuple. Returns None if the text isn't an export.
    """
    try:
        export = json.loads(text)
        guesses = {round["id"]: tuple(round["guesses"]) for round in export["rounds"]}
        # Only the results are still needed, so the slow validation of the rounds is skipped.
        contents, _faults = from_export(export | {"rounds": []})
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError):
        return None  # it isn't JSON, or doesn't have the shape of an export
    for result in contents.results:
        guesses[result.id] = ()
    return guesses


def _without_outdated_reviews(contents: Contents) -> Contents:
    """Return an earlier format's contents, without the reviews that are outdated."""
    records = [record_without_outdated_review(record) for record in contents.records]
    progress = {
        name: entry_without_outdated_review(name, value)
        for name, value in contents.progress.items()
    }
    return contents._replace(records=records, progress=progress)


def _read_rounds(export: _Export, faults: list[str]) -> list[Record]:
    """Return an export's valid rounds, and append a message to `faults` for each invalid one."""
    has_old_format = export.version < _FIRST_VERSION_WITH_COSTS
    records_by_id: dict[str, Record] = {}
    for number, fields in enumerate(export.rounds, start=1):
        try:
            record = read_round(fields, is_old=has_old_format)
            if record.id not in records_by_id:
                records_by_id[record.id] = record
            elif records_by_id[record.id] != record:  # an exact duplicate is harmless
                raise BadExport(f"an earlier, different round also has the id {record.id!r}")
        except GameError as error:
            faults.append(f"round {number}: {error}")
    return list(records_by_id.values())


def _read_results(export: _Export, faults: list[str]) -> list[Result]:
    """Return an export's valid results, and append a message to `faults` for each invalid one."""
    results = []
    for name, value in export.progress.items():  # format 2 stored results as progress entries
        if result := result_in_old_entry(name, value):
            results.append(result)
    for number, fields in enumerate(export.results, start=1):
        try:
            results.append(_convert(fields, Result))
        except GameError as error:
            faults.append(f"result {number}: {error}")
    return sorted(results)


def _read_word_lists(export: _Export, faults: list[str]) -> dict[str, Any]:
    """Return an export's valid word lists by key, and append to `faults` for each invalid one."""
    word_lists = {}
    for key, stored in export.word_lists.items():
        word_list = OwnWords.restored(key, _normalized_to_nfc(stored))
        if word_list is None:  # it is malformed, or its words don't match the digest in its key
            faults.append(f"the word list {key!r} isn't as it was exported")
        else:
            word_lists[key] = word_list.stored  # its JSON form, with nothing extra
    return word_lists


def _read_progress(export: _Export) -> dict[str, Any]:
    """Return an export's progress entries, omitting any whose name this release doesn't know."""
    return {
        name: value
        for name, value in export.progress.items()
        if name.startswith(PROGRESS_PREFIXES) and name.isprintable()
    }


def _convert(value: Any, wanted: type[T]) -> T:
    """Return a JSON value as the wanted type, or raise `BadExport`."""
    try:
        return msgspec.convert(value, wanted)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise BadExport(error) from None


def _normalized_to_nfc(value: Any, depth: int = _DEEPEST_WORD) -> Any:
    """Return a copy of a JSON value with its strings in Unicode NFC, down to `depth` levels.

    In NFC an accented letter is a single character, as the games require. The value under the key
    "setup" is left unchanged, because it may hold the exact file name of a word list.
    """
    if isinstance(value, str):
        return normalize("NFC", value)
    if depth == 0:
        return value
    if isinstance(value, list):
        return [_normalized_to_nfc(item, depth - 1) for item in value]
    if isinstance(value, dict):
        normalized = {key: _normalized_to_nfc(item, depth - 1) for key, item in value.items()}
        if "setup" in value:
            normalized["setup"] = value["setup"]
        return normalized
    return value
