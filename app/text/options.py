"""Help text for set-up options, which names the games that have each option."""

from core import OPTIONS
from core.games.listing import games_with, titles


def option_help(option: str, meaning: str) -> str:
    """Return what an option means, after the names of the games that have it."""
    return f"{titles(games_with(option))}: {meaning}"


def word_lengths() -> str:
    """Return the range of word lengths in each word game, as "<least> to <most> in <game>, …"."""
    spans = []
    for game in games_with("length"):
        lengths = OPTIONS[game]["length"]
        spans.append(f"{min(lengths)} to {max(lengths)} in {game.title()}")
    return ", ".join(spans)
