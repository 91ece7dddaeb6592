"""Wordle as other places write it: share texts, and a player's totals."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta
from typing import Any, NamedTuple

from core.errors import BadReply, GameError
from core.letters import visible

Reply = tuple[int, ...]

_MARKS = {"⬛": 0, "⬜": 0, "🟨": 1, "🟦": 1, "🟩": 2, "🟧": 2}
_NAMES = dict(zip(("black", "white", "yellow", "blue", "green", "orange"), _MARKS, strict=True))
_SHORTCODE = re.compile(rf":(?:large_)?({'|'.join(_NAMES)})_(?:large_)?square:", re.IGNORECASE)
_SQUARES = f"(?:[{''.join(_MARKS)}] ?)+"
_ROW = re.compile(rf"(?P<squares>{_SQUARES})\s*(?P<word>[^\W\d_]+)?\s*(?:\([\d,. ]+\))?")
# A puzzle's number, with any separator of thousands, or our own challenge code or daily.
_PUZZLE = (
    r"#?(?P<number>\d{1,3}(?:[,.'’\s]\d{3})+|\d+)"
    r"|\w{5}(?:-\w{1,5})+|daily \d+(?: \([^,\d()]+\))?"
)
_HEADING = re.compile(
    rf"\bWordle\s+(?:{_PUZZLE})\s+(?:\W\s+)?(?P<score>\d\d?|X)/(?P<tries>\d\d?)(?P<hard>\*?)",
    re.IGNORECASE,
)
_FIRST_DAY = date(2021, 6, 19)  # of the original, whose first puzzle was number 0
_LAST_NUMBER = 99_999
_DEEPEST = 20


class Row(NamedTuple):
    guess: str
    """Empty where only the squares were shared."""
    reply: Reply


class Shared(NamedTuple):
    """One game. Its rows may have been left out."""

    number: int | None
    guesses: int | None
    """None for a loss."""
    tries: int
    hard: bool
    rows: tuple[Row, ...]

    @property
    def day(self) -> date | None:
        return None if self.number is None else day_of(self.number)


class Totals(NamedTuple):
    """A player's statistics, as the game's own page shows them."""

    played: int
    wins: Sequence[int]
    """In one guess, in two, and so on to six."""
    streak: int
    best_streak: int

    def checked(self) -> "Totals":
        figures = self.played, *self.wins, self.streak, self.best_streak
        if len(self.wins) != 6 or not all(
            type(n) is int and 0 <= n <= _LAST_NUMBER for n in figures
        ):
            raise GameError(
                f"Totals are whole numbers from 0 to {_LAST_NUMBER:,}, with wins in 1 to 6"
            )
        if (won := sum(self.wins)) > self.played or not self.played:
            raise GameError(f"The wins add up to {won:,}, and the games played are {self.played:,}")
        if not self.streak <= self.best_streak <= won:
            raise GameError("A streak can't be longer than the best, nor that than the games won")
        return self


def day_of(number: int) -> date:
    return _FIRST_DAY + timedelta(days=number)


def number_of(day: date) -> int:
    return (day - _FIRST_DAY).days


def read_totals(text: str) -> Totals | None:
    """From a browser's storage, however deep in it they are. Raises `GameError`."""
    found, pending = [], [(visible(text), 0)]
    while pending:
        value: Any
        value, depth = pending.pop()
        if isinstance(value, str) and "gamesPlayed" in value:  # storage holds its JSON as text
            with suppress(ValueError, RecursionError):
                pending.append((json.loads(value), depth + 1))
        elif isinstance(value, dict) and "gamesPlayed" in value and "guesses" in value:
            found.append(_totals(value))
        elif isinstance(value, dict | list) and depth < _DEEPEST:
            pending += [
                (v, depth + 1) for v in (value.values() if isinstance(value, dict) else value)
            ]
    return max(found, key=lambda totals: totals.played, default=None)


def _totals(stored: dict[str, Any]) -> Totals:
    guesses = stored["guesses"] if isinstance(stored["guesses"], dict) else {}
    wins = [guesses.get(str(count), 0) for count in range(1, 7)]
    streaks = stored.get("currentStreak", 0), stored.get("maxStreak", 0)
    totals = Totals(stored["gamesPlayed"], wins, *streaks).checked()
    if stored.get("gamesWon", sum(wins)) != sum(wins):
        raise GameError(f"gamesWon is {stored['gamesWon']!r}, but the wins add up to {sum(wins):,}")
    return totals


def with_squares(text: str) -> str:
    """Chat programs' names for the squares as the squares themselves, and nothing invisible."""
    return _SHORTCODE.sub(lambda match: _NAMES[match[1].lower()], visible(text))


def read_row(line: str) -> Row | None:
    """Squares, with or without the word after them, as Scoredle writes it."""
    match = _ROW.fullmatch(with_squares(line).strip())
    return match and Row(
        match["word"] or "", tuple(_MARKS[s] for s in match["squares"] if s != " ")
    )


def read_shares(text: str) -> list[Shared]:
    """Every game in a text, whatever else is said around them. Raises `BadReply`."""
    games: list[tuple[int, re.Match[str], list[Row]]] = []
    reading = False
    for number, line in enumerate(with_squares(text).splitlines(), 1):
        if heading := _HEADING.search(line):
            games.append((number, heading, []))
            # Some places run a message's lines together.
            runs = re.findall(f"[{''.join(_MARKS)}]{{4,}}", line[heading.end() :])
            games[-1][2].extend(filter(None, map(read_row, runs)))
            reading = True
        elif reading and (row := read_row(line)):
            games[-1][2].append(row)
        elif reading and line.strip():
            # Words end the rows, but for those before them, such as a count of possible answers.
            reading = not games[-1][2] and not any(square in line for square in _MARKS)
    return [_shared(*game) for game in games]


def _shared(line: int, heading: re.Match[str], rows: list[Row]) -> Shared:
    tries, guesses = (
        int(heading["tries"]),
        int(heading["score"]) if heading["score"].isdigit() else None,
    )
    number = int(re.sub(r"\D", "", heading["number"])[:9]) if heading["number"] else None
    wins = [count for count, row in enumerate(rows, 1) if set(row.reply) == {2}]
    if not 1 <= (tries if guesses is None else guesses) <= tries or (number or 0) > _LAST_NUMBER:
        raise BadReply(f"Line {line}: {heading[0]!r} isn't a possible result")
    if len({len(row.reply) for row in rows}) > 1:
        raise BadReply(f"Line {line}: the rows under {heading[0]!r} aren't all of one length")
    if rows and (len(rows), wins) != (
        (guesses, [guesses]) if guesses else (min(len(rows), tries), [])
    ):
        raise BadReply(f"Line {line}: the rows under {heading[0]!r} don't add up to that score")
    return Shared(number, guesses, tries, bool(heading["hard"]), tuple(rows))
