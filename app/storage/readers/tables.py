"""Spreadsheets of games or of results."""

from collections.abc import Iterator
from datetime import date
from functools import cached_property

from app.storage import spreadsheet
from app.storage.readers import dates
from app.storage.readers.cells import (
    LOST,
    read_flag,
    read_number,
    read_outcome,
    read_score,
    read_words,
)
from app.storage.readers.chats import read_message
from app.storage.readers.columns import roles_of
from app.storage.readers.findings import Finding, Found, Passed, Remark, WordGame, name_of, quoted
from app.storage.readers.grid import Grid, GridRow, read_grid
from core import GameError
from core.games.squares import HEADING
from core.history.newspaper import TRIES, Result

_ASSUMED_WON = Remark("the table has no answers or scores, so a sixth guess is taken to have won")
_ONLY_SCORE = Remark("a review needs every guess and the answer, so only the score is taken")


def read_table(text: str, today: date, order: str | None) -> Iterator[Finding]:
    """`order` is that of its dates, if the player has said. Raises `GameError`."""
    grid = read_grid(text)
    names = [heading.lower() for heading in grid.headings]
    if spreadsheet.is_export(names):
        return (_exported(line, names) for line in grid.lines)
    return _Table(grid, today, order).findings()


def _exported(line: GridRow, names: list[str]) -> Finding:
    try:
        found: Found = spreadsheet.from_row(dict(zip(names, line.cells, strict=False)))
    except GameError as error:
        found = Passed(str(error))
    return Finding(f"line {line.number}", found)


class _Table:
    def __init__(self, grid: Grid, today: date, order: str | None) -> None:
        self._grid, self._today, self._order = grid, today, order
        self._at = roles_of(grid)
        self._numbers = self._at.puzzle if self._at.puzzle is not None else self._counted_puzzles()

    def findings(self) -> Iterator[Finding]:
        at, headings = self._at, self._grid.headings
        columns: list[int | None] = [*at.scores] or [None] * bool(at.guesses)
        for line in self._grid.lines:
            for column in columns:
                sender = line.cell(at.player)
                if column is not None and at.scores[1:]:
                    sender = "".join(headings[column : column + 1]) or f"column {column + 1}"
                for found in self._read(line, line.cell(column)):
                    yield Finding(f"line {line.number}", found, name_of(sender))

    def _counted_puzzles(self) -> int | None:
        """A column of numbers has the puzzles if the dates say so or, without dates, if it doesn't
        just count the rows.
        """
        at = self._at
        numbered = [(read_number(line.cell(at.number)), line) for line in self._grid.lines]
        pairs = [(number, line.cell(at.date)) for number, line in numbered if number is not None]
        if at.date is None:
            return at.number if pairs and pairs[0][0] > 1 else None
        agree = sum(any(abs(n - p) <= 1 for p in dates.readings(day).values()) for n, day in pairs)
        return at.number if 2 * agree > len(pairs) else None

    def _read(self, line: GridRow, score_cell: str) -> list[Found]:
        at = self._at
        if shares := read_message(score_cell, line.cell(at.date)):
            return shares
        guesses = [word for column in at.guesses for word in read_words(line.cell(column))]
        score = read_score(score_cell)
        if read_outcome(line.cell(at.outcome)) is False:
            score = LOST
        if not guesses and not score:  # a day that wasn't played, or a chat's talk
            odd = score_cell and not self._is_chat
            return [Passed(f"{quoted(score_cell)} isn't a score")] if odd else []
        hard = bool(read_flag(line.cell(at.hard))) or score_cell.endswith("*")
        try:
            return _game(self._puzzle(line), guesses, line.cell(at.secret).lower(), score, hard)
        except _Odd as error:
            return [Passed(str(error))]

    @cached_property
    def _is_chat(self) -> bool:
        cells = (line.cell(column) for line in self._grid.lines for column in self._at.scores)
        return any(map(HEADING.search, cells))

    def _puzzle(self, line: GridRow) -> int | None:
        """None only if the table has neither dates nor numbers."""
        if (number := read_number(line.cell(self._numbers))) is not None:
            return number
        if self._at.date is None and self._numbers is None:
            return None
        day = line.cell(self._at.date)
        if not (readings := dates.readings(day)):
            raise _Odd(f"{quoted(day)} isn't a whole date" if day else "it has no date or number")
        if len(readings) < len(dates.ORDERS) or len(set(readings.values())) > 1:
            self._order = self._order or self._order_of_dates()
        if (puzzle := readings.get(self._order or dates.ORDERS[0])) is None:
            raise _Odd(f"{quoted(day)} isn't a date in the order of the others")
        if puzzle < 0:
            raise _Odd(f"there was no Wordle yet on {quoted(day)}")
        return puzzle

    def _order_of_dates(self) -> str:
        days = [(line.number, line.cell(self._at.date)) for line in self._grid.lines]
        return dates.order_of(days, self._today)


class _Odd(Exception):
    """A row that can't be taken, which is no reason to refuse the others."""


def _game(
    puzzle: int | None, guesses: list[str], secret: str, score: int | None, hard: bool
) -> list[Found]:
    if secret and score == len(guesses) + 1 <= TRIES and secret not in guesses:
        guesses = [*guesses, secret]  # the winning guess goes without saying
    lost = len(guesses) == TRIES and secret not in ("", *guesses)
    won = bool(guesses) and secret in ("", guesses[-1])
    if (lost and score in (None, TRIES, LOST)) or (won and score in (None, len(guesses))):
        game = WordGame(puzzle, tuple(guesses), secret or guesses[-1], hard)
        return [game] if secret or score or len(guesses) < TRIES else [game, _ASSUMED_WON]
    if not score:
        raise _Odd(f"its guesses don't end in {quoted(secret)}")
    if len(guesses) > score or (secret in guesses and guesses[1:]):
        raise _Odd("its guesses and its score don't agree")
    if puzzle is None:
        raise _Odd("a score needs a date or a puzzle's number")
    try:
        result = Result(puzzle, score != LOST, min(score, TRIES), hard)
    except GameError as error:
        raise _Odd(error) from None
    return [result, _ONLY_SCORE] if guesses else [result]
