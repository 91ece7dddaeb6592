"""Clues from a game played elsewhere: reading them, and mending them when nothing fits."""

import re
from typing import NamedTuple, Self

from core import Board, Clue, GameError, Rules, capital
from core.coach import Correction, corrections, impossible_rows
from core.phrases import counted


def read_clue(rules: Rules, text: str) -> Clue:
    """A guess, then `=` or a space, then its feedback. Raises `GameError`."""
    guess, *feedback = re.split("=" if "=" in text else r"\s+", text.strip(), maxsplit=1)
    if not feedback:
        raise GameError("A clue is written GUESS=FEEDBACK")
    return Clue(rules.read(guess), rules.parse_reply(feedback[0]))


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
        if self.impossible:
            row, noun = self.impossible[0], self.board.rules.secret_name
            guess = capital(self.board.guesses[row])
            return f"No {noun} could give {guess} the feedback in row {row + 1}."
        if self.corrections:
            return f"Row {self.corrections[0].row + 1} is the likeliest to be mistyped."
        return "No change to one row's feedback helps. Check the guesses too."

    def describe(self, correction: Correction) -> str:
        row, reply, count = correction
        clue = f"{self.board.guesses[row]}={self.board.rules.format_reply(reply)}"
        return f"{clue} for row {row + 1}, which leaves {counted(count, 'candidate')}"
