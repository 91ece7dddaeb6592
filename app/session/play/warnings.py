"""The warnings that a `Seat` gives about a guess, to a player who wants them.

`core.coach` is imported only when a warning needs it, for the first frame's sake.
"""

from collections.abc import Iterator
from functools import partial

from app.session.work import Situation, Stop, Work
from app.text.remark import BoardMessage, repeated
from core import Round

# Guessing one of the look-alike words splits them into only two groups: that word, and the rest.
_GROUPS_OF_A_TRAPPED_GUESS = 2


def repeat_warning(round: Round, guess: str) -> BoardMessage | None:
    """Return a message that points at the row where this guess was already played, or None."""
    if guess not in round.guesses:
        return None
    return repeated(round.guesses.index(guess))


def clue_warning(situation: Situation, guess: str) -> BoardMessage | None:
    """Return a message that explains which earlier clue rules this guess out as the secret.

    Return None if the guess agrees with the clues of any unsolved board.
    """
    from core.coach.pointers import broken_rows, contradiction

    if not all(contradiction(board, guess) for board in situation.unsolved):
        return None
    board = situation.nearest  # only the board that is nearest to being solved is explained
    why = contradiction(board, guess) or ""  # never None, as every unsolved board has one
    text = situation.about(board, why)  # with several boards, this adds a prefix like "Board 2: "
    rows_to_highlight = broken_rows(board, guess)[:1]  # the first whose clue the guess contradicts
    return BoardMessage(text, frozenset(rows_to_highlight))


def trap_warning(situation: Situation) -> Work[str] | None:
    """Return a job that yields a warning about a trap, or None if the player isn't in one.

    A trap is a set of look-alike candidates, such as _ATCH, that outnumber the tries left. The job
    is slow, because it searches for a guess that distinguishes between them.
    """
    from core.coach.pointers import trap

    board = situation.nearest  # only the board that is nearest to being solved is checked
    description = trap(board, situation.tries)
    if not description:
        return None

    # It is a partial and not a closure, so that a server can send it to a visitor's process.
    return partial(_explain_trap, situation, description)


def _explain_trap(situation: Situation, description: str, stop: Stop) -> Iterator[str]:
    board = situation.nearest
    this_board_alone = situation._replace(boards=(board,))
    best = this_board_alone.best(stop)
    # Guessing a look-alike only splits them into itself and the rest. A way out must do better.
    separates = best.groups > _GROUPS_OF_A_TRAPPED_GUESS
    way_out = board.rules.capital(best.guess) if separates else "no guess"
    yield situation.about(board, f"{description}; {way_out} separates them")
