"""`export` and `import`: the history to a file, and back."""

from pathlib import Path

import click

from app.cli.files import local_player, write_whole
from app.session import transfer
from core import GameError
from core.phrases import counted


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def export(file: Path) -> None:
    """Write every round to FILE, as CSV or JSON by its extension."""
    if (kind := file.suffix.lower()) not in (".csv", ".json"):
        raise GameError(f"{file}: the name must end in .csv or .json")
    with local_player() as player:
        text, records = transfer.export(player, csv=kind == ".csv")
    write_whole(file, text)
    unfinished = sum(not record.over for record in records)
    aside = f" ({unfinished:,} unfinished)" if unfinished else ""
    click.echo(f"Exported {counted(len(records), 'round')}{aside} to {file}", err=True)


@click.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def import_(file: Path) -> None:
    """Add the rounds of a JSON export: all of them, or none.

    Rounds that the history already has are left as they are.
    """
    try:
        if file.suffix.lower() == ".csv":
            raise GameError("only a JSON export can be imported")
        with local_player() as player:
            added, known, conflicting = transfer.import_rounds(player, file.read_bytes())
    except GameError as error:
        raise GameError(f"{file}: {error}. Nothing was imported.") from error
    click.echo(f"Imported {counted(added, 'round')}; {known:,} already here", err=True)
    for record in conflicting:
        click.echo(f"Kept this history's own {record.id}, which was played differently", err=True)
