"""What formats 1 and 2 kept in ids, names and progress, as the fields that hold it now.

The wording here is that of those formats, so it stays as it is when the program's wording changes.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from typing import Any

from core import GameError, Place, Record, Setup, Source
from core.history.newspaper import TRIES, Result, number_of

SOURCES_BY_NAME = {
    "standard": Source.RANDOM,
    "daily": Source.DAILY,
    "from a friend": Source.CHOSEN,
    "played elsewhere": Source.OUTSIDE,
    "practice": Source.PRACTICE,
}

# A variant's name listed its traits: the ways in which it differed from the standard game.
_FIXED_TRAITS: dict[str, dict[str, Any]] = {
    "last reply": {"last_reply": True},
    "adversary": {"adversary": True},
    "no repeats": {"repeats": False},
    "anagrams win": {"anagram_wins": True},
    "Scrabble list": {"words": "scrabble"},
    "any word": {"words": "all"},
}
_TRAITS_WITH_VALUES = (
    r"language (?P<language>\S+)",
    r"(?P<boards>\d) boards",
    r"(?P<length>\d+) letters",
    r"(?P<mode>\w+) mode",
    r"(?P<pegs>\d) pegs of (?P<colors>\d+) colours",
    r"(?P<difficulty>\w+) words",
    r"(?P<tries>\d+) tr(?:y|ies)",
    r"list (?P<own_words>.*)",
)
_NUMERIC_OPTIONS = {"boards", "length", "pegs", "colors", "tries"}

_NEWSPAPER_ID_PREFIX = "outside-wordle-"
_NEWSPAPER_WORD_LENGTH = 5


def setup_from_traits(game: str, traits: Iterable[str], list_keys: Iterable[str] = ()) -> Setup:
    """Return the one-player set-up that an old variant's name describes, or raise `GameError`.

    `list_keys` has the keys of the player's own word lists, the newest last.
    """
    options: dict[str, Any] = {"game": game}
    for trait in traits:
        options.update(_options_of(trait))
    if list_name := options.get("own_words"):
        options["own_words"] = _newest_key(list_name, list_keys)
    return Setup.from_dict(options)


def _options_of(trait: str) -> dict[str, Any]:
    """Return the options that a trait stands for, or raise `GameError`."""
    if trait in _FIXED_TRAITS:
        return _FIXED_TRAITS[trait]
    for pattern in _TRAITS_WITH_VALUES:
        if match := re.fullmatch(pattern, trait):
            return {
                option: int(value) if option in _NUMERIC_OPTIONS else value
                for option, value in match.groupdict().items()
            }
    raise GameError(f"a round with {trait!r} can't be made again from its name")


def _newest_key(list_name: str, list_keys: Iterable[str]) -> str:
    """Return the key, `name@digest`, of the newest list with this name. The digest may be lost."""
    newest = f"{list_name}@"
    for key in list_keys:
        name, _, _digest = key.rpartition("@")
        if name == list_name:
            newest = key
    return newest


def upgrade_record(record: Record) -> Record:
    """Return an old round with the fields that its format kept in its id."""
    return replace(
        record,
        any_word=record.id.startswith("any-"),
        place=_place_in_id(record),
        puzzle=_puzzle_in_id(record),
    )


def _place_in_id(record: Record) -> Place | None:
    """Return a game's place in its match. Its id was the match's, a hyphen and its number."""
    if not record.setup.is_match:
        return None
    games = record.setup.games
    match_id, _, suffix = record.id.rpartition("-")
    for number in range(1, games + 1):
        if suffix == str(number):
            return Place(match_id, number)
    # A game without a number is taken for the last of a match of its own.
    return Place(record.id, games)


def _puzzle_in_id(record: Record) -> int | None:
    """Return the newspaper's number for a round played there, whose id ended with its date."""
    if record.source is not Source.OUTSIDE or not record.id.startswith(_NEWSPAPER_ID_PREFIX):
        return None
    spelled_date = record.id.removeprefix(_NEWSPAPER_ID_PREFIX)
    if len(spelled_date) != len("YYYY-MM-DD"):
        return None
    try:
        number = number_of(date.fromisoformat(spelled_date))
    except ValueError:
        return None
    return number if number >= 0 else None


def result_in_old_entry(name: str, value: Any) -> Result | None:
    """Return the result that an entry of format 2's progress holds, if it holds a sound one."""
    try:
        if not name.startswith("shared:"):
            return None
        won = value["guesses"] is not None
        replies = tuple(value.get("rows") or ())
        if any(len(reply) != _NEWSPAPER_WORD_LENGTH for reply in replies):
            replies = ()
        return Result(
            puzzle=int(name.removeprefix("shared:")),
            won=won,
            turns=int(value["guesses"]) if won else TRIES,
            hard=bool(value["hard"]),
            replies=replies,
        )
    except (AttributeError, KeyError, TypeError, ValueError):
        return None
