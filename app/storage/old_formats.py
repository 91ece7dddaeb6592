"""What formats 1 and 2 kept in ids and among the progress, as the fields that hold it now."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import Any

from core import Place, Record, Source
from core.history.newspaper import TRIES, Result, number_of


def with_fields(record: Record) -> Record:
    place, puzzle, games = None, None, record.setup.games
    if record.setup.is_match:
        match, _, number = record.id.rpartition("-")
        numbered = number in map(str, range(1, games + 1))
        place = Place(match, int(number)) if numbered else Place(record.id, games)
    if record.source is Source.OUTSIDE and re.fullmatch(r"outside-wordle-.{10}", record.id):
        with suppress(ValueError):
            days = number_of(date.fromisoformat(record.id[-10:]))
            puzzle = days if days >= 0 else None
    return replace(record, any_word=record.id.startswith("any-"), place=place, puzzle=puzzle)


def shared_result(name: str, value: Any) -> Result | None:
    """If this piece of progress is a result from a share text."""
    with suppress(AttributeError, KeyError, TypeError, ValueError):
        if name.startswith("shared:"):
            guesses, rows = value["guesses"], tuple(value.get("rows") or ())
            rows = rows if all(len(row) == 5 for row in rows) else ()
            number, won = int(name.removeprefix("shared:")), guesses is not None
            return Result(number, won, int(guesses) if won else TRIES, bool(value["hard"]), rows)
    return None
