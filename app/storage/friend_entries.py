"""Reading the entries of the progress table that hold friends and their games.

An entry's value is unchecked JSON, so it may have the wrong shape, or a code that is invalid.
"""

import json
from contextlib import suppress
from typing import Any

import msgspec

from app.storage.friend_scores import FriendScores
from core import GameError
from core.history.reply_code import ReplyCode

FRIENDS_GAME_PREFIX = "reply:"
SCORES_PREFIX = "scores:"
LINK_PREFIX = "friend:"
FRIEND_PREFIXES = (FRIENDS_GAME_PREFIX, SCORES_PREFIX, LINK_PREFIX)
"""The beginnings of the names of all the entries that go when a friend is removed."""


class Link(msgspec.Struct, frozen=True):
    """Whose a handle is. A handle without a link is a friend by itself."""

    friend: str
    """The friend's id, which is the handle that they first had."""
    name: str
    changes: int = 0
    """A count that goes up at each change, by which two machines agree on the later link."""


def link_in_entry(name: str, value: Any) -> Link | None:
    """Return the link in a progress entry, or None if it has no valid one."""
    if name.startswith(LINK_PREFIX):
        with suppress(msgspec.ValidationError, UnicodeError):
            return msgspec.convert(value, Link)
    return None


def reply_code_in_entry(name: str, value: Any) -> ReplyCode | None:
    """Return the friend's reply code in a progress entry, or None if it has no valid one."""
    if name.startswith(FRIENDS_GAME_PREFIX):
        with suppress(AttributeError, GameError, KeyError, OverflowError, TypeError):
            return ReplyCode.from_code(value["code"])
    return None


def count_friends_games(name: str, text: str) -> int:
    """Return the number of friends' games in a progress entry, whose value is given as JSON."""
    if name.startswith(SCORES_PREFIX):
        scores = FriendScores.from_text(text)
        return len(scores.scores) if scores else 0
    return 1 if name.startswith(FRIENDS_GAME_PREFIX) else 0


def with_defaults(value: dict[str, Any]) -> dict[str, Any]:
    """Return the value of a friend's game, with the order of arrival that format 3 didn't store."""
    return {"place": 0} | value


def without_verdicts(value: dict[str, Any]) -> dict[str, Any]:
    """Return the value of a friend's game as it was before the game was judged."""
    return value | {"verdicts": None}


def is_judged_copy(name: str, text: str, unjudged_text: str) -> bool:
    """Whether an entry has a friend's games, and differs from another only in their reviews.

    Both values are given as JSON text.
    """
    if name.startswith(SCORES_PREFIX):
        scores = FriendScores.from_text(text)
        earlier = FriendScores.from_text(unjudged_text)
        return bool(scores and earlier and scores.without_costs == earlier.without_costs)
    if not name.startswith(FRIENDS_GAME_PREFIX):
        return False
    try:
        value = with_defaults(json.loads(text))
        unjudged = with_defaults(json.loads(unjudged_text))
        return bool(value != unjudged and without_verdicts(value) == unjudged)
    except (TypeError, ValueError):
        return False
