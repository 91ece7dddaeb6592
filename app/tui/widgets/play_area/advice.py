"""The solver's best guesses, in a player's words or, one key further in, with the mathematics."""

from collections.abc import Callable
from functools import partial

from app.tui.widgets.board.games import GameLook
from app.tui.widgets.canvas.inks import Inks
from app.tui.widgets.canvas.lines import Line, Span, around, table
from core import Advice, Clue, Suggestion
from core.coach.corrections import Repairs
from core.phrases import percent

_Columns = dict[str, Callable[[Suggestion], str]]
_PLAIN: _Columns = {
    "to go": lambda s: f"{s.expected:.2f}",
    "at worst": lambda s: f"{s.largest_group:,} left",
    "wins": lambda s: percent(s.chance) if s.candidate else "-",
}
_MATHS: _Columns = {
    "mean": lambda s: f"{s.expected:.3f}",
    "bits": lambda s: f"{s.information:.2f}",
    "groups": lambda s: str(s.groups),
    "loses": lambda s: percent(s.risk) if s.risk else "-",
}


def advice_table(
    advice: Advice | None,
    look: GameLook,
    size: tuple[int, int],
    selected: int | None,
    pick: Callable[[int], None],
    *,
    maths: bool,
) -> list[Line]:
    """A click on a row calls `pick` with its number."""
    if advice is None:
        return [[Span("Thinking…", "faint")]]
    columns = _MATHS if maths else _PLAIN
    rows = [[[], *([Span(name, "faint")] for name in columns)]]
    for number, suggestion in enumerate(advice.suggestions):
        ink = "strong" if number == selected else "muted"
        cells = ([Span(cell(suggestion), ink)] for cell in columns.values())
        rows.append([look.spelled(suggestion.guess), *cells])
    return _choices(rows, size, selected, pick)


def correction_table(
    repairs: Repairs,
    look: GameLook,
    inks: Inks,
    size: tuple[int, int],
    selected: int | None,
    pick: Callable[[int], None],
) -> list[Line]:
    rows: list[list[Line]] = [[[], [Span("leaves", "faint")]]]
    for row, reply, count in repairs.corrections:
        clue = look.in_line(Clue(repairs.board.guesses[row], reply), inks, size[0] - 15)
        rows.append([[Span(f"row {row + 1} ", "muted"), *clue], [Span(f"{count:,}")]])
    return _choices(rows, size, selected, pick) if repairs.corrections else []


def _choices(
    rows: list[list[Line]], size: tuple[int, int], selected: int | None, pick: Callable[[int], None]
) -> list[Line]:
    """A table under a heading, with a cursor."""
    width, height = size
    for number, row in enumerate(rows, -1):
        row[0] = [Span("▸ " if number == selected else "  ", "accent"), *row[0]]
    heading, *lines = table(rows, width)
    lines = [[s._replace(target=partial(pick, n)) for s in line] for n, line in enumerate(lines)]
    return [heading, *around(lines, selected or 0, max(height - 1, 1))]


def advice_status(advice: Advice | None) -> str:
    """For a panel's subtitle."""
    if advice is None:
        return ""
    if advice.progress < 1:
        return f"thinking {advice.progress:.0%}"
    return "estimated" if advice.sampled else "proved best" if advice.proved else ""
