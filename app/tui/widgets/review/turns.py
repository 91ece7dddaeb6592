"""The tables of a review: each guess with its scores, and how it split the candidates."""

from collections.abc import Callable, Sequence
from functools import partial

from app.session.coach.review import ReplyGroup
from app.text.figures import figures_text, guess_cost_text, signed
from app.text.review_figures import grade_word, rating_figures
from app.tui.widgets.board.look import GameLook
from app.tui.widgets.canvas.inks import Inks
from app.tui.widgets.canvas.lines import (
    Line,
    Span,
    around,
    clickable,
    gap,
    heading_row,
    paragraph,
    pointer,
    stacked,
    table,
    width_of,
)
from core import Round, Suggestion
from core.coach.grades import Grade
from core.coach.lessons import Judgement
from core.coach.story import Turn
from core.phrases import counted, percent

GRADE_INKS = {
    Grade.GOOD: "good",
    Grade.INACCURACY: "strong",
    Grade.MISTAKE: "near",
    Grade.BLUNDER: "alert",
}
GRADE_MARKS = {Grade.GOOD: "", Grade.INACCURACY: "?!", Grade.MISTAKE: "?", Grade.BLUNDER: "??"}
"""The marks of chess, which stand for the grades where their names don't fit."""
PENDING_ELLIPSIS = Span("…", "faint")
_MOST_COLUMN_SPACING = 4
_COUNT_WIDTH = len(" left")
_MARK_WIDTH = 2
_GRADE_WIDTH = max(map(len, Grade))
_SCORES_WIDTH = len("▸  3,000 0.00 +0.00 ")  # a row of the player's game but its guess and grade
_WIDEST_METRICS_TABLE = 46

# The two games


def your_game(
    round: Round,
    board: int,
    turns: Sequence[Turn],
    selected: int,
    select: Callable[[int], None],
    look: GameLook,
    inks: Inks,
    size: tuple[int, int],
) -> list[Line]:
    """Draw a table of the player's guesses on the board at index `board`.

    `turns` has the reviews of the guesses that have been analysed so far. The row at index
    `selected` has an arrow. A click on a row calls `select` with that row's index.
    """
    width, height = size
    guess_width = width - _SCORES_WIDTH - _MARK_WIDTH
    guess_lines = draw_guesses(round, board, look, inks, size=(guess_width, height))
    widest_guess = max(map(width_of, guess_lines), default=0)
    names_grades = widest_guess + _SCORES_WIDTH + _GRADE_WIDTH <= width
    rows = [heading_row("", "left", "cost", "", "luck")]
    for row, guess_line in enumerate(guess_lines):
        cells = [[pointer(row == selected), *guess_line], count_cell(round, board, row)]
        if row < len(turns):
            cells += _score_cells(turns[row], names_grade=names_grades)
        else:
            cells += [[PENDING_ELLIPSIS], [], []]  # this guess hasn't been analysed yet
        rows.append([clickable(cell, partial(select, row)) for cell in cells])
    return draw_game_table(rows, selected, width, height)


def solvers_game(
    round: Round, board: int, selected: int, look: GameLook, inks: Inks, size: tuple[int, int]
) -> list[Line]:
    """Draw a table of the solver's guesses on the board at index `board`.

    Each row has the number of candidates left, and an ellipsis follows while the solver is still
    playing. If the table is too tall, the row at index `selected` is kept in view.
    """
    width, height = size
    guesses = draw_guesses(round, board, look, inks, size=(width - _COUNT_WIDTH, height))
    rows = [heading_row("", "left")]
    for row, guess in enumerate(guesses):
        rows.append([guess, count_cell(round, board, row)])
    if not round.over:
        rows.append([[PENDING_ELLIPSIS], []])
    return draw_game_table(rows, selected, width, height)


def draw_guesses(
    round: Round, board: int, look: GameLook, inks: Inks, size: tuple[int, int]
) -> list[Line]:
    """Draw one line for each guess of a round, with its feedback on the board at index `board`.

    Guesses made after that board was solved have no feedback there, and are drawn as faint text.
    """
    width, height = size
    spaced = _has_room_for_spacing(len(round.guesses), height)
    clues = round.boards[board].clues
    lines = [look.draw_clue_line(clue, inks, width, spaced=spaced) for clue in clues]
    later_guesses = round.guesses[len(clues) :]
    return lines + [[Span(look.capital(guess), "faint")] for guess in later_guesses]


def count_cell(round: Round, board: int, row: int) -> Line:
    """Return a table cell with the number of likely candidates left after a row's guess.

    The cell is empty if the board at index `board` was solved by then.
    """
    after_row = round.boards[board].rewound(row + 1)
    if after_row.solved:
        return []
    return [Span(f"{len(after_row.likely):,}", "muted")]


