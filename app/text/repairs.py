"""What to say when no secret fits the clues."""

from collections.abc import Sequence

from app.text.remark import BoardMessage
from core import Board
from core.coach.corrections import Correction, Repairs
from core.phrases import counted


def nothing_fits(boards: Sequence[Board], stuck: Board) -> str:
    """Return a message that no secret matches the clues on `stuck`, which is one of `boards`."""
    if len(boards) == 1:
        return "Nothing fits"
    return f"Nothing fits board {boards.index(stuck) + 1}"


def diagnosis(repairs: Repairs) -> BoardMessage:
    """Return a message with the likeliest reasons why no secret matches a board's clues.

    `repairs` is the result of searching those clues for a mistyped reply.
    """
    cause = _likeliest_cause(repairs)
    if repairs.board.rules.has_words:
        return BoardMessage(f"{cause.text} Or our dictionary may lack the word.", cause.rows)
    return cause


def _likeliest_cause(repairs: Repairs) -> BoardMessage:
    """Return a message on which row's reply was probably mistyped, or that none stands out."""
    if repairs.impossible:  # these rows fit no secret, even without the other rows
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
    """Return a suggested correction to one row's reply, in the form that the player would type.

    The text also gives the row's number, and how many candidates the correction would leave.
    """
    guess = board.guesses[correction.row]
    reply = board.rules.format_reply(correction.reply)
    candidates = counted(correction.candidates, "candidate")
    return f"{guess}={reply} for row {correction.row + 1}, which leaves {candidates}"
