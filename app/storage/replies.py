"""Friends' games, and the challenges sent to them, as they are kept among the progress."""

from contextlib import suppress
from hashlib import sha256
from typing import Any, NamedTuple

from app.storage.history import History
from app.storage.rows import read_verdicts, spell_verdicts
from core import GameError, Record, Verdict
from core.history.reply_code import ReplyCode


class StoredReply(NamedTuple):
    """A friend's game, as it is stored."""

    key: str
    reply: ReplyCode
    verdicts: tuple[Verdict, ...] | None
    """None until the game has been judged."""
    place: int
    """How many games of its puzzle had come under the same name before it."""


def read_replies(history: History, puzzle: str = "") -> list[StoredReply]:
    """Return the games of one puzzle, or of all. Under any one name, the earliest is first.

    What makes no sense is passed over.
    """
    found = []
    for key, value in history.progress(f"reply:{puzzle}:" if puzzle else "reply:").items():
        with suppress(AttributeError, GameError, KeyError, OverflowError, TypeError, ValueError):
            reply = ReplyCode.from_code(value["code"])
            verdicts = read_verdicts(value["verdicts"], len(reply.guesses))
            found.append(StoredReply(key, reply, verdicts, int(value.get("place", 0))))
    found.sort(key=lambda kept: (kept.place, kept.key))

    # An import may bring a game again under the key of format 3, which has no digest.
    distinct: dict[ReplyCode, StoredReply] = {}
    for kept in found:
        distinct.setdefault(kept.reply, kept)
    return list(distinct.values())


def stored_reply(name: str, value: Any) -> ReplyCode | None:
    """Return the friend's game that an entry of the progress holds, if it holds one."""
    if name.startswith("reply:"):
        with suppress(AttributeError, GameError, KeyError, TypeError):
            return ReplyCode.from_code(value["code"])
    return None


def add_reply(history: History, reply: ReplyCode) -> None:
    """Keep a game beside any others of its puzzle, unless it is there already."""
    earlier = [kept.reply for kept in read_replies(history, reply.puzzle)]
    if reply in earlier:
        return
    digest = sha256(reply.code.encode()).hexdigest()[:12]
    key = f"reply:{reply.puzzle}:{reply.friend}:{digest}"
    place = sum(other.friend == reply.friend for other in earlier)
    history.save_value("progress", key, {"code": reply.code, "verdicts": None, "place": place})


def save_verdicts(history: History, kept: StoredReply, judged: Record) -> None:
    value = {"code": kept.reply.code, "verdicts": spell_verdicts(judged), "place": kept.place}
    history.save_value("progress", kept.key, value)


def read_sent(history: History, puzzle: str) -> str | None:
    """The id of the round that this challenge came from, or an empty one if the player set it."""
    id = history.values("progress", name := f"sent:{puzzle}").get(name)
    return id if isinstance(id, str) else None


def save_sent(history: History, puzzle: str, id: str) -> None:
    history.save_value("progress", f"sent:{puzzle}", id)
