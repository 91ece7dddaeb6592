"""What the newspaper's page keeps in a browser: the player's totals, and the latest games."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import Any

from app.importing.readers.dates import readings
from app.importing.readers.findings import ONLY_SCORE, Found, Skipped, WordGame
from core import GameError
from core.history.newspaper import TRIES, Result, Totals, number_of

KEYS = frozenset(["gamesPlayed", "boardState", "stats", "statistics", "states", "game_data"])
"""An object with any of these is a part of the storage, and not a chat's message."""
DATE_KEYS = "printDate", "print_date"


def read_stored(fields: dict[str, Any], parent: dict[str, Any]) -> Iterator[Found]:
    """What one object holds itself. Its `parent` may have a game's date and mode."""
    if "gamesPlayed" in fields:
        yield _totals(fields)
    if "boardState" in fields:
        yield from _game(fields, parent)
    elif isinstance(fields.get("guesses"), list) and fields["guesses"]:
        yield Skipped("these guesses aren't kept as the newspaper keeps them: put them in a table")


def _totals(stored: dict[str, Any]) -> Found:
    guesses = stored.get("guesses")
    if not isinstance(guesses, dict):
        return Skipped("these totals don't say how many games were won in each number of guesses")
    wins = [guesses.get(str(count), 0) for count in range(1, TRIES + 1)]
    streaks = stored.get("currentStreak", 0), stored.get("maxStreak", 0)
    last_won = stored.get("lastWonDayOffset") or None
    try:
        totals = Totals(stored["gamesPlayed"], wins, *streaks, last_won).checked()
    except GameError as error:
        return Skipped(str(error))
    if stored.get("gamesWon", sum(wins)) != sum(wins):
        return Skipped(f"gamesWon isn't {sum(wins):,}, which is what the wins add up to")
    return totals


def _game(game: dict[str, Any], parent: dict[str, Any]) -> list[Found]:
    """The page kept the answer only until 2022, so a later loss is just a result."""
    rows = game["boardState"]
    guesses = tuple(str(row).lower() for row in rows if row) if isinstance(rows, list) else ()
    status = str(game.get("status", game.get("gameStatus"))).strip().upper()
    if status not in ("WIN", "FAIL") or (status == "WIN" and not guesses):
        return [Skipped("that game isn't finished")]
    puzzle = _puzzle(game, parent)
    if puzzle is None or puzzle < 0:
        return [Skipped("that game has no date or number")]
    hard = game.get("hardMode", _inner(parent, "settings").get("hardMode")) is True
    if status == "WIN":
        return [WordGame(puzzle, guesses, guesses[-1], hard)]
    if game.get("solution") and len(guesses) == TRIES:
        return [WordGame(puzzle, guesses, str(game["solution"]).lower(), hard)]
    try:
        return [Result(puzzle, False, TRIES, hard), ONLY_SCORE]
    except GameError as error:
        return [Skipped(str(error))]


def _puzzle(game: dict[str, Any], parent: dict[str, Any]) -> int | None:
    """From the puzzle's number or its date, or else from when it was played."""
    number = game.get("dayOffset")
    if type(number) is int:
        return number
    for key in DATE_KEYS:
        if day := game.get(key, parent.get(key)):
            return readings(str(day)).get("ymd")
    milliseconds = game.get("lastPlayedTs") or _inner(game, "timestamps").get("lastPlayed")
    if isinstance(milliseconds, int | float):
        with suppress(OSError, OverflowError, ValueError):
            return number_of(date.fromtimestamp(milliseconds / 1000))
    return None


def _inner(fields: dict[str, Any], key: str) -> dict[str, Any]:
    """The object under this key, or an empty one."""
    value = fields.get(key)
    return value if isinstance(value, dict) else {}
