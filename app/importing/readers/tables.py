"""Spreadsheets of games or of results."""

from collections.abc import Iterator
from datetime import date

from app.importing.readers import dates
from app.importing.readers.cells import (
    LOST,
    Kind,
    is_a_tick,
    read_flag,
    read_number,
    read_outcome,
    read_score,
    read_words,
)
from app.importing.readers.chats import read_message
from app.importing.readers.columns import Column
from app.importing.readers.findings import (
    ONLY_SCORE,
    Exported,
    Finding,
    Found,
    Remark,
    Skipped,
    WordGame,
    name_of,
    quoted,
)
from app.importing.readers.grid import Grid, GridRow, read_grid
from app.importing.readers.headings import Role
from app.importing.readers.questions import Answers
from app.importing.readers.refusals import has_squares
from app.importing.readers.roles import roles_of
from app.storage import spreadsheet
from app.storage.merging import Contents
from core import GameError
from core.history.newspaper import TRIES, Result
from core.phrases import listed

_CHECKED = 2000  # rows
_ASSUMED_WON = Remark("the table has no answers or scores, so a sixth guess is taken to have won")
_NAMED = 8  # columns


def read_table(text: str, today: date, answers: Answers) -> Iterator[Finding]:
    """Raises `GameError`."""
    grid = read_grid(text)
    names = [heading.lower() for heading in grid.headings]
    if spreadsheet.is_export(names):
        return (Finding(f"line {row.number}", _exported(row, names)) for row in grid.rows)
    return _Sheet(grid, today, answers).findings()


def _exported(row: GridRow, names: list[str]) -> Found:
    try:
        played = spreadsheet.from_row(dict(zip(names, row.cells, strict=False)))
    except GameError as error:
        return Skipped(str(error))
    contents = Contents(results=[played]) if isinstance(played, Result) else Contents([played])
    return Exported(contents, [])


