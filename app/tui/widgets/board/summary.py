"""The summary under each of several boards, which says what is known of its secret."""

from app.tui.widgets.board.sheet import Sheet
from app.tui.widgets.canvas.lines import Line, Span, first_to_fit, gap
from core import Board
from core.board import found_so_far

# A summary takes three lines only under a board that is this narrow, in a widget this tall.
_THREE_LINES_MAX_WIDTH = 15
_THREE_LINES_MIN_HEIGHT = 17


def summary_height(board_width: int, height: int) -> int:
    """Return the number of lines for each board's summary, in a widget of this height."""
    if board_width <= _THREE_LINES_MAX_WIDTH and height >= _THREE_LINES_MIN_HEIGHT:
        return 3
    return 1


def draw_summary(sheet: Sheet, index: int, width: int, height: int) -> list[Line]:
    """Draw a board's number, its letters in place, those that are elsewhere, and its count.

    A solved board has its score instead, and an unsolved one has its secret once the round is over.
    """
    board = sheet.boards[index]
    name = Span(f"#{index + 1}", "faint")
    if board.solved:
        with_score = [name, Span(f" ✓ in {len(board.clues)}", "good")]
        return [first_to_fit(width, with_score, [name, Span(" ✓", "good")])]
    if sheet.secrets:
        return [[Span(sheet.look.capital(sheet.secrets[index]), "alert")]]

    pattern, elsewhere = _letters_found(sheet, board)
    counts = _count_wordings(sheet, board)
    if height > 1:
        named_counts = [[name, *count] for count in counts]
        return [pattern, elsewhere, first_to_fit(width, *named_counts)]
    if not board.clues:
        return [[name]]
    choices = _one_line_choices(name, pattern, elsewhere, counts)
    return [first_to_fit(width - 1, *choices)]  # a further space parts it from the next board's


def _letters_found(sheet: Sheet, board: Board) -> tuple[Line, Line]:
    """Return a board's letters in place, as `S··R·`, and those that belong elsewhere, as `+OT`."""
    placed, misplaced = found_so_far(board)
    pattern = []
    for letter in placed:
        if letter:
            pattern.append(Span(sheet.look.capital(letter), "good"))
        else:
            pattern.append(Span("·", "faint"))
    if not misplaced:
        return pattern, []
    return pattern, [Span(f"+{sheet.look.capital(misplaced)}", "near")]


def _count_wordings(sheet: Sheet, board: Board) -> list[Line]:
    """Return the ways to give a board's count of candidates, from the longest down to nothing."""
    if not sheet.counts or not board.clues:
        return [[]]
    count = sheet.candidates_left(board)
    return [[Span(f" {count:,} left", "muted")], [Span(f": {count:,}", "muted")], []]


def _one_line_choices(name: Span, pattern: Line, elsewhere: Line, counts: list[Line]) -> list[Line]:
    """Return the ways to put a summary on one line, the most telling first."""
    named_pattern = [name, gap(1), *pattern]
    all_letters = named_pattern
    if elsewhere:
        all_letters = [*named_pattern, gap(1), *elsewhere]
    with_all_letters = [all_letters + count for count in counts]
    without_letters = [[name, *count] for count in counts]
    return [*with_all_letters, named_pattern, pattern, *without_letters]
