"""The summary under each of several boards, which says what is known of its secret."""

from app.tui.widgets.board.sheet import Sheet
from app.tui.widgets.canvas.lines import Line, Span, first_to_fit, gap
from core import Board
from core.board import found_so_far

# A summary takes three lines only under a board that is this narrow, in a widget this tall.
_THREE_LINES_MAX_WIDTH = 15
_THREE_LINES_MIN_HEIGHT = 17


def summary_height(board_width: int, height: int) -> int:
    """Return the number of lines for each board's summary, in a widget of this height.

    A summary has three parts: the exact letters, the misplaced letters and the candidate count.
    Under a narrow board they don't fit on one line, so each gets its own if there is room.
    """
    if board_width <= _THREE_LINES_MAX_WIDTH and height >= _THREE_LINES_MIN_HEIGHT:
        return 3
    return 1


def draw_summary(sheet: Sheet, index: int, width: int, height: int) -> list[Line]:
    """Draw the summary that goes under board `index`, in a round with several boards.

    A solved board shows its score. An unsolved one shows its secret once the round is over.

    Until then, the summary has the board's number, the letters found so far and the number of
    candidates left. These take three lines, or are cut to fit one if `height` is 1.
    """
    board = sheet.boards[index]
    is_turned_to = index == sheet.turned_to
    number_label = Span(f"#{index + 1}", "faint")
    if is_turned_to:
        number_label = Span(f"▸{index + 1}", "selected")
    if board.solved:
        with_score = [number_label, Span(f" ✓ in {len(board.clues)}", "good")]
        return [first_to_fit(width, with_score, [number_label, Span(" ✓", "good")])]
    is_round_over = bool(sheet.secrets)  # a sheet is given the secrets only then
    if is_round_over:
        return [[Span(sheet.look.capital(sheet.secrets[index]), "alert")]]

    pattern, misplaced = _letters_found(sheet, board)
    count_wordings = _count_wordings(sheet, board)
    if height > 1:
        numbered_counts = [[number_label, *count] for count in count_wordings]
        return [pattern, misplaced, first_to_fit(width, *numbered_counts)]
    if not board.clues:
        return [[number_label]]
    choices = _one_line_choices(number_label, pattern, misplaced, count_wordings)
    if is_turned_to:  # its label matters more than its letters, which are on the keyboard
        choices = [choice for choice in choices if number_label in choice]
    return [first_to_fit(width - 1, *choices)]  # leave a space before the next board's summary


def _letters_found(sheet: Sheet, board: Board) -> tuple[Line, Line]:
    """Draw a board's known letters as two lines: exact, like `S··R·`, and misplaced, like `+OT`."""
    letters_by_place, misplaced = found_so_far(board)
    pattern = []
    for letter in letters_by_place:
        if letter:
            pattern.append(Span(sheet.look.capital(letter), "good"))
        else:
            pattern.append(Span("·", "faint"))
    if not misplaced:
        return pattern, []
    return pattern, [Span(f"+{sheet.look.capital(misplaced)}", "near")]


def _count_wordings(sheet: Sheet, board: Board) -> list[Line]:
    """Return alternative wordings of a board's number of candidates, the longest first.

    The last is always an empty line. It is the only one if counts are turned off, or if no guess
    has been played.
    """
    if not sheet.shows_counts or not board.clues:
        return [[]]
    count = sheet.candidates_left(board)
    return [[Span(f" {count:,} left", "muted")], [Span(f": {count:,}", "muted")], []]


def _one_line_choices(
    number_label: Span, pattern: Line, misplaced: Line, count_wordings: list[Line]
) -> list[Line]:
    """Return alternative one-line summaries of a board, the most informative first.

    They combine the board's number, the `pattern` of exact letters, the misplaced letters and one
    wording of the candidate count. The caller shows the first that fits.
    """
    numbered_pattern = [number_label, gap(1), *pattern]
    all_letters = numbered_pattern
    if misplaced:
        all_letters = [*numbered_pattern, gap(1), *misplaced]
    with_all_letters = [all_letters + count for count in count_wordings]
    without_letters = [[number_label, *count] for count in count_wordings]
    return [*with_all_letters, numbered_pattern, pattern, *without_letters]
