"""Which column of a table holds what. What is in it says most, and its heading the rest."""

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from app.storage.readers.cells import Kind, kind_of, read_flag, read_outcome, read_words
from app.storage.readers.grid import Grid, GridRow
from app.storage.readers.headings import Role, role_of, turn_of
from core import GameError
from core.games.squares import HEADING

_SAMPLE = 200  # cells of each column
_LONGEST_NAME = 30
_WEEKDAY = re.compile(r"(?i)(mon|tue|wed|thu|fri|sat|sun)([a-z]*day|\.)?")


class Column(NamedTuple):
    place: int
    heading: str
    role: Role | None
    kind: Kind
    cells: list[str]
    """Some of those that aren't blank."""
    full: bool

    def of(self, row: GridRow) -> str:
        return row.cell(self.place)


class Roles(NamedTuple):
    """Each is None, or empty, where the table lacks it."""

    date: list[Column]
    """One, or else the year, the month and the day."""
    puzzle: Column | None
    """A number that may be the puzzle's."""
    guesses: list[Column]
    secret: Column | None
    scores: list[Column]
    """Several, if each person has a column."""
    share: Column | None
    """Share texts, beside a column of scores."""
    outcome: Column | None
    hard: Column | None
    player: Column | None
    game: Column | None
    """The name of each row's game, where Wordle is one of several."""


class _Columns(list[Column]):
    def having(self, role: Role | None, *kinds: Kind) -> list[Column]:
        return [c for c in self if c.role is role and (c.kind in kinds or not kinds)]


def roles_of(grid: Grid) -> Roles:
    """Raises `GameError`."""
    columns = _Columns(_columns(grid))
    having = columns.having
    guesses, secrets = _words(grid, columns)
    outcomes = having(Role.OUTCOME) + having(Role.FAILURE) + having(Role.SCORE, Kind.TEXT)
    outcomes = [column for column in outcomes if _are(column, read_outcome)]
    shares = [column for column in columns if column.kind is Kind.SHARE]
    scores = _scores([c for c in columns if c not in outcomes], bool(guesses and grid.headings))
    if shares and not any(column.role for column in scores):
        scores, shares = shares, []
    if len(guesses) == 1 and guesses[0].kind is Kind.WORD and not (secrets or scores):
        guesses = []  # openers, which don't say how their games went
    date = _date(columns)
    puzzles = having(Role.PUZZLE, Kind.NUMBER) + having(Role.COUNT, Kind.NUMBER)
    modes = having(Role.HARD) + [c for c in columns if "hard" in map(str.lower, c.cells)]
    games = [c for c in having(Role.COUNT) if "wordle" in map(str.lower, c.cells)]
    return Roles(
        date,
        _first([c for c in puzzles + having(None, Kind.NUMBER) if c not in date]),
        guesses,
        _first(secrets),
        scores,
        _first([column for column in shares if column.role is not Role.OTHER]),
        _first(outcomes),
        _first([column for column in modes if _are(column, read_flag)]),
        _first(having(Role.PLAYER) or _unnamed_player(grid, columns, scores + guesses + secrets)),
        _first(games),
    )


def _date(columns: _Columns) -> list[Column]:
    named = columns.having(Role.DATE, Kind.DATE)
    if len({column.heading for column in named}) < len(named):
        raise GameError("it has several tables side by side: put one under the other")
    days = [column for column in columns.having(Role.COUNT) if column.heading.lower() == "day"]
    dates = named + [column for column in columns if column.kind is Kind.DATE]
    if not dates and days and (months := columns.having(Role.MONTH)):
        return [*columns.having(Role.YEAR)[:1], months[0], days[0]]
    return (dates + columns.having(Role.DATE))[:1]


def _words(grid: Grid, columns: _Columns) -> tuple[list[Column], list[Column]]:
    """The guesses' columns in their order, and those that may hold the secret."""
    having, words = columns.having, (Kind.WORD, Kind.WORDS)
    secrets = having(Role.SECRET, Kind.WORD) + having(Role.PUZZLE, Kind.WORD)
    if guesses := having(Role.GUESS, *words):
        return sorted(guesses, key=lambda column: turn_of(column.heading)), secrets
    unnamed = sorted(having(Role.SECRET, Kind.WORDS) + having(None, *words))
    together, rows = [c for c in unnamed if c.kind is Kind.WORDS][:1], grid.rows[:_SAMPLE]
    for secret in unnamed[:1] + unnamed[-1:]:  # it mostly repeats the last guess
        others = together or [column for column in unnamed if column != secret]
        lasts = (read_words(" ".join(column.of(row) for column in others))[-1:] for row in rows)
        repeats = sum(
            last == [secret.of(row).lower()] for last, row in zip(lasts, rows, strict=True)
        )
        if secret not in others and 2 * repeats > len(rows):
            return others, [*secrets, secret]
    return together or (unnamed if unnamed[1:] else []), secrets


def _scores(columns: list[Column], has_guesses: bool) -> list[Column]:
    """Those of the first kind that it has. A table with guesses needs none."""
    counts = [column for column in columns if column.kind is Kind.SCORE]
    choices = (
        [column for column in counts if "wordle" in column.heading.lower()],
        [c for c in counts if c.role is Role.GUESS and not turn_of(c.heading)][:1],
        [column for column in counts if column.role is Role.SCORE],
        [column for column in counts if column.role is Role.OUTCOME][:1],
        [column for column in counts if column.role is None and not has_guesses],
    )
    return next(filter(None, choices), [])


def _columns(grid: Grid) -> list[Column]:
    columns = []
    for place in range(max((len(row.cells) for row in grid.rows), default=0)):
        filled = [cell for row in grid.rows if (cell := row.cell(place))]
        cells = filled[:: len(filled) // _SAMPLE + 1]
        if kinds := Counter(map(kind_of, cells)):
            [(kind, _)] = kinds.most_common(1)
            # Most messages of a chat are talk, and a game won at once has a single word.
            if any(map(HEADING.search, filled)):
                kind = Kind.SHARE
            elif kind is Kind.WORD and 4 * kinds[Kind.WORDS] > len(cells):
                kind = Kind.WORDS
            heading = "".join(grid.headings[place : place + 1])
            columns.append(
                Column(place, heading, role_of(heading), kind, cells, len(filled) == len(grid.rows))
            )
    return columns


def _unnamed_player(grid: Grid, columns: list[Column], games: list[Column]) -> list[Column]:
    """A short text in every row, ahead of the games."""
    return [
        column
        for column in columns
        if not grid.headings
        and column.full
        and column.place < min((game.place for game in games), default=0)
        and column.kind in (Kind.TEXT, Kind.WORD)
        and max(map(len, column.cells)) <= _LONGEST_NAME
        and 2 * len(set(column.cells)) <= max(len(column.cells), 4)
        and not all(map(_WEEKDAY.fullmatch, column.cells))
        and not _are(column, read_flag)
    ]


def _are(column: Column, read: Callable[[str], bool | None]) -> bool:
    """Whether nearly all of it can be read so."""
    return 10 * sum(read(cell) is None for cell in column.cells) <= len(column.cells)


def _first(columns: list[Column]) -> Column | None:
    return columns[0] if columns else None
