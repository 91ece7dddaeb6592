"""The history as JSON, for other programs to read and for another machine to import."""

import json
from contextlib import suppress
from dataclasses import asdict
from datetime import datetime
from typing import Any
from unicodedata import normalize

from app.storage.merging import Contents
from app.storage.old_formats import shared_result, with_fields
from app.storage.rows import FURTHEST_DAILY, PROGRESS
from app.words.own import OwnWords
from core import GameError, Notes, Place, Record, Rival, Series, Setup, Source, Verdict
from core.history.newspaper import LAST_NUMBER, SETUPS, Result

_KIND, _VERSION = "wordgames-tui history", 3
_TYPE_NAMES = {
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}


class BadExport(GameError):
    """A file that isn't an export. The message names the place and the cause."""


def to_json(contents: Contents) -> str:
    """One round to a line, so that a message's line number finds it."""
    rounds = ",\n".join(json.dumps(to_dict(r), ensure_ascii=False) for r in contents.records)
    results = ",\n".join(json.dumps(asdict(result)) for result in contents.results)
    lists = json.dumps(contents.word_lists, ensure_ascii=False)
    return (
        f'{{"format": "{_KIND}", "version": {_VERSION}, "rounds": [\n{rounds}\n], '
        f'"results": [\n{results}\n], "word_lists": {lists},\n'
        f'"progress": {json.dumps(contents.progress)}}}\n'
    )


def is_export(document: Any) -> bool:
    return isinstance(document, dict) and document.get("format") == _KIND


def from_export(export: dict[str, Any]) -> tuple[Contents, list[str]]:
    """What is sound, each round having been played through, and the place and cause of each fault.

    Raises `BadExport` if the file as a whole is at fault.
    """
    if (version := _field(export, "version", int)) > _VERSION:
        raise BadExport("made by a newer wordgames-tui: upgrade to import it")
    export = {"results": [], "word_lists": {}, "progress": {}, **export}
    records: dict[str, Record] = {}
    faults, lists, progress = [], {}, _field(export, "progress", dict)
    for number, fields in enumerate(_field(export, "rounds", list), 1):
        try:
            record = from_dict(fields, is_old=version < _VERSION)
            if records.setdefault(record.id, record) != record:
                raise BadExport(f"an earlier, different round also has the id {record.id!r}")
        except GameError as error:
            faults.append(f"round {number}: {error}")
    results = [result for item in progress.items() if (result := shared_result(*item))]
    for number, fields in enumerate(_field(export, "results", list), 1):
        try:
            results.append(_result(fields))
        except GameError as error:
            faults.append(f"result {number}: {error}")
    for key, stored in _field(export, "word_lists", dict).items():
        if own := OwnWords.restored(key, _composed(stored)):
            lists[key] = own.stored
        else:
            faults.append(f"the word list {key!r} isn't as it was exported")
    known = {k: v for k, v in progress.items() if k.startswith(PROGRESS) and k.isprintable()}
    return Contents(list(records.values()), sorted(results), lists, known), faults


def guesses_by_id(text: str) -> dict[str, tuple[str, ...]] | None:
    """Of each round and result in an earlier export, sound or not, or None if it isn't one."""
    with suppress(AttributeError, LookupError, RecursionError, TypeError, ValueError):
        export = json.loads(text)
        rounds = {each["id"]: tuple(each["guesses"]) for each in export["rounds"]}
        contents, _ = from_export(export | {"rounds": []})
        return rounds | {result.id: () for result in contents.results}
    return None


def _result(fields: Any) -> Result:
    if not isinstance(fields, dict):
        raise BadExport("a result must be an object")
    kinds = {"puzzle": int, "won": bool, "turns": int, "hard": bool}
    figures = {name: _field(fields, name, kind) for name, kind in kinds.items()}
    return Result(**figures, replies=_words(fields, "replies"))


def _composed(value: Any, depth: int = 3) -> Any:
    """Words with their accents joined. A list's name, in a set-up, stays as its file had it."""
    if isinstance(value, dict) and depth:
        return {k: v if k == "setup" else _composed(v, depth - 1) for k, v in value.items()}
    if isinstance(value, list) and depth:
        return [_composed(item, depth - 1) for item in value]
    return normalize("NFC", value) if isinstance(value, str) else value


def to_dict(record: Record) -> dict[str, Any]:
    return {
        "id": record.id,
        "setup": record.setup.to_dict(),
        "source": record.source,
        "daily": record.daily,
        "puzzle": record.puzzle,
        "match": record.place and {"id": record.place.match, "game": record.place.number},
        "any_word": record.any_word,
        "secrets": record.secrets,
        "guesses": record.guesses,
        "replies": record.replies,
        "started": record.started.isoformat(),
        "ended": record.ended and record.ended.isoformat(),
        "marked_in": record.notes.inside,
        "marked_out": record.notes.outside,
        "markings": record.markings,
        "help": record.help,
        "rival": record.rival and _rival_to_dict(record.rival, record.rival_resigned),
        "skill": record.skill,
        "verdicts": record.verdicts and [verdict._asdict() for verdict in record.verdicts],
    }


