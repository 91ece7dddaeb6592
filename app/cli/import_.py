"""`import`: games from a file into the history."""

from typing import BinaryIO

import click

from app.cli import options, output
from app.cli.history import local_player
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
from core import GameError

_ADVICE_BY_REFUSAL = {
    BadRounds: " --skip-bad takes the sound rounds.",
    WhoseGames: " Say which sender you are, with --sender NAME, or give --all-mine.",
    AmbiguousDates: " Give --dates dmy if the day comes first, or mdy if the month does.",
    ForeignWords: " If these are the New York Times's puzzles all the same, give --newspaper.",
}


@click.command("import")
@click.argument("file", type=options.OpenedFile("rb"), required=False)
@click.option(
    "--sender", multiple=True, metavar="NAME", help="Whose games to take, in a group's file."
)
@click.option("--all-mine", is_flag=True, help="Take every sender's games as your own.")
@click.option("--friends", is_flag=True, help="Also keep the others' results, for your league.")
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
    friends: bool,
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
    is_undo_by_itself = undo and file is None and not dry_run
    if is_undo_by_itself:
        _undo_last_import()
        return
    if undo or file is None:
        raise click.UsageError("Give a FILE, or --undo by itself")

    answers = Answers(dates=dates, score=score, is_new_york_times=newspaper)
    with local_player() as player:
        try:
            pending = Import.read(player, file, answers)
            senders = list(pending.senders) if all_mine else sender
            outcome = pending.run(
                senders, skip_bad=skip_bad, store=not dry_run, keep_friends=friends
            )
        except ImportNotStored as error:
            raise click.ClickException(str(error)) from error
        except GameError as error:
            name = getattr(file, "name", "<stdin>")
            advice = _advice_for(error)
            raise GameError(f"{name}: {error}. Nothing was imported.{advice}") from error
    most_details = None if dry_run else output.MOST_LISTED  # a dry run lists them all
    output.print_listed_message(outcome.summary, outcome.details, most_details)


def _undo_last_import() -> None:
    """Take back the player's latest import, and print a message about it on standard error."""
    with local_player() as player:
        try:
            click.echo(undo_import(player), err=True)
        except ImportNotStored as error:
            raise click.ClickException(str(error)) from error


def _advice_for(refusal: GameError) -> str:
    """Return a sentence that names the option which overcomes an import error, or "" if none."""
    if isinstance(refusal, DoubtfulScore):
        return f" If they are your scores, give --score {refusal.number}."
    return _ADVICE_BY_REFUSAL.get(type(refusal), "")
