"""The panel beside a training puzzle: its question, and the response to an answer."""

from app.session.coach.puzzle import Puzzle
from app.text.puzzles import with_chances, word_list
from app.tui.widgets.board.look import GameLook
from app.tui.widgets.canvas.inks import Inks
from app.tui.widgets.canvas.lines import Line, Span, first_to_fit, paragraph, stacked
from app.tui.widgets.review.turns import group_list
from core.phrases import counted

_LINES_OVER_GROUPS = 2  # a blank line and a heading


def instruction(puzzle: Puzzle | None) -> str:
    """Return the text for the message line at a puzzle's current stage, or "" for none."""
    if not puzzle:
        return ""
    if puzzle.solution_steps:
        whose = "your answer" if puzzle.is_own_step(0) else "the coach's line"
        if len(puzzle.boards) > 1:
            return f"This is {whose}, against the replies that leave the most words"
        return f"This is {whose}, against the hardest replies"
    if puzzle.over:
        return ""
    if puzzle.missed:  # the last answer was wrong, but the puzzle is still open
        return "Try again, or give up to see the answer"
    if puzzle.asks_for_candidates or puzzle.hints:
        return puzzle.worth
    if puzzle.worth:
        return f"{puzzle.worth}. Your guess is judged, not your luck"
    return "Your guess is judged, and not your luck"


def panel(
    puzzle: Puzzle,
    look: GameLook,
    inks: Inks,
    size: tuple[int, int],
    *,
    step: int,
    turned_to: int | None,
) -> list[Line]:
    """Draw the panel beside a training puzzle, in a `size` of width and height.

    While the puzzle is open, this is its question. Afterwards it is the verdict.

    If there is a solution, its guess at index `step` follows, with the groups that it splits
    the candidates into. Those are on the board that the player has `turned_to`, or else on the one
    that the guess does most for. Without a solution, the words that the player named follow.
    """
    width, height = size
    if not puzzle.over:
        return _draw_question(puzzle, width, height)

    verdict = _draw_verdict(puzzle, look, width, height - _LINES_OVER_GROUPS)
    if not puzzle.solution_steps:
        return stacked([verdict, _draw_named_words(puzzle, width)], height)

    board_index = puzzle.board_of_step(step) if turned_to is None else turned_to
    groups = puzzle.groups(step, board_index)
    guess = look.capital(puzzle.solution_steps[step].guess)
    where = f" on board {board_index + 1}" if len(puzzle.boards) > 1 else ""
    whose = "Your" if puzzle.is_own_step(step) else "The coach's"
    split = f"{guess}{where}: {counted(len(groups), 'group')}"
    heading = first_to_fit(width, [Span(f"{whose} {split}", "accent")], [Span(split, "accent")])
    groups_height = max(height - len(verdict) - _LINES_OVER_GROUPS, 1)
    group_lines = group_list(groups, look, inks, (width, groups_height))
    return stacked([verdict, [heading, *group_lines]], height)


def _draw_verdict(puzzle: Puzzle, look: GameLook, width: int, height: int) -> list[Line]:
    """Draw how a puzzle went and why, with any rule to take away from it."""
    lines = paragraph(puzzle.outcome, width, "good" if puzzle.solved else "alert")
    lines += paragraph(puzzle.response.text, width)
    if puzzle.other_answer:
        coachs_guess = look.capital(puzzle.other_answer)
        lines += paragraph(f"The coach would play {coachs_guess}.", width, "muted")
    return stacked([lines, paragraph(puzzle.advice, width, "strong")], height)


def _draw_question(puzzle: Puzzle, width: int, height: int) -> list[Line]:
    """Draw an open puzzle's task, its words, its hints, and the response to the last answer.

    If there isn't room for everything, the task is left out, and then all but the latest hint.
    """
    response = paragraph(puzzle.response.text, width)
    task_ink = "muted" if response else ""  # once there is a response, that should stand out
    task = paragraph(puzzle.task, width, task_ink)
    if puzzle.missed:
        response.insert(0, [Span("Not quite", "alert")])

    words = _draw_named_words(puzzle, width)
    if puzzle.listed_candidates:
        words = paragraph(word_list(puzzle.only_board, puzzle.listed_candidates), width, "strong")
    hints: list[Line] = []
    for hint in puzzle.hints:
        latest_hint = paragraph(hint.text, width, "accent")
        fits_with_earlier = sum(map(len, [words, hints, latest_hint, response])) <= height
        hints = hints + latest_hint if fits_with_earlier else latest_hint

    blocks = [words, hints, response]
    if len(task) + sum(map(len, blocks)) <= height:
        blocks.insert(0, task)
    return stacked(blocks, height)


def _draw_named_words(puzzle: Puzzle, width: int) -> list[Line]:
    """Draw the candidates that the player has named, each with its chance of being the secret."""
    if not puzzle.named:
        return []
    return paragraph(with_chances(puzzle.only_board, puzzle.named), width, "good")
