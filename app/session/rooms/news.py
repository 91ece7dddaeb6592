"""What happened to somebody in a room, kept in their history until they can be told."""

from enum import StrEnum

from app.session.player import Player
from app.text.rooms import game_lapsed, game_lost_on_time, last_reply_lost, left_behind
from core import Setup

_NEWS_KEY = "news of a room"


class News(StrEnum):
    """Why somebody is no longer in a room or its game, when they didn't choose to leave."""

    LOST_ON_TIME = "lost_on_time"
    LEFT_BEHIND = "left_behind"
    LEFT_BEHIND_WITH_ROUND = "left_behind_with_round"
    ROOM_ABANDONED = "room_abandoned"
    LAST_REPLY_LOST = "last_reply_lost"


def keep_news(player: Player, news: News, room_code: str, setup: Setup) -> None:
    """Store news for a player's next visit, in place of any earlier news."""
    stored = {"news": news, "room": room_code, "setup": setup.to_dict()}
    player.history.save_value("settings", _NEWS_KEY, stored)


def take_news(player: Player) -> str:
    """Return a sentence on what a player hasn't been told yet, if anything, and clear it."""
    stored = player.history.value("settings", _NEWS_KEY)
    if not stored:
        return ""
    player.history.save_value("settings", _NEWS_KEY, "")
    return _sentence(News(stored["news"]), stored["room"], Setup.from_dict(stored["setup"]))


def _sentence(news: News, room_code: str, setup: Setup) -> str:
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
