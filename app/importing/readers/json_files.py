"""Reading JSON: our own exports, the exports of chats, and a browser's storage."""

import json
import re
import sys
from collections.abc import Iterator
from typing import Any

from app.importing.readers import browser_storage
from app.importing.readers.browser_storage import JsonObject
from app.importing.readers.findings import Exported, FoundItem, Skipped, safe_name
from app.importing.readers.shares import read_message
from app.storage import exchange
from core import GameError
from core.games.squares import HEADING

# These limit the memory and the stack that a file can take.
MOST_CONTAINERS = 3_000_000
MOST_VALUES = 10_000_000
DEEPEST_NESTING = 50

# A browser's tools copy a row of its storage as the key, a tab and the value.
_STORAGE_KEY = r"[\w/.:-]{1,80}"
_DOCUMENT_START = re.compile(
    rf"""
    ^ [ \t]*+
    (?: {_STORAGE_KEY} [\t =]++ )?
    '?
    (?= \{{ \s*+ ["'}}]     # an object
      | \[ \s*+ [\[{{"\]]   # a list of lists, objects or strings
      | "\{{                # an object inside a string
    )
    """,
    re.VERBOSE | re.MULTILINE,
)
_LINES_BEFORE_A_DOCUMENT = re.compile(
    rf"""
    (?:
        (?: (?: ```                             # Markdown's fence
              | //                              # a comment
              | {_STORAGE_KEY} \t [^\t\n{{\[]   # a stored value that isn't JSON
            ) .*+
          | [ \t]*+                             # a blank line
        )
        \n
    )*+
    """,
    re.VERBOSE,
)
_SIGN_OF_A_GAME = re.compile("wordle|gamesPlayed|boardState", re.IGNORECASE)

# The keys under which chat programs keep the parts of a message. The earlier key is preferred.
_TEXT_KEYS = ["text", "content", "contents", "message", "body", "full_text"]
_SENDER_KEYS = [
    "user_profile",
    "user",
    "author",
    "forwarded_from",
    "from",
    "sender_name",
    "senderName",
    "sender",
    "creator",
    "displayName",
    "username",
    "source",
    "player",
    "name",
    "who",
    "person",
    "member",
    "email",
]
_NAME_KEYS = ["real_name", "nickname", "global_name", "name", "username"]
_DAY_KEYS = ["timestamp", "date", "time", "created_at"]

_TOO_DEEP = f"it's nested more than {DEEPEST_NESTING} deep, which is the limit for JSON"
_SHARES_OUTSIDE = Skipped(
    "share texts that stand outside the JSON aren't read: import them by themselves"
)


def is_json(text: str) -> bool:
    """Whether a text begins with JSON, perhaps after blank lines, comments or a storage key."""
    preamble = _LINES_BEFORE_A_DOCUMENT.match(text)
    return bool(preamble and _DOCUMENT_START.match(text, preamble.end()))


def read_json(text: str) -> Iterator[FoundItem]:
    """Yield the games and totals in a text of one JSON document, or of several on separate lines.

    A document may be one of this program's own exports. Any other is searched for chat messages,
    and for what Wordle keeps in a browser's storage. Wordle results in the plain text around the
    documents are reported as skipped. Raise `GameError` if the JSON is damaged or too big.
    """
    _require_few_values(text)
    documents, text_outside = _split_into_documents(text)
    for number, document in enumerate(documents, start=1):
        place = f"item {number}" if len(documents) > 1 else ""
        if exchange.is_export(document):
            contents, faults = exchange.from_export(document)
            yield FoundItem(place, Exported(contents, faults))
        else:
            yield from _search_value(document, parent={}, place=place, depth=0)
    has_shares_outside = any(HEADING.search(piece) for piece in text_outside)
    if has_shares_outside:
        yield FoundItem("", _SHARES_OUTSIDE)


def _split_into_documents(text: str) -> tuple[list[Any], list[str]]:
    """Return the parsed JSON documents in a text, and the pieces of plain text around them."""
    documents = []
    text_outside = []
    position = 0
    while start := _DOCUMENT_START.search(text, position):
        text_outside.append(text[position : start.start()])
        document, position = _parse_document(text, start.end())
        documents.append(document)
    text_outside.append(text[position:])
    return documents, text_outside


def _require_few_values(text: str) -> None:
    """Raise `GameError` if parsing this JSON might use too much memory.

    The size is estimated without parsing, by counting brackets and commas.
    """
    container_count = text.count("[") + text.count("{")
    if container_count > MOST_CONTAINERS or text.count(",") > MOST_VALUES:
        raise GameError(
            f"it's too big: JSON may have {MOST_VALUES:,} values, "
            f"in {MOST_CONTAINERS:,} lists and objects"
        )


def _parse_document(text: str, start: int) -> tuple[Any, int]:
    """Return the JSON document that begins at `start`, and the position at which it ends.

    Raise `GameError` if it is damaged, or is beyond what Python can parse.
    """
    decoder = json.JSONDecoder(object_hook=_drop_irrelevant_message)
    try:
        return decoder.raw_decode(text, start)
    except json.JSONDecodeError as error:
        is_cut_short = error.pos >= len(text.rstrip()) or "Unterminated" in error.msg
        cause = "the file is cut short" if is_cut_short else f"not JSON ({error.msg})"
        raise GameError(f"line {error.lineno}, column {error.colno}: {cause}") from None
    except RecursionError:
        raise GameError(_TOO_DEEP) from None
    except ValueError:  # Python refuses to convert a very long integer
        max_digits = sys.get_int_max_str_digits()
        raise GameError(f"it's too big: a number in JSON may have {max_digits:,} digits") from None


