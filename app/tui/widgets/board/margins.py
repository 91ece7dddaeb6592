"""What is written around a board's tiles: labels, counts, rails and a note on hidden rows."""

from app.tui.widgets.board.sheet import Sheet
from app.tui.widgets.board.tiles import Shape
from app.tui.widgets.canvas.lines import Line, Span, centred, gap, width_of

_FIRST_GUESS_DIVISOR = 3  # a first guess seldom leaves more than a third of the candidates
_COUNT_IN_THOUSANDS_FROM = 10_000
_RAIL = Span("│", "accent")
_RAILS_WIDTH = 2
_RAILS_PADDING = 2  # a space inside each rail, if there is room


def draw_margin(rows: range, labels: dict[int, Line], shape: Shape, width: int) -> list[Line]:
    """Draw a margin that is as tall as these rows of tiles.

    `labels` maps a row's index to the text to put on the same line as that row's letters. All other
    lines are blank.
    """
    blank = [gap(width)]
    lines = [blank] * shape.rows_height(len(rows))
    lines_per_row = shape.height + shape.row_spacing
    for position, row in enumerate(rows):
        lines[position * lines_per_row + shape.letter_line] = labels.get(row, blank)
    return lines


def between_rails(lines: list[Line], width: int) -> list[Line]:
    """Return a board's lines with a rail down each side, or as they are if `width` is too small."""
    board_width = max(map(width_of, lines))
    spare_width = width - board_width - _RAILS_WIDTH
    if spare_width < 0:
        return lines
    inner_width = board_width
    if spare_width >= _RAILS_PADDING:
        inner_width += _RAILS_PADDING
    return [[_RAIL, *centred(line, inner_width), _RAIL] for line in lines]


def counts_width(sheet: Sheet) -> int:
    """Return the width of the margin for a single board's candidate counts, or 0 if they are off.

    The width allows for an estimate of the count after the first guess, so that the tiles seldom
    have to move when that count appears.
    """
    if not sheet.shows_counts:
        return 0
    at_start, *after_guesses = sheet.boards[0].counts
    estimate_after_first_guess = at_start // _FIRST_GUESS_DIVISOR
    counts = [estimate_after_first_guess, *after_guesses]
    return max(len(count_text(count)) for count in counts)


def count_text(count: int) -> str:
    """Format a number of candidates for the margin after a row, such as "  1,234" or "  12k"."""
    if count < _COUNT_IN_THOUSANDS_FROM:
        return f"  {count:,}"
    return f"  {count // 1000}k"


def out_of_view_text(earlier: int, later: int) -> str:
    """Return a note such as "↑ 3 more  ↓ 1 more", on the guesses that are scrolled out of view.

    `earlier` and `later` count those above and below the view. A count below 1 is left out.
    """
    parts = []
    if earlier > 0:
        parts.append(f"↑ {earlier} more")
    if later > 0:
        parts.append(f"↓ {later} more")
    return "  ".join(parts)
