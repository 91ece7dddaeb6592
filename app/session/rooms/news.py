"""Notices for people who were removed from a room or its game, stored until their next visit."""

from enum import StrEnum

from app.session.player import Player
from app.text.rooms import game_lapsed, game_lost_on_time, last_reply_lost, left_behind
from core import Setup

_NEWS_KEY = "room-news"


class News(StrEnum):
    """Why somebody is no longer in a room or its game, when they didn't choose to leave."""

    LOST_ON_TIME = "lost_on_time"
    """They took too long over a move, and so forfeited a duel or a match."""
    LEFT_BEHIND = "left_behind"
    """They took too long, and the others went on without them."""
    LEFT_BEHIND_WITH_ROUND = "left_behind_with_round"
    """The others went on without them, but their round goes into their history."""
    ROOM_ABANDONED = "room_abandoned"
    """The room closed during a game, because nobody had been connected for a long time."""
    LAST_REPLY_LOST = "last_reply_lost"
    """The server stopped before they had taken their equalizing turn in a duel."""


def keep_news(player: Player, news: News, room_code: str, setup: Setup) -> None:
    """Store a notice about a room in a player's history, replacing any earlier notice."""
    stored = {"news": news, "room": room_code, "setup": setup.to_dict()}
    player.history.save_value("settings", _NEWS_KEY, stored)


def take_news(player: Player) -> str:
    """Return the text of a player's stored notice and delete it, or return "" if there is none."""
    stored = player.history.value("settings", _NEWS_KEY)
    if not stored:
        return ""
    player.history.save_value("settings", _NEWS_KEY, "")
    return _describe_news(News(stored["news"]), stored["room"], Setup.from_dict(stored["setup"]))


def _describe_news(news: News, room_code: str, setup: Setup) -> str:
    """Return the sentence that tells a player what happened to them in a room."""
    match news:
        case News.LOST_ON_TIME:
            return game_lost_on_time(room_code, setup)
        case News.LEFT_BEHIND:
            return left_behind(room_code, round_kept=False)
        case News.LEFT_BEHIND_WITH_ROUND:
            return left_behind(room_code, round_kept=True)
        case News.ROOM_ABANDONED:
            return game_lapsed(room_code, setup)
        case News.LAST_REPLY_LOST:
            return last_reply_lost(room_code)