def _drop_irrelevant_message(fields: JsonObject) -> JsonObject | None:
    """Return None for a chat message that doesn't mention a game, and any other object unchanged.

    This is the JSON decoder's `object_hook`. It keeps a long chat's other messages out of memory.
    """
    text = _message_text(fields)
    if text is None or _SIGN_OF_A_GAME.search(text):
        return fields
    return None


def _message_text(fields: JsonObject) -> str | None:
    """Return the text of a JSON object that is a chat message, or None if it isn't a message."""
    is_browser_storage = not browser_storage.KEYS.isdisjoint(fields)
    if is_browser_storage:
        return None
    text = _first_value(fields, _TEXT_KEYS)
    if isinstance(text, dict):  # nested, as in {"content": {"body": "Hello"}}
        text = _first_value(text, _TEXT_KEYS)
    if isinstance(text, str):
        return text
    # Telegram has a list of plain pieces, with objects for links and the like between them.
    if isinstance(text, list) and any(isinstance(piece, str) for piece in text):
        return "".join(piece if isinstance(piece, str) else " " for piece in text)
    return None


def _first_value(fields: JsonObject, keys: list[str]) -> Any:
    """Return the first value that isn't None under any of these keys, or None if there is none.

    Each key is also tried capitalised, such as `Text` for `text`.
    """
    for key in keys:
        value = fields.get(key, fields.get(key.title()))
        if value is not None:
            return value
    return None


def _search_value(value: object, parent: JsonObject, place: str, depth: int) -> Iterator[FoundItem]:
    """Search a JSON value recursively, and yield the games and totals in it.

    A string is parsed as JSON if it looks like JSON, and is otherwise searched for shared Wordle
    results. `parent` is the nearest enclosing object, `place` describes the location for the
    player, as in `item 3`, and `depth` is the level of nesting.
    """
    if depth > DEEPEST_NESTING:
        raise GameError(_TOO_DEEP)

    # A browser's storage holds its JSON as text.
    if isinstance(value, str) and is_json(value):
        stored_text = value
        try:
            value = json.loads(stored_text)
        except RecursionError:
            raise GameError(_TOO_DEEP) from None
        except ValueError:
            # It isn't valid JSON after all, so it stays a string and is searched as one below.
            if _names_a_storage_key(stored_text):
                yield FoundItem(place, Skipped("a stored value is cut short or damaged"))

    if isinstance(value, str):
        for found in read_message(_repair_mojibake(value)):
            yield FoundItem(place, found)
    elif isinstance(value, list):
        for number, item in enumerate(value, start=1):
            if item:  # an empty item has no games, and an irrelevant chat message is now None
                yield from _search_value(item, parent, f"item {number}", depth + 1)
    elif isinstance(value, dict):
        yield from _search_object(value, parent, place, depth)


def _names_a_storage_key(text: str) -> bool:
    """Whether a text has, in quotes, a key under which Wordle keeps its data in a browser."""
    return any(f'"{key}"' in text for key in browser_storage.KEYS)


def _search_object(
    fields: JsonObject, parent: JsonObject, place: str, depth: int
) -> Iterator[FoundItem]:
    """Yield the games and totals in a JSON object.

    A chat message yields the Wordle results shared in its text. Any other object is read as part of
    a browser's storage, and then its values are searched.

    `parent` is the enclosing object. `place` tells the player where this one is, as in `item 3`.
    """
    text = _message_text(fields)
    # Text that is itself JSON is stored data and not chat. It is searched with the values, below.
    if text is not None and not is_json(text):
        # The date may be a number. A missing one becomes "None", which isn't read as a date.
        day = str(_first_value(fields, _DAY_KEYS))
        for found in read_message(_repair_mojibake(text), day):
            yield FoundItem(place, found, _sender_of(fields))
        return

    for found in browser_storage.read_stored_object(fields, parent):
        yield FoundItem(place, found)
    yield from _search_values_of(fields, parent, place, depth)


def _search_values_of(
    fields: JsonObject, parent: JsonObject, place: str, depth: int
) -> Iterator[FoundItem]:
    """Yield the games and totals that are nested in the values of a JSON object.

    `parent` is the enclosing object. `place` tells the player where this one is, as in `item 3`.
    """
    # A stored game's date may be in its grandparent object, so pass the parent's date down too.
    inherited = {key: parent[key] for key in browser_storage.DATE_KEYS if key in parent}
    fields_with_date = inherited | fields
    for value in fields.values():
        if not value:
            continue
        for finding in _search_value(value, fields_with_date, place, depth + 1):
            is_plain_text = isinstance(value, str) and not is_json(value)
            if is_plain_text:  # so the result belongs to whomever this object names as its sender
                finding = finding._replace(sender=_sender_of(fields))
            yield finding


def _sender_of(message: JsonObject) -> str:
    """Return the name of whoever sent a message, or an empty string if it doesn't say."""
    if message.get("type") == "outgoing":
        return "Me"
    sender = _first_value(message, _SENDER_KEYS)
    if isinstance(sender, dict):
        sender = _first_value(sender, _NAME_KEYS)
    if not sender:
        return ""
    return safe_name(_repair_mojibake(str(sender)))


def _repair_mojibake(text: str) -> str:
    """Repair text whose UTF-8 bytes were decoded as Latin-1. Return any other text unchanged.

    Facebook's and Instagram's exports are written that way.
    """
    try:
        return text.encode("latin-1").decode("utf-8")
    except UnicodeError:
        return text
