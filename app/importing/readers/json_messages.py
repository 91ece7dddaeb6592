"""The text, sender and date of a message, in the JSON that chat programs export."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime
from functools import lru_cache
from html import unescape
from typing import Any, NamedTuple

from app.importing.readers import browser_storage
from app.importing.readers.browser_storage import JsonObject
from app.importing.readers.findings import safe_name
from app.importing.readers.members import Members

_KEYS_OF_PEOPLE = frozenset(["user_profile", "author", "mentions"])
"""Under these keys, a message may name an id that other messages give without its name."""


def _in_both_cases(keys: str) -> tuple[str, ...]:
    """Return each of these space-separated keys as it is and capitalised, as in `text, Text`."""
    return tuple(spelling for key in keys.split() for spelling in (key, key.title()))


# The keys under which chat programs keep the parts of a message. The earlier key is preferred.
_TEXT_KEYS = _in_both_cases("text content contents message body full_text")
_SET_OF_TEXT_KEYS = frozenset(_TEXT_KEYS)
_SENDER_KEYS = _in_both_cases(
    "user_profile user author forwarded_from from sender_name senderName sender creator "
    "displayName username source player name who person member email"
)
_NAME_KEYS = _in_both_cases("real_name nickname global_name display_name name username")
_DAY_KEYS = _in_both_cases("timestamp date time created_at")
_TIME_KEYS = ("ts", "timestamp_ms", *_DAY_KEYS)
# An id may happen to have no figure. Its length then tells it from a name in capitals.
_SLACK_ID = re.compile(r"[UW](?:(?=.*\d)[A-Z\d]+|[A-Z]{8,10})")


class Sender(NamedTuple):
    """Whoever sent a message. The name or the id is empty if the message doesn't give it."""

    name: str
    member_id: str = ""


def text_of(fields: JsonObject) -> str | None:
    """Return the text of a JSON object that is a chat message, or None if it isn't a message."""
    if _SET_OF_TEXT_KEYS.isdisjoint(fields):  # this is quick, and true of most objects
        return None
    text = _first_value(fields, _TEXT_KEYS)
    is_browser_storage = not browser_storage.KEYS.isdisjoint(fields)
    if is_browser_storage:
        return None
    if isinstance(text, dict):  # nested, as in {"content": {"body": "Hello"}}
        text = _first_value(text, _TEXT_KEYS)
    if isinstance(text, str):
        is_from_slack = "ts" in fields  # it writes a quotation's > as &gt;
        return unescape(text) if is_from_slack else text
    # Telegram has a list of plain pieces, with objects for bold text and the like between them.
    if isinstance(text, list) and any(isinstance(piece, str) for piece in text):
        return "".join(map(_text_of_piece, text))
    return None


def _text_of_piece(piece: object) -> str:
    if isinstance(piece, str):
        return piece
    if not isinstance(piece, dict) or not isinstance(piece.get("text"), str):
        return " "
    text: str = piece["text"]
    if piece.get("type") == "blockquote":
        return "\n> " + text.replace("\n", "\n> ") + "\n"
    return text


def time_of_message(message: JsonObject) -> float | None:
    """Return a number that is greater for a chat's later messages, or None if it has no time."""
    time = _first_value(message, _TIME_KEYS)
    with suppress(OverflowError, TypeError, ValueError):
        return float(time)
    with suppress(OverflowError, TypeError, ValueError):
        moment = datetime.fromisoformat(time)
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    return None


def day_of_message(message: JsonObject) -> str:
    """Return the date of a message as it is written, or an empty string if it has none."""
    if "ts" in message:  # Slack counts the seconds since 1970
        try:
            return date.fromtimestamp(float(message["ts"])).isoformat()
        except (OSError, OverflowError, TypeError, ValueError):
            return ""
    return str(_first_value(message, _DAY_KEYS) or "")


def sender_of(message: JsonObject) -> Sender:
    if message.get("type") == "outgoing":
        return Sender("Me")
    slack_id = message.get("user")
    if isinstance(slack_id, str) and _is_slack_id(slack_id):
        return Sender(_name_of(message.get("user_profile")), slack_id)
    sender = _first_value(message, _SENDER_KEYS)
    if isinstance(sender, dict):
        return Sender(_name_of(sender), str(sender.get("id") or ""))
    if message.get("forwarded_from"):  # Telegram's id is that of whoever forwarded it
        return Sender(_name_of(sender))
    return Sender(_name_of(sender), str(message.get("from_id") or ""))


def note_members(message: JsonObject, members: Members) -> None:
    """Note the names and ids of a message's sender, and of the people whom it mentions."""
    if _KEYS_OF_PEOPLE.isdisjoint(message):
        return
    sender = sender_of(message)
    members.add_from_message(sender.member_id, sender.name)
    note_mentions(message, members)


def note_mentions(message: JsonObject, members: Members) -> None:
    """Note the names and ids of the people whom one of Discord's messages mentions."""
    mentions = message.get("mentions")
    if not isinstance(mentions, list):
        return
    for person in mentions:
        if isinstance(person, dict):
            members.add_from_message(str(person.get("id") or ""), _name_of(person))


def note_listed_member(fields: JsonObject, members: Members) -> None:
    """Note the name in an object, if it is an entry of Slack's `users.json`."""
    member_id = fields.get("id")
    if not isinstance(member_id, str) or not _is_slack_id(member_id):
        return
    name = fields.get("real_name") or _name_of(fields.get("profile")) or _name_of(fields)
    if name:
        members.add_from_list(member_id, str(name))


@lru_cache(maxsize=1024)
def _is_slack_id(text: str) -> bool:
    return bool(_SLACK_ID.fullmatch(text))


def _name_of(person: object) -> str:
    """Return a person's name, from a string or from an object that has several kinds of name."""
    if isinstance(person, dict):
        names = map(person.get, _NAME_KEYS)
        person = next(filter(None, names), None)
    return _tidy_name(str(person)) if person else ""


@lru_cache(maxsize=1024)
def _tidy_name(name: str) -> str:
    return safe_name(repair_mojibake(name))


def _first_value(fields: JsonObject, keys: tuple[str, ...]) -> Any:
    """Return the first value under any of these keys that isn't None, or else None."""
    for key in keys:
        if key in fields and fields[key] is not None:
            return fields[key]
    return None


def repair_mojibake(text: str) -> str:
    """Repair text whose UTF-8 bytes were decoded as Latin-1. Return any other text unchanged.

    Facebook's and Instagram's exports are written that way.
    """
    try:
        return text.encode("latin-1").decode("utf-8")
    except UnicodeError:
        return text
