"""`export` and `import`: the history to a file, and back."""

from pathlib import Path

import click

from app.cli.files import for_spreadsheets, is_stream, local_player, write_whole
from app.session import transfer
from app.session.brought import bring_over
from app.words.textfile import decode
from core import GameError
from core.phrases import counted

_NAMED = 5


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, readable=False, path_type=Path))
@click.option("--format", "kind", type=click.Choice(["json", "csv"]), help="Whatever FILE's name.")
def export(file: Path, kind: str | None) -> None:
    """Write every round to FILE, as CSV or JSON by its extension.

    If FILE holds rounds that the history lacks, it is kept beside the new one.
    """
    kind = kind or file.suffix.lower().removeprefix(".") or ("json" if is_stream(file) else "")
    if kind not in ("csv", "json"):
        raise GameError(f"{file}: the name must end in .csv or .json")
    with local_player() as player:
        export = transfer.Export(player)
    data = for_spreadsheets(export.csv()) if kind == "csv" else export.json().encode()
    write_whole(file, data, export.why_keep)
    unfinished = sum(not record.over for record in export.records)
    aside = f" ({unfinished:,} unfinished)" if unfinished else ""
    click.echo(f"Exported {counted(len(export.records), 'round')}{aside} to {file}", err=True)
    if kind == "json" and (faults := export.faults()):
        _list(f"{_bad(faults)}, so `import` will need --skip-bad for the others:", faults)


@click.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--skip-bad", is_flag=True, help="Take the sound rounds of a file with faults.")
def import_(file: Path, skip_bad: bool) -> None:
    """Add a JSON export, a text file of Wordle share texts, or a browser's totals: all, or none.

    Rounds that the history already has are left as they are.
    """
    try:
        if file.suffix.lower() == ".csv":
            raise GameError("only a JSON export can be imported")
        if not (data := file.read_bytes()).strip():
            raise GameError("it is empty")
        with local_player() as player:
            if not transfer.is_export(text := decode(data)):
                news = bring_over(player, text)
                transfer.require_history(player)
                click.echo(news, err=True)
                return
            merged, faults = transfer.import_rounds(player, data, skip_bad=skip_bad)
    except GameError as error:
        way_out = (
            " --skip-bad takes the sound rounds." if isinstance(error, transfer.BadRounds) else ""
        )
        raise GameError(f"{file}: {error}. Nothing was imported.{way_out}") from error
    click.echo(
        f"Imported {counted(merged.added, 'round')}; {merged.known:,} already here", err=True
    )
    for record in merged.conflicting:
        click.echo(f"Kept this history's own {record.id}, which was played differently", err=True)
    if faults:
        _list(f"Skipped {len(faults):,}:", faults)


def _bad(faults: list[str]) -> str:
    return f"{counted(len(faults), 'stored round')} {'is' if len(faults) == 1 else 'are'} bad"


def _list(heading: str, faults: list[str]) -> None:
    more = [f"and {len(faults) - _NAMED:,} more"] if len(faults) > _NAMED else []
    click.echo("\n  ".join([heading, *faults[:_NAMED], *more]), err=True)
