"""The history as JSON, for other programs to read and for another machine to import."""

import json
from contextlib import suppress
from dataclasses import asdict
from datetime import datetime
from typing import Annotated, Any, TypeVar
from unicodedata import normalize

from msgspec import Meta, Struct, ValidationError, convert
from msgspec.structs import astuple

from app.storage.merging import Contents
from app.storage.old_formats import shared_result, with_fields
from app.storage.rows import FURTHEST_DAILY, PROGRESS
from app.words.own import OwnWords
from core import Absence, GameError, Notes, Place, Record, Rival, Series, Setup, Source, Verdict
from core.history.newspaper import LAST_NUMBER, SETUPS, Result
from core.history.rivalry import tidy_name

T = TypeVar("T")

_KIND = "wordgames-tui history"
_VERSION = 4
_FIRST_VERSION_WITH_COSTS = 3

_Name = Annotated[str, Meta(pattern=r"\A[^\x00-\x1f\x7f-\x9f]+\Z")]
_Word = Annotated[str, Meta(pattern=r"\A[^\s\x00-\x1f\x7f-\x9f]+\Z")]
_Letters = Annotated[str, Meta(pattern=r"\A[^\W\d_]*\Z")]
_Mark = Annotated[int, Meta(ge=0, le=99)]
_Time = Annotated[datetime, Meta(tz=True)]


class _Verdict(Struct):
    lesson: Annotated[str, Meta(pattern=r"\A[a-z-]+\Z")]
    skill: _Mark
    luck: _Mark
    best: _Letters
    forced: bool
    guesses_lost: Annotated[float, Meta(ge=0, lt=100)]
    saved: Annotated[float, Meta(gt=-100, lt=100)]


class _Side(Struct, kw_only=True):
    guesses: tuple[_Word, ...]
    replies: tuple[_Word, ...]
    marked_in: _Letters = ""
    marked_out: _Letters = ""

    @property
    def notes(self) -> Notes:
        return Notes(self.marked_in, self.marked_out)


class _Rival(_Side, kw_only=True):
    secret: _Word
    opens: bool
    resigned: bool = False
    absence: Absence | None = None
    name: str = ""

    @property
    def value(self) -> Rival:
        name = self.name and tidy_name(self.name)
        return Rival(self.secret, self.opens, self.guesses, self.replies, self.notes, name)


class _Match(Struct):
    id: _Name
    game: int


class _Round(_Side, kw_only=True):
    id: _Name
    setup: dict[str, Any]
    source: Source
    secrets: tuple[_Word, ...]
    started: _Time
    ended: _Time | None = None
    daily: Annotated[int, Meta(ge=1, le=FURTHEST_DAILY)] | None = None
    puzzle: Annotated[int, Meta(ge=0, le=LAST_NUMBER)] | None = None
    match: _Match | None = None
    any_word: bool = False
    markings: Annotated[int, Meta(ge=0, le=2**31)] = 0
    help: tuple[_Word, ...] = ()
    rival: _Rival | None = None
    skill: _Mark | None = None
    verdicts: tuple[_Verdict, ...] | None = None


class _Export(Struct):
    """Rounds and results are checked one by one, so that a fault needn't sink the rest."""

    version: int
    rounds: list[Any] = []
    results: list[Any] = []
    word_lists: dict[str, Any] = {}
    progress: dict[str, Any] = {}


class BadExport(GameError):
    """A file that isn't an export. The message names the place and the cause."""


def _checked(value: Any, shape: type[T]) -> T:
    try:
        return convert(value, shape)
    except (ValidationError, UnicodeError) as error:
        raise BadExport(error) from None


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


def from_export(document: dict[str, Any]) -> tuple[Contents, list[str]]:
    """What is sound, each round having been played through, and the place and cause of each fault.

    Raises `BadExport` if the file as a whole is at fault.
    """
    if (export := _checked(document, _Export)).version > _VERSION:
        raise BadExport("made by a newer wordgames-tui: upgrade to import it")
    records: dict[str, Record] = {}
    faults, lists, progress = [], {}, export.progress
    for number, fields in enumerate(export.rounds, 1):
        try:
            record = from_dict(fields, is_old=export.version < _FIRST_VERSION_WITH_COSTS)
            if records.setdefault(record.id, record) != record:
                raise BadExport(f"an earlier, different round also has the id {record.id!r}")
        except GameError as error:
            faults.append(f"round {number}: {error}")
    results = [result for item in progress.items() if (result := shared_result(*item))]
    for number, fields in enumerate(export.results, 1):
        try:
            results.append(_checked(fields, Result))
        except GameError as error:
            faults.append(f"result {number}: {error}")
    for key, stored in export.word_lists.items():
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
        "rival": record.rival and _rival_to_dict(record.rival, record),
        "skill": record.skill,
        "verdicts": record.verdicts and [verdict._asdict() for verdict in record.verdicts],
    }


def _rival_to_dict(rival: Rival, record: Record) -> dict[str, Any]:
    *side, notes, name = rival
    names = "secret", "opens", "guesses", "replies", "marked_in", "marked_out", "resigned", "name"
    fields = dict(zip(names, (*side, *notes, record.rival_resigned, name), strict=True))
    if record.absence:
        fields["absence"] = record.absence
    return fields


def from_dict(fields: Any, *, is_old: bool = False) -> Record:
    """A round, played through. Raises `GameError`."""
    if is_old and isinstance(fields, dict):
        fields = fields | {
            "verdicts": None
        }  # they have no cost in guesses, so are worked out again
    record = _record(_checked(_composed(fields), _Round))
    record = with_fields(record) if is_old else record
    record.check()
    if record.verdicts and len(record.verdicts) != len(record.guesses):
        raise BadExport("there isn't one verdict for each guess")
    if not all(1900 < day.year < 9000 for day in (record.started, record.day)):
        raise BadExport("its year can't be right")
    if record.ended and record.ended < record.started:
        raise BadExport("it ends before it starts")
    standard = record.setup.making_room(mode="normal", words="common") if record.puzzle else None
    if standard not in (None, SETUPS[False]):
        raise BadExport(f"this can't be the newspaper's puzzle {record.puzzle}")
    # The id is what makes a daily count once.
    if record.daily and record.id != (id := Series.of(record.setup).id(record.daily)):
        raise BadExport(f"this daily's 'id' must be {id!r}")
    return record


def _record(round: _Round) -> Record:
    rival, verdicts = round.rival, round.verdicts
    alike = "id", "secrets", "started", "source", "daily", "guesses", "replies", "ended", "notes"
    more = "help", "skill", "any_word", "puzzle", "markings"
    return Record(
        **{name: getattr(round, name) for name in alike + more},
        setup=Setup.from_dict(round.setup),
        rival=rival.value if rival else None,
        rival_resigned=bool(rival and rival.resigned),
        absence=rival.absence if rival else None,
        verdicts=None if verdicts is None else tuple(Verdict(*astuple(v)) for v in verdicts),
        place=Place(round.match.id, round.match.game) if round.match else None,
    )
