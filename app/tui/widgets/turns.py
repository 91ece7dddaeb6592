"""The pictures of a review: each guess with its scores, and how it split the candidates."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from app.tui.widgets.charts import columns
from app.tui.widgets.games import Look
from app.tui.widgets.inks import Inks
from app.tui.widgets.lines import Line, Span, apart, around, gap, table
from core import Round
from core.phrases import counted

if TYPE_CHECKING:
    from core.solver import Turn


def _guess(round: Round, row: int, look: Look, inks: Inks, width: int) -> Line:
    """Several boards have no one feedback to show."""
    if len(round.boards) > 1:
        solved = any(board.solved and len(board.clues) == row + 1 for board in round.boards)
        return [*look.spelled(round.guesses[row]), Span(" ✓" if solved else "", "good")]
    return look.in_line(round.boards[0].clues[row], inks, width)


def _rows(rows: list[list[Line]], selected: int, width: int, height: int) -> list[Line]:
    """Under a heading, and spaced out if there is room."""
    heading, *lines = table(rows, width, most_spacing=4)
    if 2 * len(lines) > height:
        return [heading, *around(lines, selected, height - 1)]
    return [heading, *(spaced for line in lines for spaced in (line, []))]


def _left(round: Round, row: int) -> str:
    boards = round.rewound(row + 1).unsolved
    return f"{sum(len(board.candidates) for board in boards):,}" if boards else ""


def your_game(
    round: Round,
    turns: Sequence["Turn"],
    selected: int,
    select: Callable[[int], None],
    look: Look,
    inks: Inks,
    size: tuple[int, int],
) -> list[Line]:
    width, height = size
    rows = [[[], *([Span(name, "faint")] for name in ("left", "skill", "luck", "better"))]]
    for row in range(len(round.guesses)):
        scores: list[Line] = [[Span("…", "faint")], [], []]
        if row < len(turns):
            turn = turns[row]
            better = look.spelled(turn.best.guess) if turn.best != turn.played else []
            ink = "good" if turn.skill >= 90 else "alert" if turn.skill < 50 else "strong"
            scores = [[Span(str(turn.skill), ink)], [Span(str(turn.luck))], better]
        marker = Span("▸ " if row == selected else "  ", "accent")
        guess = _guess(round, row, look, inks, width - 22 - round.rules.length)
        cells = [[marker, *guess], [Span(_left(round, row), "muted")], *scores]
        rows.append([[s._replace(target=partial(select, row)) for s in cell] for cell in cells])
    return _rows(rows, selected, width, height)


def solvers_game(
    round: Round, selected: int, look: Look, inks: Inks, size: tuple[int, int]
) -> list[Line]:
    width, height = size
    rows = [[[], [Span("left", "faint")]]]
    rows += [
        [_guess(round, row, look, inks, width - 5), [Span(_left(round, row), "muted")]]
        for row in range(len(round.guesses))
    ]
    if not round.over:
        rows.append([[Span("…", "faint")], []])
    return _rows(rows, selected, width, height)


def split_chart(turn: "Turn", width: int, height: int) -> list[Line]:
    """The groups from largest to smallest, with the one that had the secret picked out."""
    count = min(len(turn.groups), width)
    shown = [len(turn.groups) * column // count for column in range(count)]
    landed = max(column for column, group in enumerate(shown) if group <= turn.landed)
    shown[landed] = turn.landed
    step = min(width // count, 3)
    lines = columns([turn.groups[group] for group in shown], landed, step, height - 2)
    pointer = [gap(landed * step), Span("▲", "latest")]
    caption = f"{counted(len(turn.groups), 'group')}, largest {turn.groups[0]:,}"
    return [*lines, pointer, apart([Span(caption, "faint")], [], width)]
