"""Conversion of data from formats 1 and 2, which encoded some fields in ids and display names.

The English strings here are the ones that those formats stored, so they must not change when the
program's wording does.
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
    """Return the one-player set-up that an old format's variant name describes.

    `traits` are the parts of the name, such as "hard mode" and "6 letters". `list_keys` are the
    keys of the player's own word lists, with the newest last, and are used to look up a list that a
    trait names. Raises `GameError` if a trait isn't recognized.
    """
    options: dict[str, Any] = {"game": game}
    for trait in traits:
        options.update(_options_of(trait))
    if list_name := options.get("own_words"):
        options["own_words"] = _newest_key(list_name, list_keys)
    return Setup.from_dict(options)


def _options_of(trait: str) -> dict[str, Any]:
    """Return the set-up options for one trait, such as {"length": 6} for "6 letters".

    Raises `GameError` if the trait isn't recognized.
    """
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
    """Return the key of the newest word list with this name.

    Keys have the form "name@digest", and `list_keys` has the newest last. If no list has the name,
    the result is "name@": a key that still shows the name, but matches no stored list.
    """
    newest = f"{list_name}@"
    for key in list_keys:
        name, _, _digest = key.rpartition("@")
        if name == list_name:
            newest = key
    return newest


def upgrade_record(record: Record) -> Record:
    """Return a round from format 1 or 2, with the fields that were encoded in its id filled in."""
    return replace(
        record,
        # This prefix marked a round whose secret could be any word, and not just a listed one.
        any_word=record.id.startswith("any-"),
        place=_place_in_id(record),
        puzzle=_puzzle_in_id(record),
    )


def _place_in_id(record: Record) -> Place | None:
    """Return the match id and game number in an old round's id, or None if it isn't in a match.

    Formats 1 and 2 gave each game of a match the id "<match id>-<game number>".
    """
    if not record.setup.is_match:
        return None
    game_count = record.setup.games
    match_id, _, suffix = record.id.rpartition("-")
    for number in range(1, game_count + 1):
        if suffix == str(number):
            return Place(match_id, number)
    # An id without a valid number is treated as the last game of a separate match.
    return Place(record.id, game_count)


def _puzzle_in_id(record: Record) -> int | None:
    """Return the New York Times puzzle number for an old round, or None if it isn't such a round.

    Formats 1 and 2 didn't store the number, but ended the round's id with the puzzle's date.
    """
    if record.source is not Source.OUTSIDE or not record.id.startswith(_NEWSPAPER_ID_PREFIX):
        return None
    date_text = record.id.removeprefix(_NEWSPAPER_ID_PREFIX)
    if len(date_text) != len("YYYY-MM-DD"):
        return None
    try:
        number = number_of(date.fromisoformat(date_text))
    except ValueError:
        return None
    return number if number >= 0 else None


def result_in_old_entry(name: str, value: Any) -> Result | None:
    """Return the Wordle result in a progress entry of format 2, or None if it has no valid one.

    That format stored a result under the name "shared:<puzzle number>". In the value, "guesses" is
    the number of guesses, or None for a loss, and "rows" has the coloured squares. Malformed rows
    are dropped, but the score is kept.
    """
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
            turns=int(value["guesses"]) if won else TRIES,  # a loss used every try
            hard=bool(value["hard"]),
            replies=replies,
        )
    except (AttributeError, KeyError, TypeError, ValueError):
        return None
