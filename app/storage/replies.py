"""Storage for friends' games and for the challenges sent to friends, in the progress table.

A friend's game arrives as a reply code, which holds their name, the puzzle and their guesses.
"""

from contextlib import suppress
from datetime import date
from hashlib import sha256
from operator import attrgetter
from typing import NamedTuple

from app.storage.friend_entries import FRIENDS_GAME_PREFIX, with_defaults
from app.storage.history import History
from app.storage.rows import read_verdicts, serialize_verdicts
from core import GameError, Record, Verdict
from core.history.reply_code import ReplyCode

_DIGEST_LENGTH = 12  # hexadecimal digits, enough to tell apart the games sent under one name


class StoredFriendsGame(NamedTuple):
    """A friend's game, with the name of its progress entry and any review of it."""

    key: str
    """The name of its entry in the progress table."""
    reply_code: ReplyCode
    """The decoded reply code, which has the friend's name, the puzzle and the guesses."""
    verdicts: tuple[Verdict, ...] | None
    """Its verdicts, or None until the game has been judged."""
    arrival_index: int
    """How many games of the same puzzle had already arrived from the same friend."""


def digest_of(reply_code: ReplyCode) -> str:
    """Return a short text that tells one friend's game from every other."""
    return sha256(reply_code.code.encode()).hexdigest()[:_DIGEST_LENGTH]


def read_friends_games(history: History, puzzle: str = "") -> list[StoredFriendsGame]:
    """Return friends' stored games of the puzzle with this id, or of all puzzles if it is "".

    If a friend sent several games of one puzzle, they are in order of arrival. Duplicates and
    unreadable entries are left out.
    """
    prefix = f"{FRIENDS_GAME_PREFIX}{puzzle}:" if puzzle else FRIENDS_GAME_PREFIX
    games = []
    for key, value in history.progress(prefix).items():
        # The value is unchecked JSON. If it has the wrong shape or an invalid code, it is skipped.
        with suppress(AttributeError, GameError, KeyError, OverflowError, TypeError, ValueError):
            reply_code = ReplyCode.from_code(value["code"])
            verdicts = read_verdicts(value["verdicts"], len(reply_code.guesses))
            arrival_index = int(with_defaults(value)["place"])
            games.append(StoredFriendsGame(key, reply_code, verdicts, arrival_index))
    games.sort(key=attrgetter("arrival_index", "key"))

    # One game can be stored under two keys, because keys imported from format 3 have no digest.
    distinct: dict[ReplyCode, StoredFriendsGame] = {}
    for stored in games:
        distinct.setdefault(stored.reply_code, stored)
    return list(distinct.values())


def add_friends_game(history: History, reply_code: ReplyCode) -> None:
    """Store the game in a friend's reply code, unless the same game is already stored."""
    earlier = [stored.reply_code for stored in read_friends_games(history, reply_code.puzzle)]
    if reply_code in earlier:
        return
    digest = digest_of(reply_code)
    key = f"{FRIENDS_GAME_PREFIX}{reply_code.puzzle}:{reply_code.casefolded_name}:{digest}"
    # One friend's games of a puzzle are numbered from 0, in order of arrival.
    arrival_index = sum(
        1 for other in earlier if other.casefolded_name == reply_code.casefolded_name
    )
    stored = StoredFriendsGame(key, reply_code, verdicts=None, arrival_index=arrival_index)
    _save_friends_game(history, stored)


def save_verdicts(history: History, stored: StoredFriendsGame, judged: Record) -> None:
    """Store the verdicts of `judged`, which is the reviewed record of this friend's game."""
    _save_friends_game(history, stored._replace(verdicts=judged.verdicts))


def _save_friends_game(history: History, stored: StoredFriendsGame) -> None:
    """Store a friend's game, replacing any entry with its key.

    It goes in the table named "progress", which holds assorted named values.
    """
    value = {
        "code": stored.reply_code.code,
        "verdicts": serialize_verdicts(stored.verdicts),
        "place": stored.arrival_index,
    }
    history.save_friend_entries({stored.key: value})


def read_challenge_origin(history: History, puzzle: str) -> str | None:
    """Return the id of the player's round from which a challenge was made and sent to a friend.

    `puzzle` is the challenge's id. The result is "" if the player chose the secret rather than
    playing it, and None if no such challenge was recorded.
    """
    round_id = history.value("progress", f"sent:{puzzle}")  # that table holds assorted values
    return round_id if isinstance(round_id, str) else None


def save_challenge_origin(history: History, puzzle: str, round_id: str) -> None:
    """Record which of the player's rounds a challenge to a friend was made from.

    `puzzle` is the challenge's id. `round_id` is "" if the player chose the secret rather than
    playing it. The entry goes in the progress table, which holds assorted named values.
    """
    history.save_value("progress", f"sent:{puzzle}", round_id)


def read_challenge_day(history: History, puzzle: str) -> date | None:
    """Return the day on which the player set a challenge, or None if that wasn't stored."""
    try:
        return date.fromisoformat(history.value("progress", f"sent:{puzzle}:day"))
    except (TypeError, ValueError):
        return None


def save_challenge_day(history: History, puzzle: str, day: date) -> None:
    history.save_value("progress", f"sent:{puzzle}:day", day.isoformat())
