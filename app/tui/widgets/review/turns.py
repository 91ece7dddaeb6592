"""The tables of a review: each guess with its scores, and how it split the candidates."""

from collections.abc import Callable, Sequence
from functools import partial

from app.session.coach.review import ReplyGroup
from app.tui.widgets.board.look import GameLook
from app.tui.widgets.canvas.inks import Inks
from app.tui.widgets.canvas.lines import (
    Line,
    Span,
    around,
    clickable,
    gap,
    heading_row,
    pointer,
    table,
    width_of,
)
from core import Round, Suggestion
from core.coach.lessons import Judgement
from core.coach.story import Turn
from core.phrases import counted, percent

_BLUNDER = 0.3  # guesses: a faulted guess that costs this much is shown in alert
_PENDING = Span("…", "faint")
_MOST_COLUMN_SPACING = 4
_COUNT_WIDTH = len(" left")
_SCORES_WIDTH = 28  # for the arrow and every column of the player's game but its two words
_WIDEST_MATHEMATICS = 46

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
    """Draw the player's guesses on one board, with the scores of the `turns` judged so far.

    A click on a row calls `select` with its index.
    """
    width, height = size
    guess_width = width - _SCORES_WIDTH - round.rules.length
    guesses = _draw_guesses(round, board, look, inks, size=(guess_width, height))
    rows = [heading_row("", "left", "cost", "skill", "luck", "better")]
    for row, guess in enumerate(guesses):
        cells = [[pointer(row == selected), *guess], _count_cell(round, board, row)]
        if row < len(turns):
            cells += _score_cells(turns[row], look)
        else:
            cells += [[_PENDING], [], [], []]
        rows.append([clickable(cell, partial(select, row)) for cell in cells])
    return _draw_game_table(rows, selected, width, height)


def solvers_game(
    round: Round, board: int, selected: int, look: GameLook, inks: Inks, size: tuple[int, int]
) -> list[Line]:
    """Draw the solver's guesses so far on one board, each with the candidates that it left."""
    width, height = size
    guesses = _draw_guesses(round, board, look, inks, size=(width - _COUNT_WIDTH, height))
    rows = [heading_row("", "left")]
    for row, guess in enumerate(guesses):
        rows.append([guess, _count_cell(round, board, row)])
    if not round.over:
        rows.append([[_PENDING], []])
    return _draw_game_table(rows, selected, width, height)


def _draw_guesses(
    round: Round, board: int, look: GameLook, inks: Inks, size: tuple[int, int]
) -> list[Line]:
    """Draw a line for each guess with its reply on a board, or faintly once the board is solved."""
    width, height = size
    spaced = _has_room_for_spacing(len(round.guesses), height)
    clues = round.boards[board].clues
    lines = [look.in_line(clue, inks, width, spaced=spaced) for clue in clues]
    later_guesses = round.guesses[len(clues) :]
    return lines + [[Span(look.capital(guess), "faint")] for guess in later_guesses]


def _count_cell(round: Round, board: int, row: int) -> Line:
    """Return the number of likely candidates that a row left, or nothing once it is solved."""
    after_row = round.boards[board].rewound(row + 1)
    if after_row.solved:
        return []
    return [Span(f"{len(after_row.likely):,}", "muted")]


def _score_cells(turn: Turn, look: GameLook) -> list[Line]:
    """Return the cells for a turn's cost, skill and luck, and a better guess if it was faulted."""
    judgement = turn.judgement
    cost = Span(f"{turn.cost:.2f}", _cost_ink(turn))
    skill = Span("forced", "faint") if judgement.forced else Span(str(turn.skill))
    luck = Span(str(turn.luck))
    better = look.spelled(turn.best.guess) if judgement.is_mistake else []
    return [[cost], [skill], [luck], better]


def _cost_ink(turn: Turn) -> str:
    """Return the ink for the cost of a good guess, of a blunder, or of a lesser mistake."""
    if not turn.judgement.is_mistake:
        return "good"
    if turn.cost >= _BLUNDER:
        return "alert"
    return "strong"


def _draw_game_table(rows: list[list[Line]], selected: int, width: int, height: int) -> list[Line]:
    """Draw a heading and its rows, spaced out if there is room, or else around the selected one."""
    heading, *lines = table(rows, width, most_spacing=_MOST_COLUMN_SPACING)
    if not _has_room_for_spacing(len(lines), height):
        return [heading, *around(lines, selected, height - 1)]
    spaced_lines = [heading]
    for line in lines:
        spaced_lines += [line, []]
    return spaced_lines


def _has_room_for_spacing(rows: int, height: int) -> bool:
    """Whether this many rows fit under a heading with blank lines between them."""
    return 2 * rows <= height


# One guess in detail


def group_list(
    groups: Sequence[ReplyGroup], look: GameLook, inks: Inks, size: tuple[int, int]
) -> list[Line]:
    """Draw the largest groups that a guess splits the candidates into, and say how many remain."""
    if not groups:
        return []
    width, height = size
    shown = _groups_to_show(groups, height)
    size_width = len(f"{groups[0].size:,}")
    lines = [_draw_group(group, look, inks, size_width, width) for group in shown]
    left_out = len(groups) - len(shown)
    if left_out:
        lines.append([gap(1), Span(f"and {counted(left_out, 'more group')}", "faint")])
    return lines


def _groups_to_show(groups: Sequence[ReplyGroup], height: int) -> list[ReplyGroup]:
    """Return the first groups that fit, with the secret's in place of the last if need be."""
    if len(groups) <= height:
        return list(groups)
    room = max(height - 1, 1)  # the last line says how many more there are
    shown = list(groups[:room])
    for group in groups[room:]:
        if group.has_secret:
            shown[-1] = group
    return shown


def _draw_group(group: ReplyGroup, look: GameLook, inks: Inks, size_width: int, width: int) -> Line:
    """Draw a group's reply, its size, and as many of its words as fit. The secret's is marked."""
    ink = "strong" if group.has_secret else "muted"
    length = len(group.clue.guess)
    line = [
        Span("▸" if group.has_secret else " ", "accent"),
        *look.in_line(group.clue, inks, length),
        Span(f" {group.size:>{size_width},} ", ink),
    ]
    words_that_fit = (width - width_of(line)) // (length + 1)
    words = group.words[:words_that_fit]
    line += [Span(f" {look.capital(word)}", ink) for word in words]
    is_cut_short = 0 < len(words) < group.size
    if is_cut_short and width_of(line) < width:
        line.append(Span("…", "faint"))
    return line


def figures_table(judgement: Judgement, look: GameLook, width: int) -> list[Line]:
    """Draw a table of the figures for the guess that was played and, if it differs, the best."""
    rows = [heading_row("", "guesses to go", "bits", "worst", "loses")]
    rows.append(_mathematics_row(judgement.played, look))
    if judgement.best != judgement.played:
        rows.append(_mathematics_row(judgement.best, look))
    return table(rows, min(width, _WIDEST_MATHEMATICS))


def _mathematics_row(suggestion: Suggestion, look: GameLook) -> list[Line]:
    """Return the cells for a guess, its guesses to go, its bits, its largest group and its risk."""
    return [
        look.spelled(suggestion.guess),
        [Span(f"{suggestion.expected:.3f}")],
        [Span(f"{suggestion.information:.2f}")],
        [Span(f"{suggestion.largest_group:,}")],
        [Span(percent(suggestion.risk))],
    ]
