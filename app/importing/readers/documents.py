"""JSON: our own exports, chats' exports, and a browser's storage."""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from app.importing.readers import browsers
from app.importing.readers.chats import read_message
from app.importing.readers.findings import Exported, Finding, Skipped, name_of
from app.storage import exchange
from core import GameError
from core.games.squares import HEADING

MOST_CONTAINERS, MOST_VALUES, DEEPEST = 3_000_000, 10_000_000, 50

# A browser's tools copy a row of its storage as the key, a tab and the value.
_START = re.compile(
    r"^[ \t]*+(?:[\w/.:-]{1,80}[\t =]++)?'?(?=\{\s*+[\"'}]|\[\s*+[\[{\"\]]|\"\{)", re.MULTILINE
)
_PREAMBLE = re.compile(r"(?:(?:(?:```|//|[\w/.:-]{1,80}\t[^\t\n{\[]).*+|[ \t]*+)\n)*+")
_TEXTS = "text", "content", "contents", "message", "body", "full_text"
_SENDERS = (
    *("user_profile", "user", "author", "forwarded_from", "from", "sender_name", "senderName"),
    *("sender", "creator", "displayName", "username", "source", "player", "name"),
    *("who", "person", "member", "email"),
)
_NAMES = "real_name", "nickname", "global_name", "name", "username"
_DAYS = "timestamp", "date", "time", "created_at"
_TOO_DEEP = f"it's nested more than {DEEPEST} deep, which is the limit for JSON"
_STRAY_SHARES = Skipped(
    "share texts that stand outside the JSON aren't read: import them by themselves"
)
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
    documents, between, at = [], [], 0
    while start := _START.search(text, at):
        between.append(text[at : start.start()])
        document, at = _parsed(text, start.end())
        documents.append(document)
    for number, document in enumerate(documents, 1):
        place = f"item {number}" if len(documents) > 1 else ""
        if exchange.is_export(document):
            yield Finding(place, Exported(*exchange.from_export(document)))
        else:
            yield from _search(document, {}, place, 0)
    if any(map(HEADING.search, [*between, text[at:]])):
        yield Finding("", _STRAY_SHARES)


def _parsed(text: str, start: int) -> tuple[Any, int]:
    try:
        return json.JSONDecoder(object_hook=_unless_chatter).raw_decode(text, start)
    except json.JSONDecodeError as error:
        cut_short = error.pos >= len(text.rstrip()) or "Unterminated" in error.msg
        cause = "the file is cut short" if cut_short else f"not JSON ({error.msg})"
        raise GameError(f"line {error.lineno}, column {error.colno}: {cause}") from None
    except RecursionError:
        raise GameError(_TOO_DEEP) from None
    except ValueError:
        digits = sys.get_int_max_str_digits()
        raise GameError(f"it's too big: a number in JSON may have {digits:,} digits") from None


def _unless_chatter(fields: dict[str, Any]) -> dict[str, Any] | None:
    said = _said(fields)
    return (
        fields if said is None or re.search("(?i)wordle|gamesPlayed|boardState", said) else _PASSED
    )


def _said(fields: dict[str, Any]) -> str | None:
    """The text, if this is a message."""
    if not browsers.KEYS.isdisjoint(fields):
        return None
    text = _first(fields, _TEXTS)
    text = _first(text, _TEXTS) if isinstance(text, dict) else text
    if isinstance(text, list) and any(isinstance(piece, str) for piece in text):  # Telegram's
        return "".join(piece if isinstance(piece, str) else " " for piece in text)
    return text if isinstance(text, str) else None


def _first(fields: dict[str, Any], names: tuple[str, ...]) -> Any:
    values = (fields.get(name, fields.get(name.title())) for name in names)
    return next((value for value in values if value is not None), None)


def _search(value: Any, parent: dict[str, Any], place: str, depth: int) -> Iterator[Finding]:
    """Whatever is in this value, however deep. `parent` is the object that it lies in."""
    if depth > DEEPEST:
        raise GameError(_TOO_DEEP)
    if isinstance(value, str) and is_json(value):  # storage holds its JSON as text
        try:
            value = json.loads(value)
        except RecursionError:
            raise GameError(_TOO_DEEP) from None
        except ValueError:
            if any(f'"{key}"' in value for key in browsers.KEYS):
                yield Finding(place, Skipped("a stored value is cut short or damaged"))
    if isinstance(value, str):
        yield from (Finding(place, found) for found in read_message(_mended(value)))
    elif isinstance(value, list):
        for number, item in enumerate(value, 1):
            if item:
                yield from _search(item, parent, f"item {number}", depth + 1)
    elif isinstance(value, dict):
        yield from _in_object(value, parent, place, depth)


def _in_object(
    fields: dict[str, Any], parent: dict[str, Any], place: str, depth: int
) -> Iterator[Finding]:
    said = _said(fields)
    if said is not None and not is_json(said):
        for found in read_message(_mended(said), str(_first(fields, _DAYS))):
            yield Finding(place, found, _sender(fields))
        return
    for found in browsers.read_stored(fields, parent):
        yield Finding(place, found)
    # A game's date may be two objects up, and a share text may be under any key beside a name.
    surroundings = {key: parent[key] for key in browsers.DATE_KEYS if key in parent} | fields
    for value in filter(None, fields.values()):
        for finding in _search(value, surroundings, place, depth + 1):
            is_own_text = isinstance(value, str) and not is_json(value)
            yield finding._replace(sender=_sender(fields)) if is_own_text else finding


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
