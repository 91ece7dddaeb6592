"""Friends' games, and the challenges sent to them, as they are kept among the progress."""

from contextlib import suppress
from typing import Any

from app.storage.history import History
from app.storage.rows import read_verdicts, spell_verdicts
from core import GameError, Record, Verdict
from core.history.reply_code import ReplyCode

Kept = tuple[ReplyCode, tuple[Verdict, ...] | None]
"""With the verdicts on its guesses, once it has them."""


def read_replies(history: History, puzzle: str = "") -> list[Kept]:
    """To one puzzle, or to all. What makes no sense is passed over."""
    kept = []
    for value in history.progress(f"reply:{puzzle}:" if puzzle else "reply:").values():
        with suppress(AttributeError, GameError, KeyError, TypeError):
            reply = ReplyCode.from_code(value["code"])
            kept.append((reply, read_verdicts(value["verdicts"], len(reply.guesses))))
    return kept


def stored_reply(name: str, value: Any) -> ReplyCode | None:
    """Return the friend's game that an entry of the progress holds, if it holds one."""
    if name.startswith("reply:"):
        with suppress(AttributeError, GameError, KeyError, TypeError):
            return ReplyCode.from_code(value["code"])
    return None


def save_reply(history: History, reply: ReplyCode, judged: Record | None = None) -> None:
    value = {"code": reply.code, "verdicts": judged and spell_verdicts(judged)}
    history.save_value("progress", f"reply:{reply.puzzle}:{reply.name.casefold()}", value)


def read_sent(history: History, puzzle: str) -> str | None:
    """The id of the round that this challenge came from, or an empty one if the player set it."""
    id = history.values("progress", name := f"sent:{puzzle}").get(name)
    return id if isinstance(id, str) else None


def save_sent(history: History, puzzle: str, id: str) -> None:
    history.save_value("progress", f"sent:{puzzle}", id)