class _Sheet:
    def __init__(self, grid: Grid, today: date, answers: Answers) -> None:
        self._rows = grid.rows
        self._today = today
        self._order = answers.dates
        self._any_words = answers.newspaper
        self._at = roles_of(grid, answers)
        self._numbers = self._at.puzzle if self._numbers_are_puzzles() else None

    def findings(self) -> Iterator[Finding]:
        at = self._at
        columns: list[Column | None] = [*at.scores] or [None] * bool(at.guesses)
        for row in self._rows:
            if at.game and at.game.of(row).lower() != "wordle":
                yield Finding(
                    f"line {row.number}", Skipped(f"{quoted(at.game.of(row))} is another game")
                )
                continue
            for column in columns:
                sender = _cell(at.player, row)
                if column and at.scores[1:]:
                    sender = column.heading or f"column {column.place + 1}"
                for found in self._read(row, column):
                    yield Finding(f"line {row.number}", found, name_of(sender))
        if names := [column.name for column in at.unread]:
            if len(names) > _NAMED:
                names[_NAMED:] = [f"{len(names) - _NAMED:,} more"]
            yield Finding("", Remark(f"nothing is taken from {listed(names)}"))

    def _numbers_are_puzzles(self) -> bool:
        """If the dates say so, or else if they don't just count the rows."""
        column = self._at.puzzle
        numbered = ((read_number(_cell(column, row)), row) for row in self._rows[:_CHECKED])
        pairs = [(number, self._day(row)) for number, row in numbered if number is not None]
        agree = sum(any(abs(n - p) <= 1 for p in dates.readings(day).values()) for n, day in pairs)
        trusted = column and (column.role is Role.PUZZLE or not self._at.date)
        return 2 * agree > len(pairs) or bool(trusted and pairs and min(pairs)[0] > 1)

    def _day(self, row: GridRow) -> str:
        parts = [column.of(row) for column in self._at.date]
        return "-".join(parts) if all(map(str.isdigit, parts)) else " ".join(parts[::-1])

    def _read(self, row: GridRow, column: Column | None) -> list[Found]:
        at, written = self._at, _cell(column, row)
        guesses = [word for each in at.guesses for word in read_words(each.of(row))]
        secret = _cell(at.secret, row).lower()
        if shares := read_message(_cell(at.share, row) or written, self._day(row)):
            return _with_words(shares, guesses, secret)
        if secret.isalpha() and not secret.isascii() and not self._any_words:
            return [Skipped(f"{quoted(secret)} can't be one of the newspaper's answers")]
        score = (
            LOST if self._lost(row, read_score(written) or len(guesses)) else read_score(written)
        )
        if guesses[TRIES:] and read_score(guesses[-1]) == LOST:
            guesses, score = guesses[:-1], LOST
        if not guesses and not score:
            return self._without_a_game(row, column)
        hard = bool(read_flag(_cell(at.hard, row))) or written.endswith("*")
        try:
            return _game(self._puzzle(row), guesses, secret, score, hard)
        except _Odd as error:
            return [Skipped(str(error))]

    def _without_a_game(self, row: GridRow, column: Column | None) -> list[Found]:
        """Nothing, for a day that wasn't played or a chat's talk. Otherwise it says what is odd."""
        written = _cell(column, row) or _cell(self._at.share, row)
        is_talk = column is not None and column.kind is Kind.SHARE
        if has_squares(written):
            return [Skipped(f"{quoted(written)} isn't a whole share text of the newspaper's game")]
        if written and not is_talk:
            return [Skipped(f"{quoted(written)} isn't a score")]
        if unread := " ".join(each.of(row) for each in self._at.guesses).strip():
            return [Skipped(f"{quoted(unread)} has no guesses in it")]
        if read_outcome(_cell(self._at.outcome, row)) and len(self._at.scores) < 2:
            return [Skipped("it has neither guesses nor a score")]
        return []

    def _lost(self, row: GridRow, turns: int) -> bool:
        if not (column := self._at.outcome):
            return False
        cell, failure = column.of(row), column.role is Role.FAILURE
        if all(map(is_a_tick, column.cells)):  # then a blank says no
            return bool(cell) if failure else not cell and turns == TRIES
        return (read_flag(cell) is True) if failure else (read_outcome(cell) is False)

    def _puzzle(self, row: GridRow) -> int | None:
        """None only if the table has neither dates nor numbers."""
        if (number := read_number(_cell(self._numbers, row))) is not None:
            return number
        if not self._at.date and not self._numbers:
            return None
        if not (readings := dates.readings(day := self._day(row))):
            raise _Odd(f"{quoted(day)} isn't a whole date" if day else "it has no date or number")
        if len(readings) < len(dates.ORDERS) or len(set(readings.values())) > 1:
            days = ((row.number, self._day(row)) for row in self._rows)
            self._order = self._order or dates.order_of([*days], self._today)
        if (puzzle := readings.get(self._order or dates.ORDERS[0])) is None:
            raise _Odd(f"{quoted(day)} isn't a date in the order of the others")
        if puzzle < 0:
            raise _Odd(f"there was no Wordle yet on {quoted(day)}")
        return puzzle


def _cell(column: Column | None, row: GridRow) -> str:
    return column.of(row) if column else ""


class _Odd(Exception):
    """A row that can't be taken, which is no reason to refuse the others."""


def _with_words(shares: list[Found], guesses: list[str], secret: str) -> list[Found]:
    """A row's share texts, of which a single one becomes a round if the row has its words."""
    result = shares[0]
    if not guesses or len(shares) > 1 or not isinstance(result, Result):
        return shares
    score = result.turns if result.won else LOST
    try:
        game, *_ = _game(result.puzzle, guesses, secret, score, result.hard)
    except _Odd as error:
        return [result, Remark(f"{error}, so only its share text is taken")]
    return [result, game if isinstance(game, WordGame) else ONLY_SCORE]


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
    return [result, ONLY_SCORE] if guesses or secret else [result]
