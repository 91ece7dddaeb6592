"""Friends' games, and the challenges sent to them, as they are kept among the progress."""

from contextlib import suppress
from hashlib import sha256
from operator import attrgetter
from typing import Any, NamedTuple

from app.storage.history import History
from app.storage.rows import read_verdicts, serialize_verdicts
from core import GameError, Record, Verdict
from core.history.reply_code import ReplyCode

_DIGEST_LENGTH = 12  # hexadecimal digits, enough to tell apart the games sent under one name


class StoredFriendsGame(NamedTuple):
    """A friend's game, as it is stored."""

    key: str
    reply: ReplyCode
    verdicts: tuple[Verdict, ...] | None
    """Its verdicts, or None until the game has been judged."""
    place: int
    """How many games of its puzzle had come under the same name before it."""


def read_friends_games(history: History, puzzle: str = "") -> list[StoredFriendsGame]:
    """Return the games of one puzzle, or of all. Under any one name, the earliest is first.

    An entry that can't be read is left out.
    """
    prefix = f"reply:{puzzle}:" if puzzle else "reply:"
    found = []
    for key, value in history.progress(prefix).items():
        with suppress(AttributeError, GameError, KeyError, OverflowError, TypeError, ValueError):
            reply = ReplyCode.from_code(value["code"])
            verdicts = read_verdicts(value["verdicts"], len(reply.guesses))
            place = int(value.get("place", 0))
            found.append(StoredFriendsGame(key, reply, verdicts, place))
    found.sort(key=attrgetter("place", "key"))

    # An import may bring a game again under the key of format 3, which has no digest.
    distinct: dict[ReplyCode, StoredFriendsGame] = {}
    for stored in found:
        distinct.setdefault(stored.reply, stored)
    return list(distinct.values())


def reply_code_in_entry(name: str, value: Any) -> ReplyCode | None:
    """Return the friend's game that an entry of the progress holds, if it holds one."""
    if name.startswith("reply:"):
        with suppress(AttributeError, GameError, KeyError, TypeError):
            return ReplyCode.from_code(value["code"])
    return None


def add_friends_game(history: History, reply: ReplyCode) -> None:
    """Keep a game beside any others of its puzzle, unless it is there already."""
    earlier = [stored.reply for stored in read_friends_games(history, reply.puzzle)]
    if reply in earlier:
        return
    digest = sha256(reply.code.encode()).hexdigest()[:_DIGEST_LENGTH]
    key = f"reply:{reply.puzzle}:{reply.friend}:{digest}"
    from_same_friend = [other for other in earlier if other.friend == reply.friend]
    _save(history, StoredFriendsGame(key, reply, verdicts=None, place=len(from_same_friend)))


def save_verdicts(history: History, stored: StoredFriendsGame, judged: Record) -> None:
    _save(history, stored._replace(verdicts=judged.verdicts))


def _save(history: History, stored: StoredFriendsGame) -> None:
    value = {
        "code": stored.reply.code,
        "verdicts": serialize_verdicts(stored.verdicts),
        "place": stored.place,
    }
    history.save_value("progress", stored.key, value)


def read_challenge_origin(history: History, puzzle: str) -> str | None:
    """Return the id of the round that a sent challenge came from, or None if it wasn't sent.

    The id is empty if the player set the challenge without playing it.
    """
    id = history.value("progress", f"sent:{puzzle}")
    return id if isinstance(id, str) else None


def save_challenge_origin(history: History, puzzle: str, id: str) -> None:
    history.save_value("progress", f"sent:{puzzle}", id)
