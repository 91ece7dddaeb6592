"""The coach's two warnings. `Play` gives them, to a player who has turned them on."""

from collections.abc import Iterator

from app.session.work import Situation, Stop, Work
from core.coach import contradiction, trap


def clue_warning(situation: Situation, guess: str) -> str | None:
    """With several boards, a guess is only doubtful if it can win on none."""
    if not all(contradiction(board, guess) for board in situation.boards if not board.solved):
        return None
    return situation.about_nearest(contradiction(situation.nearest, guess) or "")


def trap_warning(situation: Situation) -> Work[str] | None:
    """Seeing a trap is quick, and finding the way out of it is the work."""
    board = situation.nearest
    danger = trap(board, situation.tries)

    def explain(stop: Stop) -> Iterator[str]:
        best = situation._replace(boards=(board,)).best(stop)
        way_out = board.rules.capital(best.guess) if best.groups > 2 else "no guess"
        yield situation.about_nearest(f"{danger}; {way_out} separates them")

    return explain if danger else None
