"""The coach's words, for the full-screen app and the line mode alike.

Anything that takes a `Stop` may run for a while, and belongs in a worker. Only those load numpy.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from app.wording import counted, percent
from core import Advice, Board, Effort, Round, Strategy, Suggestion, capital
from core.coach import Correction, contradiction, deduce, nudge, trap

if TYPE_CHECKING:
    from core.solver import Solver, Turn

Stop = Callable[[], bool]
"""Whether the answer is no longer wanted."""

STEPS = ("fact", "nudge", "guesses")
"""Of a hint, as the history names them."""
_FORTUNES = {
    85: "which was very lucky",
    62: "which was lucky",
    38: "as one would expect",
    15: "which was unlucky",
    0: "which was very unlucky",
}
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
    from core.solver import play_out

    return play_out(round, solver(stop, strategy))


def reviewed(round: Round, stop: Stop) -> Iterator["Turn | Round"]:
    """Each turn, and then the solver's own game against the same secret as it grows."""
    from core.solver import review

    opener = None
    for turn in review(round, solver(stop)):
        opener = opener or turn.best.guess
        yield turn
    rematch = round.rewound(0)
    if opener:  # found already, and by far the dearest guess to find
        yield (rematch := rematch.play(opener))
    yield from (played for _, played in solver_game(rematch, stop))


def verdict(turn: "Turn", noun: str) -> str:
    """A turn of a review, in a player's words."""
    played, best = turn.played, turn.best
    if played.guess == best.guess:
        choice = "No guess was better."
    elif played.risk > best.risk + 0.01:
        chances = f"{percent(1 - best.risk)}, against your {percent(1 - played.risk)}"
        choice = f"{capital(best.guess)} was safer: its chance of a win was {chances}."
    else:
        saving = f"{played.expected - best.expected:.2f}"
        choice = f"{capital(best.guess)} would save {saving} of a guess on average."
    fortune = next(words for least, words in _FORTUNES.items() if turn.luck >= least)
    result = f"{capital(played.guess)} left {turn.after:,} of {counted(turn.before, noun)}"
    if turn.won:
        result = f"{capital(played.guess)} won from among {counted(turn.before, noun)}"
    if turn.before == 1:
        return f"Only one {noun} was left. {choice}"
    return f"{result}, {fortune}. {choice}"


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


def diagnosis(board: Board, impossible: Sequence[int], fixes: Sequence[Correction]) -> str:
    """Why no candidate is left."""
    if impossible:
        row = impossible[0]
        guess, noun = capital(board.guesses[row]), board.rules.secret_name
        return f"No {noun} could give {guess} the feedback in row {row + 1}."
    if fixes:
        return f"Row {fixes[0].row + 1} is the likeliest to be mistyped."
    return "No change to one row's feedback helps. Check the guesses too."


def describe(suggestion: Suggestion, boards: Sequence[Board]) -> str:
    """A suggestion in a player's words."""
    word, noun = capital(suggestion.guess), boards[0].rules.secret_name
    if suggestion.chance >= 1:
        return f"{word} must be {'one of the words' if len(boards) > 1 else f'the {noun}'}."
    odds = f"could be the {noun}" if suggestion.candidate else "can't win"
    return (
        f"{word} {odds}, {'and' if suggestion.candidate else 'but'} leaves "
        f"{counted(suggestion.largest_group, noun)} at worst."
    )


def reason(strategy: Strategy, choice: Suggestion, board: Board) -> str:
    """Why the solver chose a guess, in its own voice."""
    left, noun = len(board.candidates), board.rules.secret_name
    if left == 1:
        return f"Only one {noun} fits every clue."
    if choice.chance >= 0.4:
        return f"It has a {choice.chance:.0%} chance of being the {noun}, so I'll go for the win."
    why = {
        Strategy.SEARCH: f"Looking ahead, it ends soonest: {choice.expected:.2f} guesses to go.",
        Strategy.ENTROPY: f"It tells me the most: {choice.information:.1f} bits.",
        Strategy.SPREAD: "It splits what is left most evenly.",
        Strategy.LETTERS: f"It has the commonest {board.rules.symbol_name}s among those left.",
        Strategy.MINIMAX: "Its worst case is the least bad.",
        Strategy.PARTS: "It has the most different replies.",
    }
    return (
        f"{why[strategy]} It sorts {counted(left, noun)} into {counted(choice.groups, 'group')}, "
        f"the largest of {choice.largest_group:,}."
    )
