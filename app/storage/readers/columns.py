"""Which column of a table holds what. What is in it says most, and its heading the rest."""

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from app.storage.readers.cells import Kind, kind_of, read_flag, read_outcome, read_words
from app.storage.readers.grid import Grid
from app.storage.readers.headings import Role, role_of, turn_of
from core.games.squares import HEADING

_SAMPLE = 200  # cells of each column
_LONGEST_NAME = 30
_WEEKDAY = re.compile(r"(?i)(mon|tue|wed|thu|fri|sat|sun)([a-z]*day|\.)?")


class Column(NamedTuple):
    place: int
    role: Role | None
    kind: Kind
    cells: list[str]
    """Some of those that aren't blank."""
    full: bool


class Roles(NamedTuple):
    """Places in a row."""

    date: int | None
    puzzle: int | None
    number: int | None
    """A number that may be the puzzle's."""
    guesses: list[int]
    secret: int | None
    scores: list[int]
    """Several, if each person has a column."""
    outcome: int | None
    hard: int | None
    player: int | None


def roles_of(grid: Grid) -> Roles:
    columns = _columns(grid)

    def having(role: Role | None, *kinds: Kind) -> list[int]:
        return [c.place for c in columns if c.role is role and (c.kind in kinds or not kinds)]

    numbers, words = (Kind.NUMBER, Kind.SCORE), (Kind.WORD, Kind.WORDS)
    dates = [c.place for c in columns if c.kind is Kind.DATE]
    guesses = sorted(having(Role.GUESS, *words), key=lambda place: turn_of(grid.headings[place]))
    secrets = having(Role.SECRET, Kind.WORD) + having(Role.PUZZLE, Kind.WORD)
    if not guesses:
        unnamed = having(Role.SECRET, Kind.WORDS) + having(None, *words)
        guesses, secret = _unnamed_words(grid, [c for c in columns if c.place in unnamed])
        secrets += secret
    scores = [c.place for c in columns if c.kind is Kind.SHARE]
    if not scores:
        named = (Role.SCORE, Role.GUESS, Role.OUTCOME)
        flags = [c.place for c in columns if c.role is Role.OUTCOME and _are(c, read_outcome)]
        counted = [place for role in named for place in having(role, Kind.SCORE)]
        scores = [place for place in counted if place not in flags][:1]
        scores = scores or ([] if guesses and grid.headings else having(None, Kind.SCORE))
    outcomes = [
        c.place for c in columns if c.role in (Role.OUTCOME, Role.SCORE) and _are(c, read_outcome)
    ]
    players = having(Role.PLAYER) or _unnamed_player(grid, columns, scores + guesses + secrets)
    modes = [c.place for c in columns if c.role is Role.HARD and _are(c, read_flag)]
    return Roles(
        _first(having(Role.DATE, Kind.DATE) + dates + having(Role.DATE)),
        _first(having(Role.PUZZLE, *numbers)),
        _first(having(Role.COUNT, *numbers) + having(None, Kind.NUMBER)),
        guesses,
        _first(secrets),
        scores,
        _first([place for place in outcomes if place not in scores]),
        _first(modes),
        _first(players),
    )


def _columns(grid: Grid) -> list[Column]:
    columns = []
    for place in range(max((len(line.cells) for line in grid.lines), default=0)):
        filled = [cell for line in grid.lines if (cell := line.cell(place))]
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
                Column(place, role_of(heading), kind, cells, len(filled) == len(grid.lines))
            )
    return columns


def _unnamed_words(grid: Grid, columns: list[Column]) -> tuple[list[int], list[int]]:
    """The guesses' columns, and any that has the secret, which mostly repeats the last guess."""
    places = [column.place for column in columns]
    together = [column.place for column in columns if column.kind is Kind.WORDS][:1]
    lines = grid.lines[:_SAMPLE]
    for secret in places[:1] + places[-1:]:
        others = together or [place for place in places if place != secret]
        rows = ((line.cell(secret).lower(), " ".join(map(line.cell, others))) for line in lines)
        repeats = sum(read_words(guesses)[-1:] == [word] for word, guesses in rows)
        if secret not in others and 2 * repeats > len(lines):
            return others, [secret]
    return together or (places if places[1:] else []), []


def _unnamed_player(grid: Grid, columns: list[Column], games: list[int]) -> list[int]:
    """A short text in every row, ahead of the games."""
    return [
        column.place
        for column in columns
        if not grid.headings
        and column.full
        and column.place < min(games, default=0)
        and column.kind in (Kind.TEXT, Kind.WORD)
        and max(map(len, column.cells)) <= _LONGEST_NAME
        and 2 * len(set(column.cells)) <= max(len(column.cells), 4)
        and not all(map(_WEEKDAY.fullmatch, column.cells))
        and not _are(column, read_flag)
    ]


def _are(column: Column, read: Callable[[str], bool | None]) -> bool:
    """Whether nearly all of it can be read so."""
    return 10 * sum(read(cell) is None for cell in column.cells) <= len(column.cells)


def _first(places: list[int]) -> int | None:
    return places[0] if places else None
