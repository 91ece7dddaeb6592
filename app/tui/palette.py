"""What the command palette offers."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from app.tui.screens.page import Navigator
from core import Game, Setup
from core.games.bulls_and_cows import BULLS_AND_COWS
from core.games.listing import games_with
from core.history.daily import daily_boards


class PaletteEntry(NamedTuple):
    """An entry of the command palette."""

    title: str
    about: str
    run: Callable[[Navigator], Awaitable[None]]


def _play_command(game: Game) -> PaletteEntry:
    """Return the palette entry that plays or resumes a round of this game."""
    return PaletteEntry(game.title(), "Play or resume a round", lambda app: app.action_play(game))


def _daily_command(game: Game, boards: int = 1) -> PaletteEntry:
    """Return the palette entry that plays today's puzzle of this game, on this many boards."""
    title = f"{game.title()} daily"
    if boards > 1:
        title += f", {boards} boards"
    return PaletteEntry(title, "Play today's puzzle", lambda app: app.action_daily(game, boards))


def _bulls_and_cows_command(game: Game) -> PaletteEntry:
    """Return the palette entry that plays or resumes this game of codes as Bulls and Cows."""
    setup = Setup(game, **BULLS_AND_COWS)
    about = f"{game.title()} in four different digits"
    return PaletteEntry("Bulls and Cows", about, lambda app: app.action_play(game, setup))


def _game_commands() -> list[PaletteEntry]:
    """Return the palette entries for each game and its daily, then for their variants."""
    commands = []
    for game in Game:
        commands.append(_play_command(game))
        commands.append(_daily_command(game))
    for game in Game:
        commands += [_daily_command(game, boards) for boards in daily_boards(game) if boards > 1]
    commands += [_bulls_and_cows_command(game) for game in games_with("digits")]
    return commands


PALETTE = (
    *_game_commands(),
    PaletteEntry("Newspaper", "Log and review today's game", lambda app: app.action_newspaper()),
    PaletteEntry(
        "Review a game", "One played elsewhere, from its guesses", lambda app: app.action_review()
    ),
    PaletteEntry("Train", "Puzzles, and your own mistakes", lambda app: app.action_train()),
    PaletteEntry("Insights", "Your habits, the costliest first", lambda app: app.action_insights()),
    PaletteEntry(
        "Import a history",
        "From a spreadsheet, a chat or a browser",
        lambda app: app.action_import(),
    ),
    PaletteEntry("Assistant", "Hints for a game played elsewhere", lambda app: app.action_coach()),
    PaletteEntry(
        "Challenge the computer", "Watch it find your secret", lambda app: app.set_up_computer()
    ),
    PaletteEntry("Word finder", "By pattern, letters or anagram", lambda app: app.action_find()),
    PaletteEntry("Calendar", "Play a past daily", lambda app: app.action_calendar()),
    PaletteEntry(
        "Challenge",
        "Paste a friend's code or result, or make one",
        lambda app: app.action_challenge(),
    ),
    PaletteEntry("Your name", "The one that friends see", lambda app: app.action_rename()),
    PaletteEntry("Statistics", "Streaks, charts and past rounds", lambda app: app.action_stats()),
    PaletteEntry("Settings", "Theme, animations and warnings", lambda app: app.action_settings()),
    PaletteEntry("Help", "Rules and keys", lambda app: app.action_help()),
    PaletteEntry("Quit", "Your round is kept", lambda app: app.action_quit()),
)
