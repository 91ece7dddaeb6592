"""JSON: our own exports, chats' exports, and a browser's storage."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import Any

from app.storage import exchange
from app.storage.readers.chats import read_message
from app.storage.readers.dates import readings
from app.storage.readers.findings import Exported, Finding, Found, Passed, WordGame, name_of
from core import GameError
from core.history.newspaper import TRIES, Result, Totals

MOST_CONTAINERS, MOST_VALUES, DEEPEST = 3_000_000, 10_000_000, 50

# A browser's tools copy a row of its storage as the key, a tab and the value.
_START = re.compile(
    r"^[ \t]*+(?:[\w/.:-]{1,80}[\t =]++)?'?(?=\{\s*+[\"'}]|\[\s*+[\[{\"\]]|\"\{)", re.MULTILINE
)
_PREAMBLE = re.compile(r"(?:(?:(?:```|//|[\w/.:-]{1,80}\t[^\t\n{\[]).*+|[ \t]*+)\n)*+")
_TEXTS = "text", "content", "contents", "message", "body", "full_text"
_SENDERS = (
    *("user_profile", "user", "author", "forwarded_from", "from", "sender_name", "senderName"),
    *("sender", "creator", "displayName", "username", "source", "name"),
)
_NAMES = "real_name", "nickname", "global_name", "name", "username"
_DAYS = "timestamp", "date", "time", "created_at"
_PASSED = None  # stands for a message without a share, so that those take no memory


def is_json(text: str) -> bool:
    return bool((preamble := _PREAMBLE.match(text)) and _START.match(text, preamble.end()))


def read_json(text: str) -> Iterator[Finding]:
    """One document, or one to a line. Raises `GameError`."""
    if text.count("[") + text.count("{") > MOST_CONTAINERS or text.count(",") > MOST_VALUES:
        raise GameError(
            f"it's too big: JSON may have {MOST_VALUES:,} values, "
            f"in {MOST_CONTAINERS:,} lists and objects"
        )
    documents, at = [], 0
    while start := _START.search(text, at):
        document, at = _parsed(text, start.end())
        documents.append(document)
    if exchange.is_export(documents[0]) and len(documents) == 1:
        yield Finding("", Exported(*exchange.from_export(documents[0])))
    else:
        yield from _search(documents if documents[1:] else documents[0], "", 0)


def _parsed(text: str, start: int) -> tuple[Any, int]:
    try:
        return json.JSONDecoder(object_hook=_unless_chatter).raw_decode(text, start)
    except json.JSONDecodeError as error:
        cut_short = error.pos >= len(text.rstrip()) or "Unterminated" in error.msg
        cause = "the file is cut short" if cut_short else f"not JSON ({error.msg})"
        raise GameError(f"line {error.lineno}, column {error.colno}: {cause}") from None
    except (RecursionError, ValueError) as error:
        raise GameError(f"not JSON ({error})") from None


def _unless_chatter(fields: dict[str, Any]) -> dict[str, Any] | None:
    said = _said(fields)
    return fields if said is None or re.search("(?i)wordle|gamesPlayed", said) else _PASSED


def _said(fields: dict[str, Any]) -> str | None:
    """The text, if this is a message."""
    text = _first(fields, _TEXTS)
    text = _first(text, _TEXTS) if isinstance(text, dict) else text
    if isinstance(text, list) and any(isinstance(piece, str) for piece in text):  # Telegram's
        return "".join(piece if isinstance(piece, str) else " " for piece in text)
    return text if isinstance(text, str) else None


def _first(fields: dict[str, Any], names: tuple[str, ...]) -> Any:
    values = (fields.get(name, fields.get(name.title())) for name in names)
    return next((value for value in values if value is not None), None)


def _search(value: Any, place: str, depth: int) -> Iterator[Finding]:
    if depth > DEEPEST:
        raise GameError(f"it's nested more than {DEEPEST} deep")
    if isinstance(value, str) and is_json(value):  # storage holds its JSON as text
        with suppress(ValueError, RecursionError):
            value = json.loads(value)
    if isinstance(value, str):
        yield from (Finding(place, found) for found in read_message(_mended(value)))
    elif isinstance(value, list):
        for number, item in enumerate(value, 1):
            if item:
                yield from _search(item, f"item {number}", depth + 1)
    elif isinstance(value, dict):
        yield from _in_object(value, place, depth)


def _in_object(fields: dict[str, Any], place: str, depth: int) -> Iterator[Finding]:
    if "gamesPlayed" in fields and "guesses" in fields:
        yield Finding(place, _totals(fields))
    elif "printDate" in fields and isinstance(fields.get("data"), dict):
        yield Finding(place, _board(fields["data"], str(fields["printDate"])))
    elif "boardState" in fields and "solution" in fields:  # as the page kept it until 2022
        yield Finding(place, _board(fields, _local_day(fields.get("lastPlayedTs"))))
    elif (said := _said(fields)) is not None and not is_json(said):
        for found in read_message(_mended(said), str(_first(fields, _DAYS))):
            yield Finding(place, found, _sender(fields))
    else:
        for value in filter(None, fields.values()):
            yield from _search(value, place, depth + 1)


def _sender(message: dict[str, Any]) -> str:
    sender = "Me" if message.get("type") == "outgoing" else _first(message, _SENDERS) or ""
    return name_of(
        _mended(str(_first(sender, _NAMES) or "" if isinstance(sender, dict) else sender))
    )


def _mended(text: str) -> str:
    """Facebook and Instagram write each byte of UTF-8 as a character of its own."""
    with suppress(UnicodeError):
        return text.encode("latin-1").decode()
    return text


def _totals(stored: dict[str, Any]) -> Found:
    guesses = stored["guesses"] if isinstance(stored["guesses"], dict) else {}
    wins = [guesses.get(str(count), 0) for count in range(1, TRIES + 1)]
    streaks = stored.get("currentStreak", 0), stored.get("maxStreak", 0)
    last_won = stored.get("lastWonDayOffset") or None
    try:
        totals = Totals(stored["gamesPlayed"], wins, *streaks, last_won).checked()
    except GameError as error:
        return Passed(str(error))
    if stored.get("gamesWon", sum(wins)) != sum(wins):
        return Passed(f"gamesWon isn't {sum(wins):,}, which is what the wins add up to")
    return totals


def _local_day(milliseconds: Any) -> str:
    with suppress(OSError, OverflowError, TypeError, ValueError):
        return str(date.fromtimestamp(milliseconds / 1000))
    return ""


def _board(data: dict[str, Any], day: str) -> Found:
    """A game as the newspaper's page keeps it, which is without its answer."""
    rows, puzzle = data.get("boardState"), readings(day).get("ymd", -1)
    guesses = tuple(str(row) for row in rows if row) if isinstance(rows, list) else ()
    hard, status = data.get("hardMode") is True, _first(data, ("status", "gameStatus"))
    if puzzle >= 0 and guesses and status == "WIN":
        return WordGame(puzzle, guesses, guesses[-1], hard)
    with suppress(GameError):
        if status == "FAIL":
            return Result(puzzle, False, TRIES, hard)
    return Passed("that isn't a finished game with a date")
