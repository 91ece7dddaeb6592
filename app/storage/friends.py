"""Storage for who the player's friends are, and for their imported scores.

A handle is a name together with the way that it came, such as `code:ann` or `chat:1:ann`. Games are
stored under handles, which never change. A link says which friend a handle belongs to, and what
the player calls them, so renaming and merging touch no game.
"""

from collections.abc import Mapping
from contextlib import suppress

import msgspec
from msgspec import Struct

from app.storage.friend_entries import LINK_PREFIX, SCORES_PREFIX
from app.storage.friend_scores import FriendScores
from app.storage.history import History
from app.storage.replies import digest_of
from core.history.reply_code import ReplyCode
from core.history.rivalry import caseless

OWN_HANDLE = "self"
"""The handle whose link has the name that the player goes by in the league."""


class Link(Struct, frozen=True):
    """Whose a handle is. A handle without a link is a friend by itself."""

    friend: str
    """The friend's id, which is the handle that they first had."""
    name: str
    changes: int = 0
    """A count that goes up at each change, by which two machines agree on the later link."""


def code_handle(name: str) -> str:
    """Return the handle of a name in reply codes and rooms, where a player has the same one."""
    return f"code:{caseless(name)}"


def chat_handle(name: str, number: int = 1) -> str:
    """Return the handle of a name in chats and tables. `number` tells apart people who share it."""
    return f"chat:{number}:{caseless(name)}"


def game_handle(reply_code: ReplyCode) -> str:
    """Return the handle of one game, which is linked if the player has said whose the game is."""
    return f"game:{digest_of(reply_code)}"


def handle_of_game(reply_code: ReplyCode, links: Mapping[str, Link]) -> str:
    """Return the handle that says whose a game is: its own if that is linked, or its name's."""
    own_handle = game_handle(reply_code)
    return own_handle if own_handle in links else code_handle(reply_code.name)


def friend_id(handle: str, links: Mapping[str, Link]) -> str:
    """Return the id of the friend to whom a handle belongs."""
    return links[handle].friend if handle in links else handle


def read_links(history: History) -> dict[str, Link]:
    """Return each readable link, by its handle."""
    links = {}
    for key, value in history.progress(LINK_PREFIX).items():
        with suppress(msgspec.ValidationError, UnicodeError):
            links[key.removeprefix(LINK_PREFIX)] = msgspec.convert(value, Link)
    return links


def link_entry(handle: str, link: Link) -> dict[str, object]:
    """Return a link as an entry of the progress table, by its name."""
    return {LINK_PREFIX + handle: msgspec.to_builtins(link)}


def save_links(history: History, links: dict[str, Link]) -> None:
    entries: dict[str, object] = {}
    for handle, link in links.items():
        entries |= link_entry(handle, link)
    history.save_friend_entries(entries)


def read_scores(history: History) -> dict[str, FriendScores]:
    """Return all the readable scores, by their handle."""
    scores_by_handle = {}
    for key, value in history.progress(SCORES_PREFIX).items():
        if scores := FriendScores.from_value(value):
            scores_by_handle[key.removeprefix(SCORES_PREFIX)] = scores
    return scores_by_handle


def save_cost(history: History, handle: str, puzzle: int, cost: float | None) -> None:
    """Store what the choices in one imported game cost, unless the game has since been removed."""
    key = SCORES_PREFIX + handle
    scores = FriendScores.from_value(history.value("progress", key))
    if scores and puzzle in scores.words:
        history.save_value("progress", key, scores.with_cost(puzzle, cost).value)
