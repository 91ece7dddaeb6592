"""`export` and `import`: the history to a file, and back."""

from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

import click

from app.cli.files import is_stream, local_player, write_whole
from app.cli.options import FilePath, OpenedFile
from app.importing.batch import BadRounds
from app.importing.imports import (
    ORDERS,
    AmbiguousDates,
    Answers,
    DoubtfulScore,
    ForeignWords,
    Import,
    ImportNotStored,
    undo_import,
)
from app.importing.senders import WhoseGames
from app.session.history.exports import Export
from core import GameError
from core.phrases import counted

_NAMED = 10
_WAYS_OUT = {
    BadRounds: " --skip-bad takes the sound rounds.",
    WhoseGames: " Say which sender you are, with --sender NAME, or give --all-mine.",
    AmbiguousDates: " Give --dates dmy if the day comes first, or mdy if the month does.",
    ForeignWords: " If these are the New York Times's puzzles all the same, give --newspaper.",
}


@click.command()
@click.argument("file", type=FilePath(dir_okay=False, readable=False, path_type=Path))
@click.option("--format", "kind", type=click.Choice(["json", "csv"]), help="Whatever FILE's name.")
def export(file: Path, kind: str | None) -> None:
    """Write every round to FILE, as CSV or JSON by its extension.

    If FILE holds rounds that the history lacks, it is kept beside the new one.
    """
    kind = kind or file.suffix.lower().removeprefix(".") or ("json" if is_stream(file) else "")
    if kind not in ("csv", "json"):
        raise GameError(f"{file}: the name must end in .csv or .json")
    with local_player() as player:
        export = Export(player)
    data = export.csv().encode() if kind == "csv" else export.json().encode()
    write_whole(file, data, export.why_keep)
    unfinished = sum(not record.over for record in export.records)
    aside = f" ({unfinished:,} unfinished)" if unfinished else ""
    aside += f" and {counted(len(export.results), 'result')}" if export.results else ""
    click.echo(f"Exported {counted(len(export.records), 'round')}{aside} to {file}", err=True)
    if kind == "json" and (faults := export.faults()):
        _list(f"{_bad(faults)}, so `import` will need --skip-bad for the others:", faults)


@click.command("import")
@click.argument("file", type=OpenedFile("rb"), required=False)
@click.option(
    "--sender", multiple=True, metavar="NAME", help="Whose games to take, in a group's file."
)
@click.option("--all-mine", is_flag=True, help="Take every sender's games as your own.")
@click.option("--dates", type=click.Choice(ORDERS), help="The order of a table's dates.")
@click.option("--score", metavar="COLUMN", help="The heading or number of a table's scores.")
@click.option("--newspaper", is_flag=True, help="Take odd words for the New York Times's.")
@click.option("--dry-run", is_flag=True, help="Say all that would happen, and store nothing.")
@click.option("--skip-bad", is_flag=True, help="Take the sound rounds of an export with faults.")
@click.option("--undo", is_flag=True, help="Take the last import back.")
def import_(
    file: BinaryIO | None,
    sender: tuple[str, ...],
    all_mine: bool,
    dates: str | None,
    score: str | None,
    newspaper: bool,
    dry_run: bool,
    skip_bad: bool,
    undo: bool,
) -> None:
    """Add the games in FILE: a table, a chat, a browser's storage or an export.

    - is standard input. Doing it twice changes nothing.
    """
    if undo == bool(file) or (undo and dry_run):
        raise click.UsageError("Give a FILE, or --undo by itself")
    with local_player() as player:
        try:
            if file is None:
                return click.echo(undo_import(player), err=True)
            reading = Import.read(player, file, Answers(dates, score, newspaper))
            senders = [*reading.senders] if all_mine else sender
            account = reading.run(senders, skip_bad=skip_bad, store=not dry_run)
        except ImportNotStored as error:
            raise click.ClickException(str(error)) from error
        except GameError as error:
            if file is None:
                raise
            name = getattr(file, "name", "<stdin>")
            raise GameError(f"{name}: {error}. Nothing was imported.{_way_out(error)}") from error
    return _list(account.summary, account.details, None if dry_run else _NAMED)


def _way_out(error: GameError) -> str:
    """A sentence on the option that gets past this refusal, if there is one."""
    if isinstance(error, DoubtfulScore):
        return f" If they are your scores, give --score {error.number}."
    return _WAYS_OUT.get(type(error), "")


def _bad(faults: list[str]) -> str:
    return f"{counted(len(faults), 'stored round')} {'is' if len(faults) == 1 else 'are'} bad"


def _list(heading: str, lines: Sequence[str], most: int | None = _NAMED) -> None:
    shown = list(lines[:most])
    more = [f"and {len(lines) - len(shown):,} more"] if len(lines) > len(shown) else []
    click.echo("\n  ".join([heading, *shown, *more]), err=True)
