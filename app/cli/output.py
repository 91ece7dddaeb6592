"""Coloured tables and progress bars. Rich is loaded only when there is one to draw."""

import json
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any

import click

from core import COLORS, Clue, Mastermind, Rules, Wordle

if TYPE_CHECKING:
    from rich.text import Text

_PATIENCE = 0.4  # seconds of work before a progress bar is worth its flicker
_TILES = ("bright_white on bright_black", "black on bright_yellow", "black on green")
_PEGS = COLORS | {"O": "dark_orange", "W": "default"}


def print_json(value: Any) -> None:
    click.echo(json.dumps(value))


def print_table(
    columns: Sequence[str], rows: Iterable[Sequence["str | Text"]], left: int = 1
) -> None:
    """The first `left` columns are text, and the rest figures. No cell is read as markup."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, header_style="dim", pad_edge=False, padding=(0, 1))
    for place, name in enumerate(columns):
        prose = name == "meaning"
        table.add_column(
            name, no_wrap=not prose, justify="left" if place < left or prose else "right"
        )
    table.columns[0].style = "cyan"
    for row in rows:
        table.add_row(*(Text(cell) if isinstance(cell, str) else cell for cell in row))
    Console().print(table)


def tiles(rules: Rules, clue: Clue) -> "Text":
    from rich.text import Text

    if isinstance(rules, Wordle):
        return Text.assemble(
            *((rules.capital(s), _TILES[mark]) for s, mark in zip(*clue, strict=True))
        )
    if isinstance(rules, Mastermind):
        return Text.assemble(*((peg, f"bold {_PEGS[peg]}") for peg in clue.guess))
    return Text(rules.capital(clue.guess))


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with the share that is done."""
    start = time.monotonic()
    updates: list[Callable[[float], None]] = []

    def report(share: float) -> None:
        if not updates and time.monotonic() - start > _PATIENCE and sys.stderr.isatty():
            from rich.console import Console
            from rich.progress import Progress

            columns = Progress.get_default_columns()[:3]
            bar = shown.enter_context(
                Progress(*columns, console=Console(stderr=True), transient=True)
            )
            task = bar.add_task(label, total=1)
            updates.append(lambda share: bar.update(task, completed=share))
        for update in updates:
            update(share)

    with ExitStack() as shown:
        yield report


def note_sampling() -> None:
    click.echo("Too large to hold in full: the solver worked on a sample.", err=True)
