"""The one schema in which a round is stored.

An export holds a `StoredRound` as a JSON object. The database and the rooms' files hold it as a
row, which the module `rows` serializes and parses.
"""

from datetime import datetime
from functools import lru_cache
from typing import Annotated, Any, Self

import msgspec
from msgspec import Meta, Struct

from core import Absence, Notes, Place, Record, Rival, Setup, Source, Verdict

FURTHEST_DAILY = 500_000
"""The highest number that a daily can have. Much further, its date would be off the calendar."""

_TimeWithOffset = Annotated[datetime, Meta(tz=True)]
_NO_NOTES = Notes()


class StoredRival(Struct, kw_only=True):
    """The opponent's side of a duel, or of a game in a match."""

    secret: str
    opens: bool
    guesses: tuple[str, ...]
    replies: tuple[str, ...]
    marked_in: str = ""
    marked_out: str = ""
    resigned: bool = False
    name: str = ""
    absence: Absence | None = None

    @classmethod
    def from_record(cls, record: Record) -> Self | None:
        """Return the opponent's side of a record, or None if it has no opponent."""
        rival = record.rival
        if rival is None:
            return None
        return cls(
            secret=rival.secret,
            opens=rival.opens,
            guesses=rival.guesses,
            replies=rival.replies,
            marked_in=rival.notes.inside,
            marked_out=rival.notes.outside,
            resigned=record.rival_resigned,
            name=rival.name,
            absence=record.absence,
        )

    def to_rival(self) -> Rival:
        """Return this side as a `Rival`, which doesn't include `resigned` or `absence`."""
        return Rival(
            secret=self.secret,
            opens=self.opens,
            guesses=self.guesses,
            replies=self.replies,
            notes=Notes(self.marked_in, self.marked_out),
            name=self.name,
        )


class StoredMatch(Struct):
    """The match that a round belongs to, and the round's number in it."""

    id: str
    game: int


class StoredRound(Struct, kw_only=True):
    """A round in serializable form. Its fields have the names and order of a JSON export's."""

    id: str
    setup: dict[str, Any]
    source: Source
    daily: int | None = None
    puzzle: int | None = None
    match: StoredMatch | None = None
    any_word: bool = False
    secrets: tuple[str, ...]
    guesses: tuple[str, ...]
    replies: tuple[str, ...]
    started: _TimeWithOffset
    ended: _TimeWithOffset | None = None
    marked_in: str = ""
    marked_out: str = ""
    markings: int = 0
    help: tuple[str, ...] = ()
    rival: StoredRival | None = None
    skill: int | None = None
    verdicts: tuple[Verdict, ...] | None = None

    @classmethod
    def from_record(cls, record: Record) -> Self:
        """Return a record in serializable form."""
        place = record.place
        return cls(
            id=record.id,
            setup=record.setup.to_dict(),
            source=record.source,
            daily=record.daily,
            puzzle=record.puzzle,
            match=StoredMatch(place.match, place.number) if place else None,
            any_word=record.any_word,
            secrets=record.secrets,
            guesses=record.guesses,
            replies=record.replies,
            started=record.started,
            ended=record.ended,
            marked_in=record.notes.inside,
            marked_out=record.notes.outside,
            markings=record.markings,
            help=record.help,
            rival=StoredRival.from_record(record),
            skill=record.skill,
            verdicts=record.verdicts,
        )

    def to_record(self) -> Record:
        """Return the round as a record. Raises `BadSetup` if its set-up is impossible."""
        rival = self.rival
        setup_json = msgspec.json.encode(self.setup)  # unlike a dict, this can be a cache's key
        # Most rounds have no notes, and they share one empty value to save memory.
        has_notes = bool(self.marked_in or self.marked_out)
        return Record(
            id=self.id,
            setup=_read_setup(setup_json),
            source=self.source,
            daily=self.daily,
            puzzle=self.puzzle,
            place=Place(self.match.id, self.match.game) if self.match else None,
            any_word=self.any_word,
            secrets=self.secrets,
            guesses=self.guesses,
            replies=self.replies,
            started=self.started,
            ended=self.ended,
            notes=Notes(self.marked_in, self.marked_out) if has_notes else _NO_NOTES,
            markings=self.markings,
            help=self.help,
            rival=rival.to_rival() if rival else None,
            rival_resigned=rival.resigned if rival else False,
            absence=rival.absence if rival else None,
            skill=self.skill,
            verdicts=self.verdicts,
        )

    def to_dict(self) -> dict[str, Any]:
        """Return the fields by name, as values that `json` can write."""
        fields: dict[str, Any] = msgspec.to_builtins(self)
        # msgspec would write UTC as "Z", and every stored format has "+00:00".
        fields["started"] = self.started.isoformat()
        fields["ended"] = self.ended.isoformat() if self.ended else None
        return fields


@lru_cache(maxsize=1024)
def _read_setup(options: bytes) -> Setup:
    """Make a set-up from JSON. A long history has few set-ups, and checking one is slow."""
    return Setup.from_dict(msgspec.json.decode(options))
