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
"""The most lines of a list that a message shows. The rest are only counted."""

_SECONDS_BEFORE_A_BAR = 0.4  # for shorter work, a progress bar would only flicker

JsonObject = dict[str, object]
ReportProgress = Callable[[float], None]
"""A function to call with the fraction of the work that is done, from 0 to 1."""


def print_json(value: JsonObject) -> None:
    click.echo(json.dumps(value))


def int_if_whole(number: float) -> float:
    """Return a whole number as an int, so that it prints as 8 and not 8.0, or 0 and not -0.0.

    Any other number is returned unchanged.
    """
    return int(number) if number == int(number) else number


def print_table(
    headings: Sequence[str],
    rows: Iterable[Sequence["str | Text"]],
    *,
    text_columns: int = 1,
    ends_in_prose: bool = False,
) -> None:
    """Print a table on standard output. No cell is interpreted as Rich's markup.

    The first `text_columns` columns are aligned left, and the others, which hold numbers, right.
    With `ends_in_prose`, the last column is also aligned left, and may wrap.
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
    """Return a bar of blocks for `count`, scaled so that `largest` is `width` characters long.

    The length is rounded up, so that only a count of 0 has an empty bar.
    """
    return "▇" * ceil(width * count / largest)


def print_listed_message(
    heading: str, lines: Sequence[str], line_limit: int | None = MOST_LISTED
) -> None:
    """Print a heading with indented lines under it, on standard error.

    Lines beyond `line_limit` are replaced by a count, such as "and 3 more". None shows them all.
    """
    shown = list(lines[:line_limit])
    left_out_count = len(lines) - len(shown)
    if left_out_count:
        shown.append(f"and {left_out_count:,} more")
    click.echo("\n  ".join([heading, *shown]), err=True)


def warn_of_sampling() -> None:
    """Warn on standard error that the solver used only a sample of the game."""
    click.echo("Too large to hold in full: the solver worked on a sample.", err=True)


@contextmanager
def progress_bar(label: str) -> Iterator[ReportProgress]:
    """Yield a function to call with the fraction of the work that is done, from 0 to 1.

    A progress bar appears only if standard error is a terminal and the work has lasted a moment. It
    is erased when the block ends.
    """
    start = time.monotonic()
    update_bar: ReportProgress | None = None  # None until the bar has appeared
    cleanup = ExitStack()  # the bar is added to this when it appears, to be erased at the end

    def report(fraction_done: float) -> None:
        nonlocal update_bar
        if update_bar is None:
            is_slow = time.monotonic() - start > _SECONDS_BEFORE_A_BAR
            if not is_slow or not sys.stderr.isatty():
                return
            update_bar = cleanup.enter_context(_visible_bar(label))
        update_bar(fraction_done)

    with cleanup:
        yield report


@contextmanager
def _visible_bar(label: str) -> Iterator[ReportProgress]:
    """Draw a progress bar on standard error, yield a function that moves it, and then erase it."""
    from rich.console import Console
    from rich.progress import Progress

    *columns, _time_remaining = Progress.get_default_columns()
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=1)
        yield lambda fraction_done: bar.update(task, completed=fraction_done)
