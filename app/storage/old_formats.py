"""What formats 1 and 2 kept in ids, names and progress, as the fields that hold it now."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import Any

from core import GameError, Place, Record, Setup, Source
from core.history.newspaper import TRIES, Result, number_of

# How those formats named the ways in which a set-up differed from the standard game.
_FLAGS: dict[str, dict[str, Any]] = {
    "last reply": {"last_reply": True},
    "adversary": {"adversary": True},
    "no repeats": {"repeats": False},
    "anagrams win": {"anagram_wins": True},
    "Scrabble list": {"words": "scrabble"},
    "any word": {"words": "all"},
}
_VALUES = (
    r"language (?P<language>\S+)|(?P<boards>\d) boards|(?P<length>\d+) letters|(?P<mode>\w+) mode"
    r"|(?P<pegs>\d) pegs of (?P<colors>\d+) colours|(?P<difficulty>\w+) words"
    r"|(?P<tries>\d+) tr(?:y|ies)|list (?P<own_words>.*)"
)
SOURCES = {
    "standard": Source.RANDOM,
    "daily": Source.DAILY,
    "from a friend": Source.CHOSEN,
    "played elsewhere": Source.OUTSIDE,
    "practice": Source.PRACTICE,
}


def setup_named(game: str, traits: Iterable[str], lists: Iterable[str] = ()) -> Setup:
    """Of a game for one. `lists` has the keys of the player's own. Raises `GameError`."""
    options: dict[str, Any] = {"game": game}
    for trait in traits:
        if named := re.fullmatch(_VALUES, trait):
            values = {name: value for name, value in named.groupdict().items() if value}
            options |= {
                k: int(v) if v.isdigit() and k != "own_words" else v for k, v in values.items()
            }
        elif trait in _FLAGS:
            options |= _FLAGS[trait]
        else:
            raise GameError(f"a round with {trait!r} can't be made again from its name")
    if name := options.get("own_words"):
        keys = [key for key in lists if key.rpartition("@")[0] == name]
        options["own_words"] = keys[-1] if keys else f"{name}@"
    return Setup.from_dict(options)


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
