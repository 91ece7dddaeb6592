"""Reading the JSON that the New York Times's Wordle page keeps in a browser's local storage.

It holds the player's overall statistics, called totals here, and their latest games.
"""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import Any

from app.importing.readers.dates import puzzles_by_order
from app.importing.readers.findings import ONLY_SCORE, Found, Skipped, WordGame
from core import GameError
from core.history.newspaper import TRIES, Result, Totals, number_of

JsonObject = dict[str, Any]

KEYS = frozenset(["gamesPlayed", "boardState", "stats", "statistics", "states", "game_data"])
"""An object with any of these keys is a part of the storage, and not a chat's message."""
DATE_KEYS = "printDate", "print_date"


def read_stored_object(stored: JsonObject, parent: JsonObject) -> Iterator[Found]:
    """Yield the totals and the game in one JSON object from a browser's storage, if it has them.

    A game in another program's format yields a `Skipped`. Nested objects aren't searched. `parent`
    is the enclosing object, which may have the game's date and its hard-mode setting.
    """
    if "gamesPlayed" in stored:
        yield _read_totals(stored)
    guesses = stored.get("guesses")
    has_list_of_guesses = isinstance(guesses, list) and bool(guesses)
    if "boardState" in stored:  # this is where the newspaper keeps a game's words
        yield from _read_game(stored, parent)
    elif has_list_of_guesses:  # so some other program stored this game
        yield Skipped("these guesses aren't kept as the newspaper keeps them: put them in a table")


def _read_totals(stored: JsonObject) -> Totals | Skipped:
    """Return the player's overall statistics in a stored object, or `Skipped` if invalid."""
    wins_by_guesses = stored.get("guesses")
    if not isinstance(wins_by_guesses, dict):
        return Skipped("these totals don't say how many games were won in each number of guesses")
    wins = [wins_by_guesses.get(str(guesses), 0) for guesses in range(1, TRIES + 1)]
    last_won_puzzle = stored.get("lastWonDayOffset") or None  # a 0 is taken as unknown too
    try:
        totals = Totals(
            played=stored["gamesPlayed"],
            wins=wins,
            streak=stored.get("currentStreak", 0),
            best_streak=stored.get("maxStreak", 0),
            puzzle=last_won_puzzle,
        ).checked()
    except GameError as error:
        return Skipped(str(error))
    games_won = sum(wins)
    if stored.get("gamesWon", games_won) != games_won:
        return Skipped(f"gamesWon isn't {games_won:,}, which is what the wins add up to")
    return totals


def _read_game(game: JsonObject, parent: JsonObject) -> list[Found]:
    """Read one game from a browser's storage. Return one of these lists:

    - a `WordGame`, if the answer is known;
    - a `Result` and the remark `ONLY_SCORE`, for a loss whose answer isn't stored;
    - a `Skipped`, if the game is unfinished, undated or invalid.

    `parent` is the enclosing JSON object, which may have the date and the settings.
    """
    guesses = _guesses_of(game)
    stored_status = game.get("status", game.get("gameStatus"))
    status = str(stored_status).strip().upper()
    won = status == "WIN" and bool(guesses)
    if not won and status != "FAIL":
        return [Skipped("that game isn't finished")]

    puzzle = _puzzle_of(game, parent)
    if puzzle is None or puzzle < 0:
        return [Skipped("that game has no date or number")]

    settings = _object_under(parent, "settings")
    hard = game.get("hardMode", settings.get("hardMode")) is True
    if won:
        return [WordGame(puzzle, guesses, secret=guesses[-1], hard=hard)]
    if game.get("solution") and len(guesses) == TRIES:
        return [WordGame(puzzle, guesses, secret=str(game["solution"]).lower(), hard=hard)]
    # The page kept the answer only until 2022, so a later loss is just a result.
    try:
        return [Result(puzzle, won=False, turns=TRIES, hard=hard), ONLY_SCORE]
    except GameError as error:
        return [Skipped(str(error))]


def _guesses_of(game: JsonObject) -> tuple[str, ...]:
    """Return the words on a stored game's board, without the rows that are still empty."""
    rows = game["boardState"]
    if not isinstance(rows, list):
        return ()
    return tuple(str(row).lower() for row in rows if row)


def _puzzle_of(game: JsonObject, parent: JsonObject) -> int | None:
    """Return a stored game's puzzle number, or None if it can't be determined.

    The sources are tried in order: the number itself, the puzzle's publication date (in the game or
    in its enclosing `parent` object), and the time at which it was last played.
    """
    number = game.get("dayOffset")
    if type(number) is int:  # `isinstance` would also take true and false.
        return number
    for key in DATE_KEYS:
        printed_on = game.get(key, parent.get(key))
        if printed_on:
            puzzle_by_date_order = puzzles_by_order(str(printed_on))
            return puzzle_by_date_order.get("ymd")  # the page writes year-month-day
    timestamps = _object_under(game, "timestamps")
    milliseconds = game.get("lastPlayedTs") or timestamps.get("lastPlayed")
    if isinstance(milliseconds, int | float):
        with suppress(OSError, OverflowError, ValueError):  # the time may be out of range
            return number_of(date.fromtimestamp(milliseconds / 1000))
    return None


def _object_under(fields: JsonObject, key: str) -> JsonObject:
    """Return the object under this key, or an empty one if there is none."""
    value = fields.get(key)
    return value if isinstance(value, dict) else {}
