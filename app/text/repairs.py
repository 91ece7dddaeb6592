"""What to say when no secret fits the clues."""

from collections.abc import Sequence

from app.text.remark import BoardMessage
from core import Board
from core.coach.corrections import Correction, Repairs
from core.phrases import counted


def nothing_fits(boards: Sequence[Board], stuck: Board) -> str:
    """Return the news that a board has no candidate, naming the board if there are several."""
    if len(boards) == 1:
        return "Nothing fits"
    return f"Nothing fits board {boards.index(stuck) + 1}"


def diagnosis(repairs: Repairs) -> BoardMessage:
    """Return the likeliest reasons why no secret fits a board's clues."""
    cause = _likeliest_cause(repairs)
    if repairs.board.rules.has_words:
        return BoardMessage(f"{cause.text} Or our dictionary may lack the word.", cause.rows)
    return cause


def _likeliest_cause(repairs: Repairs) -> BoardMessage:
    """Return a sentence on the row that was probably mistyped, if any one row can be blamed."""
    if repairs.impossible:
        row = repairs.impossible[0]
        rules = repairs.board.rules
        guess = rules.capital(repairs.board.guesses[row])
        text = f"No {rules.secret_name} could give {guess} the feedback in row {row + 1}."
        return BoardMessage(text, frozenset([row]))
    if repairs.corrections:
        row = repairs.corrections[0].row
        return BoardMessage(f"Row {row + 1} is the likeliest to be mistyped.", frozenset([row]))
    return BoardMessage("No change to one row's feedback helps. Check the guesses too.")


def correction_text(board: Board, correction: Correction) -> str:
    """Return a corrected clue as it would be typed, with its row and the candidates it leaves."""
    guess = board.guesses[correction.row]
    reply = board.rules.format_reply(correction.reply)
    candidates = counted(correction.candidates, "candidate")
    return f"{guess}={reply} for row {correction.row + 1}, which leaves {candidates}"
