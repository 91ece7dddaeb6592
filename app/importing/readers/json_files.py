"""Reading JSON: our own exports, the exports of chats, and a browser's storage."""

import json
import re
import sys
from collections.abc import Iterator
from datetime import date
from typing import Any

from app.importing.readers import browser_storage, json_messages
from app.importing.readers.browser_storage import JsonObject
from app.importing.readers.findings import Exported, FoundItem, Skipped
from app.importing.readers.json_messages import repair_mojibake
from app.importing.readers.members import Members
from app.importing.readers.questions import Answers
from app.importing.readers.recaps import Recap, has_recap, read_recaps
from app.importing.readers.shares import read_message
from app.storage import exchange
from core import GameError
from core.games.squares import HEADING

# These limit the memory and the stack that a file can take.
MOST_CONTAINERS = 3_000_000
MOST_VALUES = 10_000_000
DEEPEST_NESTING = 50
_LONGEST_KEPT_WHOLE = 30_000_000
"""In a text of more characters, conversation is dropped as it is parsed. That takes more time."""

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
_SIGN_OF_A_GAME = re.compile("wordle|gamesplayed|boardstate|yesterday")

_TOO_DEEP = f"it's nested more than {DEEPEST_NESTING} deep, which is the limit for JSON"
_SHARES_OUTSIDE = Skipped(
    "share texts that stand outside the JSON aren't read: import them by themselves"
)


def is_json(text: str) -> bool:
    """Whether a text begins with JSON, perhaps after blank lines, comments or a storage key."""
    if "{" not in text and "[" not in text:  # this is quick, and true of most messages
        return False
    preamble = _LINES_BEFORE_A_DOCUMENT.match(text)
    return bool(preamble and _DOCUMENT_START.match(text, preamble.end()))


def read_json(text: str, today: date, answers: Answers, members: Members) -> Iterator[FoundItem]:
    """Yield the games and totals in a text of one JSON document, or of several on separate lines.

    A document may be one of this program's own exports. Any other is searched for chat messages,
    and for what Wordle keeps in a browser's storage. Wordle results in the plain text around the
    documents are reported as skipped. Raise `GameError` if the JSON is damaged or too big.
    The names that the messages give to ids are noted in `members`.
    """
    _require_few_values(text)
    search = _Search(members)
    is_long = len(text) > _LONGEST_KEPT_WHOLE
    decoder = json.JSONDecoder(object_hook=search.drop_irrelevant_message if is_long else None)
    documents, text_outside = _split_into_documents(text, decoder)
    for number, document in enumerate(documents, start=1):
        place = f"item {number}" if len(documents) > 1 else ""
        if exchange.is_export(document):
            contents, faults = exchange.from_export(document)
            yield FoundItem(place, Exported(contents, faults))
        else:
            yield from search.in_value(document, parent={}, place=place, depth=0)
    yield from read_recaps(search.recaps, today, answers)
    has_shares_outside = any(HEADING.search(piece) for piece in text_outside)
    if has_shares_outside:
        yield FoundItem("", _SHARES_OUTSIDE)


def _split_into_documents(text: str, decoder: json.JSONDecoder) -> tuple[list[Any], list[str]]:
    """Return the parsed JSON documents in a text, and the pieces of plain text around them."""
    documents = []
    text_outside = []
    position = 0
    while start := _DOCUMENT_START.search(text, position):
        text_outside.append(text[position : start.start()])
        document, position = _parse_document(text, start.end(), decoder)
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


def _parse_document(text: str, start: int, decoder: json.JSONDecoder) -> tuple[Any, int]:
    """Return the JSON document that begins at `start`, and the position at which it ends.

    Raise `GameError` if it is damaged, or is beyond what Python can parse.
    """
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


