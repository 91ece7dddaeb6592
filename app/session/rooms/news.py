"""What happened to somebody in a room, kept in their history until they can be told."""

from app.session.player import Player

_NEWS_KEY = "news of a room"


def keep_news(player: Player, text: str) -> None:
    """Store a sentence for a player's next visit, in place of any earlier one."""
    player.history.save_value("settings", _NEWS_KEY, text)


def take_news(player: Player) -> str:
    """Return what a player hasn't been told yet, if anything. It is returned only once."""
    text = player.history.value("settings", _NEWS_KEY) or ""
    if text:
        keep_news(player, "")
    return str(text)
