"""Clues from a game played elsewhere: reading them, and mending them when nothing fits."""

import re
from typing import NamedTuple, Self

from core import Board, Clue, GameError, Rules, WordRules
from core.coach import Correction, corrections, impossible_rows
from core.elsewhere import Row, read_row, read_shares
from core.letters import visible
from core.phrases import counted


def read_clue(rules: Rules, text: str) -> Clue:
    """A guess, then `=` or a space, then its feedback; or squares, then their word."""
    if (row := read_row(text)) and row.guess:
        return Clue(*_checked(rules, row))
    guess, *feedback = re.split("=" if "=" in text else r"\s+", text.strip(), maxsplit=1)
    if not feedback:
        raise GameError("A clue is written GUESS=FEEDBACK")
    return Clue(rules.read(guess), rules.parse_reply(feedback[0]))


def read_rows(rules: Rules, text: str) -> list[Row]:
    """A share text, or lines that are each a clue or a row of squares.

    Raises `GameError` unless all of it can be read.
    """
    if shares := read_shares(text):
        if len(set(shares)) > 1:
            raise GameError(f"That has {len(shares)} games in it: give one")
        return [_checked(rules, row) for row in shares[0].rows]
    lines, rows = [line for line in text.splitlines() if visible(line).strip()], []
    for number, line in enumerate(lines, 1):
        try:
            row = read_row(line)
            rows.append(_checked(rules, row) if row else Row(*read_clue(rules, line)))
        except GameError as error:
            if len(lines) == 1:
                raise
            raise GameError(f"Line {number}: {error}. None of it was taken") from error
    return rows


def _checked(rules: Rules, row: Row) -> Row:
    squares = "".join("⬛🟨🟩"[mark] for mark in row.reply)
    return Row(row.guess and rules.read(row.guess), rules.parse_reply(squares))


class Repairs(NamedTuple):
    """For a board without a candidate."""

    board: Board
    impossible: list[int]
    """Rows that no secret could produce."""
    corrections: list[Correction]
    """The likeliest first."""

    @classmethod
    def of(cls, board: Board) -> Self:
        """Slow enough for a thread."""
        return cls(board, impossible_rows(board), corrections(board))

    @property
    def diagnosis(self) -> str:
        rules, cause = (
            self.board.rules,
            "No change to one row's feedback helps. Check the guesses too.",
        )
        if self.impossible:
            row = self.impossible[0]
            guess = rules.capital(self.board.guesses[row])
            cause = f"No {rules.secret_name} could give {guess} the feedback in row {row + 1}."
        elif self.corrections:
            cause = f"Row {self.corrections[0].row + 1} is the likeliest to be mistyped."
        return (
            f"{cause} Or our dictionary may lack the word."
            if isinstance(rules, WordRules)
            else cause
        )

    def describe(self, correction: Correction) -> str:
        row, reply, count = correction
        clue = f"{self.board.guesses[row]}={self.board.rules.format_reply(reply)}"
        return f"{clue} for row {row + 1}, which leaves {counted(count, 'candidate')}"
