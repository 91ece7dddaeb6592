"""`export` and `import`: the history to a file, and back."""

from pathlib import Path

import click

from app.cli.files import stored_history, write_whole
from app.storage import exchange
from app.wording import counted
from core import GameError


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def export(file: Path) -> None:
    """Write every round to FILE, as CSV or JSON by its extension."""
    if (kind := file.suffix.lower()) not in (".csv", ".json"):
        raise GameError(f"{file}: the name must end in .csv or .json")
    with stored_history() as history:
        records = history.finished() + history.unfinished()
        used, lists = {record.setup.own_words for record in records}, history.values("word_lists")
    lists = {key: words for key, words in lists.items() if key in used}
    write_whole(
        file, exchange.to_csv(records) if kind == ".csv" else exchange.to_json(records, lists)
    )
    unfinished = sum(not record.over for record in records)
    aside = f" ({unfinished:,} unfinished)" * bool(unfinished)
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
        exported = exchange.from_json(file.read_bytes())
    except GameError as error:
        raise GameError(f"{file}: {error}. Nothing was imported.") from error
    with stored_history() as history:
        added, known, conflicting = history.merge(*exported)
    click.echo(f"Imported {counted(added, 'round')}; {known:,} already here", err=True)
    for record in conflicting:
        click.echo(f"Kept this history's own {record.id}, which was played differently", err=True)
