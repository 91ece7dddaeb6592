"""The table of both sides' guesses, in the review of a duel or a match."""

from collections.abc import Callable, Sequence
from functools import partial

from app.text.rounds import SideNames
from app.tui.widgets.board.look import GameLook
from app.tui.widgets.canvas.inks import Inks
from app.tui.widgets.canvas.lines import (
    Line,
    Span,
    clickable,
    gap,
    heading_row,
    padded,
    pointer,
    shortened,
    width_of,
)
from app.tui.widgets.review.turns import (
    GRADE_INKS,
    PENDING_ELLIPSIS,
    count_cell,
    draw_game_table,
    draw_guesses,
    grade_mark,
)
from core import Duel
from core.coach.story import Turn
from core.phrases import percent

_FIGURES_WIDTH = len("▸  3,000 100% ?! │  3,000")  # a row without its three words
_BETTER_WIDTH = len(" better")
_DISPENSABLE_COLUMNS = (4, 6, 1, 3)  # the better guess, both sides' counts, and the grade


def both_sides(
    duel: Duel,
    names: SideNames,
    turns: Sequence[Turn],
    selected: int,
    select: Callable[[int], None],
    look: GameLook,
    inks: Inks,
    size: tuple[int, int],
) -> list[Line]:
    """Draw a table of the player's guesses, with the rival's beside them.

    `turns` has the reviews of the player's guesses so far. The row at index `selected` has an
    arrow, and a click on a row calls `select` with its index.
    """
    width, height = size
    row_count = max(len(duel.player.guesses), len(duel.rival.guesses))
    better_width = max(_BETTER_WIDTH, duel.player.rules.length + 1)
    clue_width = (width - _FIGURES_WIDTH - better_width) // 2
    # Both sides' rows are spaced out, or else neither's are.
    clue_size = (clue_width, height if 2 * row_count <= height else 0)
    own_clues = draw_guesses(duel.player, 0, look, inks, clue_size)
    rivals_clues = draw_guesses(duel.rival, 0, look, inks, clue_size)
    rivals_width = max([clue_width // 2, *map(width_of, rivals_clues)])

    def rivals_cell(line: Line) -> Line:
        return [Span("│ ", "faint"), *padded(line, rivals_width)]

    own_name = [gap(2), Span(names.own, "strong")]
    rivals_name = rivals_cell([Span(shortened(names.rival, rivals_width), "strong")])
    own_headings = heading_row("left", "win", "", "better")
    rows = [[own_name, *own_headings, rivals_name, *heading_row("left")]]
    for row in range(row_count):
        cells: list[Line] = [[], [], [], [], []]
        if row < len(own_clues):
            clue = [pointer(row == selected), *own_clues[row]]
            cells = [clue, count_cell(duel.player, 0, row), *_verdict_cells(turns, row, look)]
        if row < len(rivals_clues):
            cells += [rivals_cell(rivals_clues[row]), count_cell(duel.rival, 0, row)]
        else:
            cells += [rivals_cell([]), []]
        rows.append([clickable(cell, partial(select, row)) for cell in cells])
    return draw_game_table(_narrowed(rows, width), selected, width, height)


def _narrowed(rows: list[list[Line]], width: int) -> list[list[Line]]:
    """Return a table's rows without as many of the dispensable columns as keep it from fitting."""
    widths = [max(map(width_of, cells)) for cells in zip(*rows, strict=True)]
    kept = list(range(len(widths)))
    for column in _DISPENSABLE_COLUMNS:
        gaps = len(kept) - 1
        if sum(widths[each] for each in kept) + gaps > width:
            kept.remove(column)
    return [[cells[column] for column in kept] for cells in rows]


def _verdict_cells(turns: Sequence[Turn], row: int, look: GameLook) -> list[Line]:
    """Return cells for a guess's chance of winning and grade and, after a slip, a better guess."""
    if row >= len(turns):
        return [[PENDING_ELLIPSIS], [], []]
    turn = turns[row]
    better = look.draw_word(turn.best.guess) if turn.judgement.is_mistake else []
    grade = turn.judgement.grade
    chance = Span(percent(turn.race.played_chance), GRADE_INKS[grade])
    return [[chance], [grade_mark(grade)], better]
