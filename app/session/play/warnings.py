"""The coach's two warnings. A `Seat` gives them, to a player who has turned them on."""

from collections.abc import Iterator

from app.session.work import Situation, Stop, Work
from app.text.remark import BoardMessage, repeated
from core import Round
from core.coach import contradiction, trap
from core.coach.pointers import broken_rows


def repetition(round: Round, guess: str) -> BoardMessage | None:
    return repeated(round.guesses.index(guess)) if guess in round.guesses else None


def clue_warning(situation: Situation, guess: str) -> BoardMessage | None:
    """With several boards, a guess is only doubtful if it can win on none."""
    if not all(contradiction(board, guess) for board in situation.boards if not board.solved):
        return None
    board = situation.nearest
    text = situation.about(board, contradiction(board, guess) or "")
    return BoardMessage(text, frozenset(broken_rows(board, guess)[:1]))


def trap_warning(situation: Situation) -> Work[str] | None:
    """Seeing a trap is quick, and finding the way out of it is the work."""
    board = situation.nearest
    danger = trap(board, situation.tries)

    def explain(stop: Stop) -> Iterator[str]:
        best = situation._replace(boards=(board,)).best(stop)
        way_out = board.rules.capital(best.guess) if best.groups > 2 else "no guess"
        yield situation.about_nearest(f"{danger}; {way_out} separates them")

    return explain if danger else None
