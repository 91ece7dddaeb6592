"""Storage for who the player's friends are, and for their imported scores.

A handle is a name together with the way that it came, such as `code:ann`. Games are stored under
handles, which never change. A link says which friend a handle belongs to, and what the player calls
them, so renaming and merging touch no game.
"""

import json
from collections.abc import Mapping
from hashlib import sha256

import msgspec

from app.storage.friend_entries import LINK_PREFIX, SCORES_PREFIX, Link, link_in_entry
from app.storage.friend_scores import FriendScores
from app.storage.history import History
from app.storage.replies import digest_of
from core.history.reply_code import ReplyCode
from core.history.rivalry import caseless

OWN_HANDLE = "self"
"""The handle whose link has the name that the player goes by in the league."""

_GAMES_IN_DIGEST = 10  # enough to tell people apart, and the same in a longer export of a chat
_DIGEST_LENGTH = 8  # hexadecimal digits


def code_handle(name: str) -> str:
    """Return the handle of a name in reply codes and rooms, where a player has the same one."""
    return f"code:{caseless(name)}"


def chat_handle(scores: FriendScores, number: int) -> str:
    """Return a new handle for somebody in a chat or a table, who is the `number`th of their name.

    It has a digest of their earliest games. Without that, two machines might give one handle to
    different people, and an export from one would mix up their scores on the other.
    """
    earliest_games = sorted(scores.scores.items())[:_GAMES_IN_DIGEST]
    digest = sha256(json.dumps(earliest_games).encode()).hexdigest()[:_DIGEST_LENGTH]
    return f"chat:{number}:{caseless(scores.name)}:{digest}"


def reserved_chat_handle(name: str) -> str:
    """Return the handle for a friend's new name, before any chat or table has had that name."""
    return f"chat:1:{caseless(name)}"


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
        if link := link_in_entry(key, value):
            links[key.removeprefix(LINK_PREFIX)] = link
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


def grouped_by_name(
    scores_by_handle: Mapping[str, FriendScores],
) -> dict[str, dict[str, FriendScores]]:
    """Return the scores by their caseless name, and then by their handle."""
    groups: dict[str, dict[str, FriendScores]] = {}
    for handle, scores in scores_by_handle.items():
        namesakes = groups.setdefault(caseless(scores.name), {})
        namesakes[handle] = scores
    return groups


def likeliest_namesake(scores: FriendScores, namesakes: Mapping[str, FriendScores]) -> str | None:
    """Return the handle of the namesake who fits these scores best, or None if none fits."""
    same_score_counts = {
        handle: scores.count_same_scores(theirs)
        for handle, theirs in namesakes.items()
        if scores.could_be_same_person(theirs)
    }
    return max(same_score_counts, key=lambda handle: same_score_counts[handle], default=None)


def save_cost(history: History, handle: str, puzzle: int, cost: float | None) -> None:
    """Store what the choices in one imported game cost, unless the game has since been removed."""
    key = SCORES_PREFIX + handle
    scores = FriendScores.from_value(history.value("progress", key))
    if scores and puzzle in scores.words:
        history.save_value("progress", key, scores.with_cost(puzzle, cost).value)
