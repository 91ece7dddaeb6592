"""`export`: the history to a file."""

from pathlib import Path

import click

from app.cli import options, output
from app.cli.history import local_player
from app.cli.writing import is_stream, write_whole
from app.session.history.exports import Export
from core import GameError
from core.phrases import counted

_FORMATS = ("json", "csv")


@click.command()
@click.argument("file", type=options.FilePath(dir_okay=False, readable=False, path_type=Path))
@click.option("--format", "file_format", type=click.Choice(_FORMATS), help="Whatever FILE's name.")
def export(file: Path, file_format: str | None) -> None:
    """Write every round to FILE, as CSV or JSON by its extension.

    If FILE holds rounds that the history lacks, it is kept beside the new one.
    """
    file_format = file_format or _format_of(file)
    with local_player() as player:
        exported = Export(player)
    text = exported.csv() if file_format == "csv" else exported.json()
    # An existing file is set aside, and not overwritten, if `why_keep` gives a reason to keep it.
    write_whole(file, text.encode(), exported.why_keep)
    click.echo(f"Exported {_describe_contents(exported)} to {file}", err=True)
    if file_format == "json":
        _warn_of_faults(exported.faults())


def _format_of(file: Path) -> str:
    """Return "json" or "csv" according to a file's extension, or raise `GameError`.

    A pipe, a device or standard output gets "json" if its name has no extension.
    """
    extension = file.suffix.lower().removeprefix(".")
    if extension in _FORMATS:
        return extension
    if not extension and is_stream(file):
        return "json"
    raise GameError(f"{file}: the name must end in .csv or .json")


def _describe_contents(exported: Export) -> str:
    """Return what an export holds, such as "12 rounds (1 unfinished) and 3 results"."""
    contents = counted(len(exported.records), "round")
    unfinished_count = sum(not record.over for record in exported.records)
    if unfinished_count:
        contents += f" ({unfinished_count:,} unfinished)"
    if exported.results:
        contents += f" and {counted(len(exported.results), 'result')}"
    return contents


def _warn_of_faults(faults: list[str]) -> None:
    """Print a warning that lists the exported rounds which `import` would refuse, if any."""
    if not faults:
        return
    rounds = counted(len(faults), "stored round")
    is_or_are = "is" if len(faults) == 1 else "are"
    heading = f"{rounds} {is_or_are} bad, so `import` will need --skip-bad for the others:"
    output.print_listed_message(heading, faults)
