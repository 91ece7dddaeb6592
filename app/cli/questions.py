"""The options that answer a file's questions, for the commands that read people's histories."""

import functools
import shlex
from collections.abc import Callable
from typing import Any

import click

from app.importing.readers.dates import ORDERS
from app.importing.readers.questions import AmbiguousDates, Answers, ForeignWords, UnsureColumns
from app.importing.readers.roles import ChosenRoles, Role, ShownColumn, TableTop
from core import GameError
from core.phrases import listed

_ADVICE_BY_QUESTION: dict[type[GameError], str] = {
    AmbiguousDates: " Give --dates dmy if the day comes first, or mdy if the month does.",
    ForeignWords: " If these are the New York Times's puzzles all the same, give --newspaper.",
}
_ROLES_LISTED = listed(f"{role} (ignored)" if role is Role.IGNORED else role for role in Role)
_WIDEST_CELL = 20
_LINE_WIDTH = 78  # with its indent, a line fits 80 columns
_COLUMN_GAP = "  "


def _read_roles(text: str) -> ChosenRoles:
    """Return the roles in a list such as `date,player,score,-`, which may follow `SHEET=`."""
    sheet, _, roles = text.rpartition("=")
    words = [word.strip().lower() for word in roles.split(",")]
    for word in words:
        if word not in list(Role):
            message = f"{word!r} isn't a role. They are {_ROLES_LISTED}"
            raise click.BadParameter(message, param_hint="--columns")
    return ChosenRoles(tuple(map(Role, words)), sheet)


def _option_for(sheet: str, roles: tuple[Role, ...]) -> str:
    """Return the option that gives these roles, as it is typed in a shell."""
    value = ",".join(roles)
    if sheet:
        value = f"{sheet}={value}"
    return f"--columns {shlex.quote(value)}"


def answering_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options that answer questions. It receives them together, as `answers`."""

    @click.option(
        "--columns",
        metavar="[SHEET=]ROLES",
        multiple=True,
        help="What a table's columns hold, such as date,player,score,-",
    )
    @click.option("--score", metavar="COLUMN", help="The heading or number of a table's scores.")
    @click.option("--dates", type=click.Choice(ORDERS), help="The order of a table's dates.")
    @click.option("--newspaper", is_flag=True, help="Take odd words for the New York Times's.")
    @functools.wraps(command)
    def with_answers(
        columns: tuple[str, ...],
        score: str | None,
        dates: str | None,
        newspaper: bool,
        **others: Any,
    ) -> None:
        if columns and score:
            raise click.UsageError("--score doesn't go with --columns")
        roles = tuple(map(_read_roles, columns))
        answers = Answers(dates=dates, columns=roles, score=score, is_new_york_times=newspaper)
        command(answers=answers, **others)

    return with_answers


def advice_for(refusal: GameError) -> str:
    """Return what to add to a refusal, to name the option that answers it, or "" if none does."""
    if not isinstance(refusal, UnsureColumns):
        return _ADVICE_BY_QUESTION.get(type(refusal), "")
    table = refusal.table
    lines = [
        "",
        "",
        *(f"  {line}".rstrip() for line in _table_lines(table)),
        "",
        "Say what each column holds, by correcting this option if need be:",
        "",
        f"  {_option_for(table.sheet, table.roles)}",
        "",
        click.wrap_text(f"The roles are {_ROLES_LISTED}.", _LINE_WIDTH),
    ]
    if table.sheet:
        leaving_out = _option_for(table.sheet, (Role.IGNORED,))
        lines.append("Without the sheet's name, they are for every sheet with that many columns.")
        lines.append(f"To leave this sheet out, give {leaving_out}")
        lines.append("Keep any --columns that you gave for other sheets.")
    return "\n".join(lines)


def _table_lines(table: TableTop) -> list[str]:
    """Return a table's first rows under its roles. A wide table goes on in further blocks."""
    lines: list[str] = []
    block: list[str] = []
    for column in table.columns:
        cells = _aligned_cells(column, with_heading=table.has_headings)
        if block and len(block[0] + cells[0]) > _LINE_WIDTH:
            lines += [*block, ""]
            block = []
        block = block or [""] * len(cells)
        block = [line + cell + _COLUMN_GAP for line, cell in zip(block, cells, strict=True)]
    return lines + block


def _aligned_cells(column: ShownColumn, *, with_heading: bool) -> list[str]:
    """Return a column's role, heading and cells, all cut or padded to one width."""
    from rich.cells import cell_len, set_cell_size

    heading = [column.heading] if with_heading else []
    cells = [f"[{column.role}]", *heading, *column.cells]
    width = min(max(map(cell_len, cells)), _WIDEST_CELL)
    return [set_cell_size(cell, width) for cell in cells]
