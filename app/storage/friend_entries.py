"""Reading the entries of the progress table that hold friends' games.

An entry's value is unchecked JSON, so it may have the wrong shape, or a code that is invalid.
"""

import json
from contextlib import suppress
from typing import Any

from core import GameError
from core.history.reply_code import ReplyCode

FRIENDS_GAME_PREFIX = "reply:"


def reply_code_in_entry(name: str, value: Any) -> ReplyCode | None:
    """Return the friend's reply code in a progress entry, or None if it has no valid one."""
    if name.startswith(FRIENDS_GAME_PREFIX):
        with suppress(AttributeError, GameError, KeyError, OverflowError, TypeError):
            return ReplyCode.from_code(value["code"])
    return None


def with_defaults(value: dict[str, Any]) -> dict[str, Any]:
    """Return the value of a friend's game, with the order of arrival that format 3 didn't store."""
    return {"place": 0} | value


def without_verdicts(value: dict[str, Any]) -> dict[str, Any]:
    """Return the value of a friend's game as it was before the game was judged."""
    return value | {"verdicts": None}


def is_judged_copy(name: str, text: str, unjudged_text: str) -> bool:
    """Whether an entry is a friend's game that differs from another only in having verdicts.

    Both values are given as JSON text.
    """
    if not name.startswith(FRIENDS_GAME_PREFIX):
        return False
    try:
        value = with_defaults(json.loads(text))
        unjudged = with_defaults(json.loads(unjudged_text))
        return bool(value != unjudged and without_verdicts(value) == unjudged)
    except (TypeError, ValueError):
        return False
