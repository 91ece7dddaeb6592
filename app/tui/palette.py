"""What the command palette offers. Title: (what it does, the app's action)."""

from core import Game
from core.history.daily import DAILY_BOARDS

COMMANDS: dict[str, tuple[str, str]] = {}
for _game in Game:
    COMMANDS[_game.title()] = "Play or resume a round", f"play('{_game}')"
    COMMANDS[f"{_game.title()} daily"] = "Play today's puzzle", f"daily('{_game}')"
for _boards in DAILY_BOARDS[1:]:
    COMMANDS[f"Wordle daily, {_boards} boards"] = (
        "Play today's puzzle",
        f"daily('wordle', {_boards})",
    )
COMMANDS |= {
    "Review a game": ("One played elsewhere, from its guesses", "review"),
    "Train": ("Puzzles, and your own mistakes", "train"),
    "Insights": ("Your habits, the costliest first", "insights"),
    "Import a history": ("From a spreadsheet, a chat or a browser", "import"),
    "Assistant": ("Hints for a game played elsewhere", "coach"),
    "Challenge the computer": ("Watch it find your secret", "coach(None, 'computer')"),
    "Word finder": ("By pattern, letters or anagram", "find"),
    "Calendar": ("Play a past daily", "calendar"),
    "Challenge": ("Paste a friend's code or result, or make one", "challenge"),
    "Your name": ("The one that friends see", "rename"),
    "Statistics": ("Streaks, charts and past rounds", "stats"),
    "Settings": ("Theme, animations and warnings", "settings"),
    "Help": ("Rules and keys", "help"),
    "Quit": ("Your round is kept", "quit"),
}
