"""What happened to somebody in a room, kept in their history until they can be told."""

from app.session.player import Player

_NAME = "news of a room"


def keep_news(player: Player, text: str) -> None:
    player.history.save_value("settings", _NAME, text)


def take_news(player: Player) -> str:
    """Returns what they haven't been told yet, if anything. It is returned only once."""
    text = player.history.values("settings", _NAME).get(_NAME, "")
    if text:
        keep_news(player, "")
    return str(text)
