"""The warnings that a `Seat` gives about a guess, to a player who wants them."""

from collections.abc import Iterator

from app.session.work import Situation, Stop, Work
from app.text.remark import BoardMessage, repeated
from core import Round
from core.coach import contradiction, trap
from core.coach.pointers import broken_rows

# Guessing a word of the trap makes two groups, itself and the rest. A way out must make more.
_GROUPS_OF_A_TRAPPED_GUESS = 2


def repeat_warning(round: Round, guess: str) -> BoardMessage | None:
    """Return a message that points at the row with this guess, or None if the guess is new."""
    if guess not in round.guesses:
        return None
    return repeated(round.guesses.index(guess))


def clue_warning(situation: Situation, guess: str) -> BoardMessage | None:
    """Return a message on the clue that rules this guess out, or None if it could win a board."""
    if not all(contradiction(board, guess) for board in situation.unsolved):
        return None
    board = situation.nearest
    why = contradiction(board, guess) or ""
    first_broken_row = broken_rows(board, guess)[:1]
    return BoardMessage(situation.about(board, why), frozenset(first_broken_row))


def trap_warning(situation: Situation) -> Work[str] | None:
    """Return work that names the trap and the way out of it, or None if there is no trap."""
    board = situation.nearest
    danger = trap(board, situation.tries)
    if not danger:
        return None

    def explain(stop: Stop) -> Iterator[str]:
        best = situation._replace(boards=(board,)).best(stop)
        separates = best.groups > _GROUPS_OF_A_TRAPPED_GUESS
        way_out = board.rules.capital(best.guess) if separates else "no guess"
        yield situation.about(board, f"{danger}; {way_out} separates them")

    return explain
