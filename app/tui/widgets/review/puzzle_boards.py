"""Which boards are shown for a training puzzle, and how many rows they need."""

from app.session.coach.puzzle import Puzzle
from core.coach.drills import Boards, rows_played

_MOST_EMPTY_ROWS = 3  # on the board, however many tries a puzzle has left
_MOST_BOARDS_BESIDE_PANEL = 2


def go_across_the_top(boards: Boards) -> bool:
    """Whether these are too many boards to stand beside the panel."""
    return len(boards) > _MOST_BOARDS_BESIDE_PANEL


def shown_boards(puzzle: Puzzle, step: int) -> Boards:
    """Return the boards to draw. Those of a finished puzzle have its solution, up to a step."""
    if puzzle.solution_steps:
        return puzzle.solution_steps[step].after
    return puzzle.final_boards if puzzle.over else puzzle.boards


def boards_before_guess(puzzle: Puzzle, step: int) -> Boards:
    """Return the boards before the player's guess, or before this step of the solution."""
    if puzzle.solution_steps:
        return puzzle.solution_steps[step].before
    return puzzle.boards


def rows_needed(puzzle: Puzzle) -> int:
    """Return how many rows the board needs.

    An answered puzzle needs room for its whole solution. An open one needs its clues and a few
    empty rows for the tries left, or a single empty row if it asks the player to name words, or
    if its boards go across the top, where rows are scarce.
    """
    if puzzle.solution_steps:
        return rows_played(puzzle.solution_steps[-1].after)
    empty_rows = 1
    shows_tries = not puzzle.asks_for_candidates and not go_across_the_top(puzzle.boards)
    if shows_tries and puzzle.tries:  # `tries` is None if there is no limit
        empty_rows = min(puzzle.tries, _MOST_EMPTY_ROWS)
    return rows_played(puzzle.boards) + empty_rows
