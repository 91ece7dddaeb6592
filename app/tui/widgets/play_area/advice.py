"""Tables to choose from: the best guesses, and corrections to feedback that fits no secret."""

from collections.abc import Callable
from functools import partial

from app.tui.widgets.board.look import GameLook
from app.tui.widgets.canvas.inks import Inks
from app.tui.widgets.canvas.lines import Line, Span, around, clickable, heading_row, pointer, table
from core import Advice, Clue, Suggestion
from core.coach.corrections import Repairs
from core.phrases import percent

_PLAIN_HEADINGS = "to go", "at worst", "wins"
_RACE_HEADINGS = "you win", "at worst", "is it"
_MATHS_HEADINGS = "mean", "bits", "groups", "loses"
_WIDTH_AROUND_CLUE = len("▸ row 1 ") + len(" leaves")


def advice_table(
    advice: Advice | None,
    look: GameLook,
    size: tuple[int, int],
    selected: int | None,
    pick: Callable[[int], None],
    *,
    shows_maths: bool,
) -> list[Line]:
    """Draw a table of the solver's best guesses, or "Thinking…" while `advice` is None.

    `shows_maths` replaces the simple columns with mathematical ones. The row at index
    `selected` has an arrow, and a click on a row calls `pick` with its index.
    """
    if advice is None:
        return [[Span("Thinking…", "faint")]]
    is_for_race = any(suggestion.win_chance is not None for suggestion in advice.suggestions)
    simple_headings = _RACE_HEADINGS if is_for_race else _PLAIN_HEADINGS
    headings = _MATHS_HEADINGS if shows_maths else simple_headings
    rows = []
    for index, suggestion in enumerate(advice.suggestions):
        ink = "strong" if index == selected else "muted"
        values = _detailed_columns(suggestion) if shows_maths else _simple_columns(suggestion)
        cells = [[Span(value, ink)] for value in values]
        rows.append([look.draw_word(suggestion.guess), *cells])
    return _draw_choices(heading_row("", *headings), rows, size, selected, pick)


def _simple_columns(suggestion: Suggestion) -> list[str]:
    """Format a guess's expected guesses to finish, most candidates left, and chance to win now.

    In a duel or a match, the chance of winning that takes the place of the expected guesses.
    """
    could_be_secret = suggestion.candidate
    outlook = f"{suggestion.expected:.2f}"
    if suggestion.win_chance is not None:
        outlook = percent(suggestion.win_chance) if suggestion.win_chance else "-"
    return [
        outlook,
        f"{suggestion.largest_group:,} left",
        percent(suggestion.chance) if could_be_secret else "-",
    ]


def _detailed_columns(suggestion: Suggestion) -> list[str]:
    """Format a guess's values for the mathematical columns.

    They are the expected guesses to finish, the information gained in bits, the number of different
    feedbacks that it can get, and the chance of losing the round.
    """
    return [
        f"{suggestion.expected:.3f}",
        f"{suggestion.information:.2f}",
        str(suggestion.groups),
        percent(suggestion.risk) if suggestion.risk else "-",
    ]


def correction_table(
    repairs: Repairs,
    look: GameLook,
    inks: Inks,
    size: tuple[int, int],
    selected: int | None,
    pick: Callable[[int], None],
) -> list[Line]:
    """Draw a table of possible corrections, for a board whose feedback fits no secret.

    Each row shows other feedback for one guess, and the number of candidates that would then be
    left. A click on a row calls `pick` with its index.
    """
    if not repairs.corrections:
        return []
    width, _ = size
    rows = []
    for correction in repairs.corrections:
        clue = Clue(repairs.board.guesses[correction.row], correction.reply)
        row_name = Span(f"row {correction.row + 1} ", "muted")
        corrected_row = look.draw_clue_line(clue, inks, width - _WIDTH_AROUND_CLUE)
        rows.append([[row_name, *corrected_row], [Span(f"{correction.candidates:,}")]])
    return _draw_choices(heading_row("", "leaves"), rows, size, selected, pick)


def _draw_choices(
    heading: list[Line],
    rows: list[list[Line]],
    size: tuple[int, int],
    selected: int | None,
    pick: Callable[[int], None],
) -> list[Line]:
    """Draw a table of clickable rows, with an arrow at the selected row, which stays in view."""
    width, height = size
    table_rows = [heading]
    for index, (first_cell, *other_cells) in enumerate(rows):
        table_rows.append([[pointer(index == selected), *first_cell], *other_cells])
    heading_line, *lines = table(table_rows, width)
    lines = [clickable(line, partial(pick, index)) for index, line in enumerate(lines)]
    row_to_keep_in_view = 0 if selected is None else selected
    height_under_heading = max(height - 1, 1)
    return [heading_line, *around(lines, row_to_keep_in_view, height_under_heading)]


def advice_status(advice: Advice) -> str:
    """Return a short label for the solver's progress or for how sure its advice is, or ""."""
    if advice.progress < 1:
        return f"thinking {advice.progress:.0%}"
    if advice.sampled:
        return "estimated"
    if advice.proved:
        return "proved best"
    return ""
