"""What to say when no secret fits the clues."""

from collections.abc import Sequence

from app.text.remark import BoardMessage
from core import Board, WordRules
from core.coach.corrections import Correction, Repairs
from core.phrases import counted


def nothing_fits(boards: Sequence[Board], stuck: Board) -> str:
    return f"Nothing fits board {boards.index(stuck) + 1}" if boards[1:] else "Nothing fits"


def diagnosis(repairs: Repairs) -> BoardMessage:
    board, impossible, corrections = repairs
    rules, rows = board.rules, impossible[:1] or [each.row for each in corrections[:1]]
    cause = "No change to one row's feedback helps. Check the guesses too."
    if impossible:
        guess = rules.capital(board.guesses[rows[0]])
        cause = f"No {rules.secret_name} could give {guess} the feedback in row {rows[0] + 1}."
    elif rows:
        cause = f"Row {rows[0] + 1} is the likeliest to be mistyped."
    doubt = " Or our dictionary may lack the word." if isinstance(rules, WordRules) else ""
    return BoardMessage(cause + doubt, frozenset(rows))


def correction_text(board: Board, correction: Correction) -> str:
    row, reply, count = correction
    clue = f"{board.guesses[row]}={board.rules.format_reply(reply)}"
    return f"{clue} for row {row + 1}, which leaves {counted(count, 'candidate')}"