def _score_cells(turn: Turn, *, names_grade: bool) -> list[Line]:
    """Return table cells for a guess's cost, its grade as a word or a mark, and its luck."""
    grade = turn.judgement.grade
    ink = GRADE_INKS[grade]
    if names_grade:
        name = grade_word(turn.judgement).ljust(_GRADE_WIDTH)
        grade_span = Span(name, "faint" if grade is Grade.GOOD else ink)
    else:
        grade_span = grade_mark(grade)
    cost = Span(guess_cost_text(turn.cost), ink)
    luck = Span(signed(turn.saved), "muted")
    return [[cost], [grade_span], [luck]]


def grade_mark(grade: Grade) -> Span:
    """Return a grade's mark, such as "?!", padded so that all are equally wide."""
    return Span(GRADE_MARKS[grade].ljust(_MARK_WIDTH), GRADE_INKS[grade])


def draw_game_table(rows: list[list[Line]], selected: int, width: int, height: int) -> list[Line]:
    """Draw a table whose first row is its heading.

    If there is room, a blank line follows each of the other rows. If not, they are cut to the
    height, keeping the one at index `selected` in view.
    """
    heading, *lines = table(rows, width, max_column_gap=_MOST_COLUMN_SPACING)
    if not _has_room_for_spacing(len(lines), height):
        return [heading, *around(lines, selected, height - 1)]
    spaced_lines = [heading]
    for line in lines:
        spaced_lines += [line, []]
    return spaced_lines


def _has_room_for_spacing(row_count: int, height: int) -> bool:
    """Whether this many rows fit under a heading with blank lines between them."""
    return 2 * row_count <= height


# One guess in detail


def group_list(
    groups: Sequence[ReplyGroup], look: GameLook, inks: Inks, size: tuple[int, int]
) -> list[Line]:
    """Draw a line for each group that fits, and a last line that counts any that don't.

    A group is the candidates that would give a guess the same feedback. `groups` must be sorted
    with the largest first.
    """
    if not groups:
        return []
    width, height = size
    shown = _groups_to_show(groups, height)
    count_width = len(f"{groups[0].size:,}")
    lines = [_draw_group(group, look, inks, count_width, width) for group in shown]
    hidden_count = len(groups) - len(shown)
    if hidden_count:
        lines.append([gap(1), Span(f"and {counted(hidden_count, 'more group')}", "faint")])
    return lines


def _groups_to_show(groups: Sequence[ReplyGroup], height: int) -> list[ReplyGroup]:
    """Return the first groups, as many as fit the height.

    If the group that contains the secret would be cut off, it replaces the last one shown.
    """
    if len(groups) <= height:
        return list(groups)
    shown_count = max(height - 1, 1)  # the last line says how many more there are
    shown = list(groups[:shown_count])
    for group in groups[shown_count:]:
        if group.has_secret:
            shown[-1] = group
    return shown


def _draw_group(
    group: ReplyGroup, look: GameLook, inks: Inks, count_width: int, width: int
) -> Line:
    """Draw one group of candidates: the feedback they share, their number, and the words that fit.

    The number is right-aligned in `count_width` cells. An arrow marks the secret's group.
    """
    ink = "strong" if group.has_secret else "muted"
    word_length = len(group.clue.guess)
    line = [
        Span("▸" if group.has_secret else " ", "accent"),
        *look.draw_clue_line(group.clue, inks, width=word_length),
        Span(f" {group.size:>{count_width},} ", ink),
    ]
    width_left = width - width_of(line)
    words_that_fit = width_left // (word_length + 1)  # each word has a space before it
    words = group.words[:words_that_fit]
    line += [Span(f" {look.capital(word)}", ink) for word in words]
    is_cut_short = 0 < len(words) < group.size
    if is_cut_short and width_of(line) < width:
        line.append(Span("…", "faint"))
    return line


def maths(
    judgement: Judgement, luck: int | None, look: GameLook, size: tuple[int, int]
) -> list[Line]:
    """Draw a guess's statistics over its ratings. A guess that is only tried has no `luck`."""
    width, height = size
    ratings = figures_text(rating_figures(judgement.skill, luck))
    rating_lines = paragraph(f"From 0 to 99: {ratings}", width, "muted")
    return stacked([_figures_table(judgement, look, width), rating_lines], height)


def _figures_table(judgement: Judgement, look: GameLook, width: int) -> list[Line]:
    """Draw a table that compares the guess that was played with the best guess, if that differs.

    The columns are the expected number of guesses to finish, the information gained in bits, the
    most candidates that could be left, and the chance of losing.
    """
    rows = [heading_row("", "guesses to go", "bits", "worst", "loses")]
    rows.append(_metrics_row(judgement.played, look))
    if judgement.best != judgement.played:
        rows.append(_metrics_row(judgement.best, look))
    return table(rows, min(width, _WIDEST_METRICS_TABLE))


def _metrics_row(suggestion: Suggestion, look: GameLook) -> list[Line]:
    """Return the cells for a guess, its expected guesses, bits, largest group and risk of loss."""
    return [
        look.draw_word(suggestion.guess),
        [Span(f"{suggestion.expected:.3f}")],
        [Span(f"{suggestion.information:.2f}")],
        [Span(f"{suggestion.largest_group:,}")],
        [Span(percent(suggestion.risk))],
    ]