class _Search:
    """A search of one file's JSON for games and totals."""

    def __init__(self, members: Members) -> None:
        self._members = members
        self.recaps: list[Recap] = []
        """Discord's daily recaps, which are read last, since their dates are judged together."""

    def drop_irrelevant_message(self, fields: JsonObject) -> JsonObject | None:
        """Return None for a chat message that doesn't mention a game, and any other object as is.

        This keeps a long chat's other messages out of memory. Their senders are noted first.
        """
        text = json_messages.text_of(fields)
        if text is None:
            return fields
        json_messages.note_members(fields, self._members)
        return fields if _SIGN_OF_A_GAME.search(text.lower()) else None

    def in_value(
        self, value: object, parent: JsonObject, place: str, depth: int
    ) -> Iterator[FoundItem]:
        """Search a JSON value recursively, and yield the games and totals in it.

        A string is parsed if it looks like JSON, and is otherwise searched for share texts.
        `parent` is the nearest enclosing object, `place` describes the location for the player,
        as in `item 3`, and `depth` is the level of nesting.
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
                # It isn't valid JSON after all, so it is searched as a string below.
                if _names_a_storage_key(stored_text):
                    yield FoundItem(place, Skipped("a stored value is cut short or damaged"))

        if isinstance(value, str):
            for found in read_message(repair_mojibake(value)):
                yield FoundItem(place, found)
        elif isinstance(value, list):
            for number, item in enumerate(value, start=1):
                if item:  # an empty item has no games, and an irrelevant chat message is now None
                    yield from self.in_value(item, parent, f"item {number}", depth + 1)
        elif isinstance(value, dict):
            yield from self._in_object(value, parent, place, depth)

    def _in_object(
        self, fields: JsonObject, parent: JsonObject, place: str, depth: int
    ) -> Iterator[FoundItem]:
        """Yield the games and totals in a JSON object.

        A chat message yields the Wordle results shared in its text. Any other object is read as
        part of a browser's storage, and then its values are searched.

        `parent` is the enclosing object, and `place` is where this one is, as in `item 3`.
        """
        text = json_messages.text_of(fields)
        # Text that is itself JSON is stored data and not chat. It is searched below.
        if text is not None and not is_json(text):
            if _SIGN_OF_A_GAME.search(text.lower()):
                yield from self._in_message(fields, repair_mojibake(text), place)
            else:
                json_messages.note_members(fields, self._members)
            return

        json_messages.note_listed_member(fields, self._members)
        for found in browser_storage.read_stored_object(fields, parent):
            yield FoundItem(place, found)
        yield from self._in_values_of(fields, parent, place, depth)

    def _in_values_of(
        self, fields: JsonObject, parent: JsonObject, place: str, depth: int
    ) -> Iterator[FoundItem]:
        """Yield the games and totals that are nested in the values of a JSON object.

        `parent` is the enclosing object, and `place` is where this one is, as in `item 3`.
        """
        # A stored game's date may be in its grandparent object, so that is passed down too.
        inherited = {key: parent[key] for key in browser_storage.DATE_KEYS if key in parent}
        fields_with_date = inherited | fields
        for value in fields.values():
            if not value:
                continue
            for finding in self.in_value(value, fields_with_date, place, depth + 1):
                is_plain_text = isinstance(value, str) and not is_json(value)
                if is_plain_text:  # so the result belongs to this object's sender
                    sender = json_messages.sender_of(fields)
                    self._members.add_from_message(sender.member_id, sender.name)
                    finding = finding._replace(sender=sender.name, sender_id=sender.member_id)
                yield finding

    def _in_message(self, message: JsonObject, text: str, place: str) -> Iterator[FoundItem]:
        """Yield the games that are shared in a chat message, and keep it if it is a recap."""
        day = json_messages.day_of_message(message)
        if has_recap(text):
            self.recaps.append(Recap(place, day, text))
        sender = json_messages.sender_of(message)
        self._members.add_from_message(sender.member_id, sender.name)
        json_messages.note_mentions(message, self._members)
        sent_at = json_messages.time_of_message(message)
        for found in read_message(text, day):
            yield FoundItem(place, found, sender.name, sender.member_id, sent_at=sent_at)


def _names_a_storage_key(text: str) -> bool:
    """Whether a text has, in quotes, a key under which Wordle keeps its data in a browser."""
    return any(f'"{key}"' in text for key in browser_storage.KEYS)
