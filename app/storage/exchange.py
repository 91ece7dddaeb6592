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
_DEEPEST_WORD = 3  # the opponent's guesses are in a list, in its side, in a round


class _Export(Struct):
    """A whole export. Its parts are checked one by one, so that one fault doesn't lose the rest."""

    version: int
    rounds: list[Any] = []
    results: list[Any] = []
    word_lists: dict[str, Any] = {}
    progress: dict[str, Any] = {}


def to_json(contents: Contents) -> str:
    """Return an export. It has a round on each line, so that a line's number finds the round."""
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
    return isinstance(document, dict) and document.get("format") == _FORMAT_NAME


def from_export(document: dict[str, Any]) -> tuple[Contents, list[str]]:
    """Return all that is sound in an export, and the place and cause of each fault.

    Raises `BadExport` if the file as a whole is at fault.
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
    return contents, faults


def read_round(fields: Any, *, is_old: bool = False) -> Record:
    """Return the round that an export's fields describe, played through, or raise `GameError`.

    An old round is one of format 1 or 2.
    """
    if is_old and isinstance(fields, dict):
        # Old verdicts have no cost in guesses, so they are worked out again.
        fields = fields | {"verdicts": None}
    round = _convert(_with_accents_joined(fields), StoredRound)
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
    """Return the guesses of each round and result in an export, or None if the text isn't one.

    Rounds that don't play through are included.
    """
    try:
        export = json.loads(text)
        guesses = {round["id"]: tuple(round["guesses"]) for round in export["rounds"]}
        without_rounds, _faults = from_export(export | {"rounds": []})
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError):
        return None
    for result in without_rounds.results:
        guesses[result.id] = ()
    return guesses


def _read_rounds(export: _Export, faults: list[str]) -> list[Record]:
    """Return the sound rounds, and add a fault for each of the others."""
    is_old = export.version < _FIRST_VERSION_WITH_COSTS
    records: dict[str, Record] = {}
    for number, fields in enumerate(export.rounds, start=1):
        try:
            record = read_round(fields, is_old=is_old)
            first_with_id = records.setdefault(record.id, record)
            if first_with_id != record:
                raise BadExport(f"an earlier, different round also has the id {record.id!r}")
        except GameError as error:
            faults.append(f"round {number}: {error}")
    return list(records.values())


def _read_results(export: _Export, faults: list[str]) -> list[Result]:
    """Return the sound results, and add a fault for each of the others."""
    results = []
    for name, value in export.progress.items():  # format 2 kept its results there
        if result := result_in_old_entry(name, value):
            results.append(result)
    for number, fields in enumerate(export.results, start=1):
        try:
            results.append(_convert(fields, Result))
        except GameError as error:
            faults.append(f"result {number}: {error}")
    return sorted(results)


def _read_word_lists(export: _Export, faults: list[str]) -> dict[str, Any]:
    """Return the sound word lists, and add a fault for each of the others."""
    word_lists = {}
    for key, stored in export.word_lists.items():
        if own := OwnWords.restored(key, _with_accents_joined(stored)):
            word_lists[key] = own.stored
        else:
            faults.append(f"the word list {key!r} isn't as it was exported")
    return word_lists


def _read_progress(export: _Export) -> dict[str, Any]:
    """Return the progress of the kinds that this release knows."""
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


def _with_accents_joined(value: Any, depth: int = _DEEPEST_WORD) -> Any:
    """Return a JSON value in which each accented letter is one character.

    A set-up stays as it is, since it names a word list exactly as the list's file was named.
    """
    if isinstance(value, str):
        return normalize("NFC", value)
    if depth == 0:
        return value
    if isinstance(value, list):
        return [_with_accents_joined(item, depth - 1) for item in value]
    if isinstance(value, dict):
        joined = {key: _with_accents_joined(item, depth - 1) for key, item in value.items()}
        if "setup" in value:
            joined["setup"] = value["setup"]
        return joined
    return value
