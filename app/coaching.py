"""The coach's work, for the full-screen app and the line mode alike.

Anything that takes a `Stop` may run for a while, and belongs in a worker. Only those load numpy.
"""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from core import Advice, Board, Effort, Round, Strategy, Suggestion, capital
from core.coach import contradiction, deduce, nudge, trap

if TYPE_CHECKING:
    from core.solver import Solver, Turn

Stop = Callable[[], bool]
"""Whether the answer is no longer wanted."""

STEPS = ("fact", "nudge", "guesses")
"""Of a hint, as the history names them."""
_MEMORY = 48 << 20  # room for the usual games in full, while keeping the larger ones quick


class Position(NamedTuple):
    """All that the coach is shown, which doesn't include a secret."""

    boards: tuple[Board, ...]
    tries: int | None

    @classmethod
    def of(cls, round: Round) -> "Position":
        return cls(round.boards, round.tries_left)

    @property
    def nearest(self) -> int:
        """The unsolved board with the fewest candidates."""
        unsolved = (number for number, board in enumerate(self.boards) if not board.solved)
        return min(unsolved, key=lambda number: len(self.boards[number].candidates))

    def about(self, number: int, text: str) -> str:
        return f"Board {number + 1}: {text}" if len(self.boards) > 1 else text


def solver(
    stop: Stop, strategy: Strategy = Strategy.SEARCH, effort: Effort = Effort.QUICK
) -> "Solver":
    from core.solver import Solver

    return Solver(strategy, effort, _MEMORY, stop)


def fact(position: Position) -> str:
    board = position.boards[position.nearest]
    if found := deduce(board):
        return position.about(position.nearest, found.explain(board.rules))
    return "The clues prove nothing yet." if board.clues else "There are no clues yet."


def pointer(position: Position, stop: Stop) -> str:
    board = position.boards[position.nearest]
    best = next(solver(stop).advise(board, position.tries)).suggestions[0]
    return position.about(position.nearest, nudge(board, best.guess))


def advice(
    position: Position, stop: Stop, strategy: Strategy = Strategy.SEARCH
) -> Iterator[Advice]:
    """Better and better, without the reports that would look the same on screen."""
    shown = None
    for advice in solver(stop, strategy, Effort.NORMAL).advise(*position):
        if shown != (shown := (advice.suggestions, int(10 * advice.progress))):
            yield advice


def solver_game(
    round: Round, stop: Stop, strategy: Strategy = Strategy.SEARCH
) -> Iterator[tuple[Suggestion, Round]]:
    return solver(stop, strategy).play_out(round)


def reviewed(round: Round, stop: Stop) -> Iterator["Turn | Round"]:
    """Each turn, and then the solver's own game against the same secret as it grows."""
    from core.solver import review

    opener = None
    for turn in review(round, solver(stop)):
        opener = opener or turn.best.guess
        yield turn
    rematch = round.rewound(0)
    lexicon = round.rules.lexicon
    # The opener is by far the dearest guess to find; but it may be the player's, and any word.
    if opener in lexicon.guesses and opener and opener not in lexicon.offensive:
        yield (rematch := rematch.play(opener))
    yield from (played for _, played in solver_game(rematch, stop))


def clue_warning(position: Position, guess: str) -> str | None:
    """With several boards, a guess is only doubtful if it can win on none."""
    boards = [board for board in position.boards if not board.solved]
    if all(contradiction(board, guess) for board in boards):
        return position.about(
            position.nearest, contradiction(position.boards[position.nearest], guess) or ""
        )
    return None


def trap_warning(position: Position, stop: Stop) -> str | None:
    board = position.boards[position.nearest]
    if not (danger := trap(board, position.tries)):
        return None
    best = solver(stop).suggest(board, position.tries).suggestions[0]
    way_out = (
        f"{capital(best.guess)} separates them" if best.groups > 2 else "no guess separates them"
    )
    return position.about(position.nearest, f"{danger}; {way_out}")
