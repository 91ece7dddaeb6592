"""What commands print: JSON, tables and progress bars. Rich is loaded only to draw one."""

import json
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from math import ceil
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from rich.text import Text

MOST_LISTED = 10
"""The lines of a list in a message. The rest are only counted."""

_SECONDS_BEFORE_A_BAR = 0.4  # for shorter work, a progress bar would only flicker

JsonObject = dict[str, object]
ReportProgress = Callable[[float], None]
"""A function to call with the share of the work that is done."""


def print_json(value: JsonObject) -> None:
    click.echo(json.dumps(value))


def int_if_whole(figure: float) -> float:
    """Return a figure that prints as 8 rather than 8.0, and as 0 rather than -0.0."""
    return int(figure) if figure == int(figure) else figure


def print_table(
    headings: Sequence[str],
    rows: Iterable[Sequence["str | Text"]],
    *,
    text_columns: int = 1,
    ends_in_prose: bool = False,
) -> None:
    """Print a table of some columns of text and then figures. No cell is read as markup.

    If it `ends_in_prose`, its last column is text too, and may wrap.
    """
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, header_style="dim", pad_edge=False, padding=(0, 1))
    for number, heading in enumerate(headings, 1):
        is_prose = ends_in_prose and number == len(headings)
        is_text = is_prose or number <= text_columns
        table.add_column(heading, no_wrap=not is_prose, justify="left" if is_text else "right")
    table.columns[0].style = "cyan"
    for row in rows:
        cells = [Text(cell) if isinstance(cell, str) else cell for cell in row]
        table.add_row(*cells)
    Console().print(table)


def chart_bar(count: int, largest: int, width: int) -> str:
    """Return a count's bar, in a chart where the largest fills the width. Only 0 has no bar."""
    return "▇" * ceil(width * count / largest)


def note_list(heading: str, lines: Sequence[str], most: int | None = MOST_LISTED) -> None:
    """Print a message with indented lines under it, and count any beyond the `most`."""
    shown = list(lines[:most])
    left_out = len(lines) - len(shown)
    if left_out:
        shown.append(f"and {left_out:,} more")
    click.echo("\n  ".join([heading, *shown]), err=True)


def note_sampling() -> None:
    click.echo("Too large to hold in full: the solver worked on a sample.", err=True)


@contextmanager
def progress_bar(label: str) -> Iterator[ReportProgress]:
    """Yield a function that takes progress, and shows it in a terminal once the work is slow."""
    start = time.monotonic()
    update_bar: ReportProgress | None = None

    def report(share: float) -> None:
        nonlocal update_bar
        if update_bar is None:
            is_slow = time.monotonic() - start > _SECONDS_BEFORE_A_BAR
            if not is_slow or not sys.stderr.isatty():
                return
            update_bar = cleanup.enter_context(_visible_bar(label))
        update_bar(share)

    with ExitStack() as cleanup:
        yield report


@contextmanager
def _visible_bar(label: str) -> Iterator[ReportProgress]:
    """Draw a progress bar on standard error, yield a function that moves it, and then erase it."""
    from rich.console import Console
    from rich.progress import Progress

    *columns, _time_remaining = Progress.get_default_columns()
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=1)
        yield lambda share: bar.update(task, completed=share)
