"""The history as JSON, for other programs to read and for another machine to import."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple
from unicodedata import normalize

from app.storage.schema import FURTHEST_DAILY, PROGRESS
from app.words.own import OwnWords
from app.words.textfile import decode
from core import GameError, Notes, Record, Rival, Series, Setup, Source, Verdict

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


class Export(NamedTuple):
    records: list[Record]
    word_lists: dict[str, Any]
    """The player's own lists that the rounds were played on, as they are stored."""
    faults: list[str]
    """The place and the cause of each round or list that was left out."""
    progress: dict[str, Any]


def to_json(
    records: Iterable[Record], word_lists: Mapping[str, Any] = {}, progress: Mapping[str, Any] = {}
) -> str:
    """One round to a line, so that a message's line number finds it."""
    rounds = ",\n".join(json.dumps(to_dict(r), ensure_ascii=False) for r in records)
    lists = json.dumps(word_lists, ensure_ascii=False)
    rest = f'"progress": {json.dumps(progress)}'
    head = f'"format": "{_KIND}", "version": {_VERSION}'
    return f'{{{head}, "rounds": [\n{rounds}\n], "word_lists": {lists},\n{rest}}}\n'


def from_json(data: bytes) -> Export:
    """Every round is played through. Raises `BadExport` if the file as a whole is at fault."""
    try:
        export = json.loads(decode(data))
    except json.JSONDecodeError as error:
        cut_short = error.pos >= len(error.doc.rstrip()) or "Unterminated" in error.msg
        cause = "the file is cut short" if cut_short else f"not JSON ({error.msg})"
        raise BadExport(f"line {error.lineno}, column {error.colno}: {cause}") from None
    except (RecursionError, ValueError) as error:
        raise BadExport(f"not JSON ({error})") from None
    if not isinstance(export, dict) or export.get("format") != _KIND:
        raise BadExport(
            "not a wordgames-tui export: make one with `wordgames-tui export FILE.json`"
        )
    if (version := _field(export, "version", int)) > _VERSION:
        raise BadExport("made by a newer wordgames-tui: upgrade to import it")
    records: dict[str, Record] = {}
    faults, lists = [], {}
    for number, fields in enumerate(_field(export, "rounds", list), 1):
        try:
            if version < _VERSION and isinstance(fields, dict):
                fields["verdicts"] = None  # they have no cost in guesses, so are worked out again
            record = _from_dict(_composed(fields))
            if records.setdefault(record.id, record) != record:
                raise BadExport(f"an earlier, different round also has the id {record.id!r}")
        except GameError as error:
            faults.append(f"round {number}: {error}")
    for key, stored in _field({"word_lists": {}, **export}, "word_lists", dict).items():
        if own := OwnWords.restored(key, _composed(stored)):
            lists[key] = own.stored
        else:
            faults.append(f"the word list {key!r} isn't as it was exported")
    progress = _field({"progress": {}, **export}, "progress", dict)
    known = {
        name: value
        for name, value in progress.items()
        if name.startswith(PROGRESS) and name.isprintable()
    }
    return Export(list(records.values()), lists, faults, known)


def progress_names(data: bytes) -> set[str]:
    """In an earlier export."""
    with suppress(AttributeError, RecursionError, TypeError, ValueError):
        return set(json.loads(decode(data)).get("progress", ()))
    return set()


def guesses_by_id(data: bytes) -> dict[str, tuple[str, ...]] | None:
    """Of each round in an earlier export, sound or not, or None if it isn't one."""
    with suppress(LookupError, RecursionError, TypeError, ValueError):
        return {each["id"]: tuple(each["guesses"]) for each in json.loads(decode(data))["rounds"]}
    return None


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
        "secrets": record.secrets,
        "guesses": record.guesses,
        "replies": record.replies,
        "started": record.started.isoformat(),
        "ended": record.ended and record.ended.isoformat(),
        "marked_in": record.notes.inside,
        "marked_out": record.notes.outside,
        "help": record.help,
        "rival": record.rival and _rival_to_dict(record.rival, record.rival_resigned),
        "skill": record.skill,
        "verdicts": record.verdicts and [verdict._asdict() for verdict in record.verdicts],
    }


def _from_dict(fields: Any) -> Record:
    if not isinstance(fields, dict):
        raise BadExport("a round must be an object")
    fields = {"help": [], **fields}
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
    )
    record.check()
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