def from_dict(fields: Any, *, is_old: bool = False) -> Record:
    """A round, played through. Raises `GameError`."""
    if not isinstance(fields, dict):
        raise BadExport("a round must be an object")
    fields = {"help": [], "any_word": False, "markings": 0, **_composed(fields)}
    if is_old:
        fields["verdicts"] = None  # they have no cost in guesses, so are worked out again
    match = fields.get("match") and _field(fields, "match", dict)
    if (source := _field(fields, "source", str)) not in list(Source):
        raise BadExport(f"'source' is one of {', '.join(Source)}, not {source!r}")
    record = Record(
        id=_field(fields, "id", str),
        setup=Setup.from_dict(_field(fields, "setup", dict)),
        secrets=_words(fields, "secrets"),
        started=_time(fields, "started"),
        source=Source(source),
        daily=None if fields.get("daily") is None else _field(fields, "daily", int),
        guesses=_words(fields, "guesses"),
        replies=_words(fields, "replies"),
        ended=None if fields.get("ended") is None else _time(fields, "ended"),
        notes=_notes(fields),
        help=_words(fields, "help"),
        rival=None if fields.get("rival") is None else _rival(_field(fields, "rival", dict)),
        skill=None if fields.get("skill") is None else _field(fields, "skill", int),
        verdicts=None
        if fields.get("verdicts") is None
        else tuple(map(_verdict, _field(fields, "verdicts", list))),
        rival_resigned=bool(fields.get("rival"))
        and _field({"resigned": False, **fields["rival"]}, "resigned", bool),
        any_word=_field(fields, "any_word", bool),
        place=Place(_field(match, "id", str), _field(match, "game", int)) if match else None,
        puzzle=None if fields.get("puzzle") is None else _field(fields, "puzzle", int),
        markings=_field(fields, "markings", int),
    )
    record = with_fields(record) if is_old else record
    record.check()
    if not 0 <= record.markings <= 2**31 or not (match or {"id": ""})["id"].isprintable():
        raise BadExport("'markings' must be a count, and a match's 'id' printable text")
    if record.puzzle is not None and not (
        record.puzzle <= LAST_NUMBER
        and record.setup.changed(mode="normal", words="common") == SETUPS[False]
    ):
        raise BadExport(f"this can't be the newspaper's puzzle {record.puzzle}")
    if not record.id or not record.id.isprintable():
        raise BadExport("'id' must be printable text")
    if record.verdicts and len(record.verdicts) != len(record.guesses):
        raise BadExport("there isn't one verdict for each guess")
    if record.ended and record.ended < record.started:
        raise BadExport("it ends before it starts")
    if not 0 <= (record.skill or 0) <= 99:
        raise BadExport("'skill' must be from 0 to 99")
    if record.daily is not None:
        if not 1 <= record.daily <= FURTHEST_DAILY:
            raise BadExport(f"there is no daily {record.daily}")
        # The id is what makes a daily count once.
        if record.id != (id := Series.of(record.setup).id(record.daily)):
            raise BadExport(f"this daily's 'id' must be {id!r}")
    return record


def _verdict(fields: Any) -> Verdict:
    if not isinstance(fields, dict):
        raise BadExport("a verdict must be an object")
    verdict = Verdict(
        *(_field(fields, name, kind) for name, kind in Verdict.__annotations__.items())
    )
    words = (verdict.lesson.replace("-", "") + verdict.best).isalpha()
    if not (words and 0 <= verdict.skill <= 99 and 0 <= verdict.luck <= 99):
        raise BadExport("a verdict has a lesson, a guess, and a skill and luck from 0 to 99")
    if not (0 <= verdict.guesses_lost < 100 and abs(verdict.saved) < 100):
        raise BadExport("a verdict's 'guesses_lost' and 'saved' are numbers of guesses")
    return verdict


def _rival_to_dict(rival: Rival, resigned: bool) -> dict[str, Any]:
    *side, notes = rival
    names = "secret", "opens", "guesses", "replies", "marked_in", "marked_out", "resigned"
    return dict(zip(names, (*side, *notes, resigned), strict=True))


def _notes(fields: dict[str, Any]) -> Notes:
    fields = {"marked_in": "", "marked_out": "", **fields}
    notes = Notes(_field(fields, "marked_in", str), _field(fields, "marked_out", str))
    if not all(map(str.isalpha, "".join(notes))):
        raise BadExport("'marked_in' and 'marked_out' must be letters")
    return notes


def _rival(fields: dict[str, Any]) -> Rival:
    secret, opens = _field(fields, "secret", str), _field(fields, "opens", bool)
    return Rival(
        secret, opens, _words(fields, "guesses"), _words(fields, "replies"), _notes(fields)
    )


def _field(fields: dict[str, Any], name: str, kind: type) -> Any:
    if name not in fields:
        raise BadExport(f"{name!r} is missing")
    if type(fields[name]) is not kind and (type(fields[name]), kind) != (int, float):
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
