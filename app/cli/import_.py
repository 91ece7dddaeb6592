"""`import`: games from a file into the history."""

from typing import BinaryIO

import click

from app.cli import options, output, questions
from app.cli.history import local_player
from app.importing.batch import BadRounds
from app.importing.imports import Answers, Import, ImportNotStored, undo_import
from app.importing.senders import WhoseGames
from core import GameError

_ADVICE_BY_REFUSAL = {
    BadRounds: " --skip-bad takes the sound rounds.",
    WhoseGames: " Say which sender you are, with --sender NAME, or give --all-mine.",
}


@click.command("import")
@click.argument("file", type=options.OpenedFile("rb"), required=False)
@click.option(
    "--sender", multiple=True, metavar="NAME", help="Whose games to take, in a group's file."
)
@click.option("--all-mine", is_flag=True, help="Take every sender's games as your own.")
@click.option("--friends", is_flag=True, help="Also keep the others' results, for your league.")
@questions.answering_options
@click.option("--dry-run", is_flag=True, help="Say all that would happen, and store nothing.")
@click.option("--skip-bad", is_flag=True, help="Take the sound rounds of an export with faults.")
@click.option("--undo", is_flag=True, help="Take the last import back.")
def import_(
    file: BinaryIO | None,
    sender: tuple[str, ...],
    all_mine: bool,
    friends: bool,
    answers: Answers,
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
            advice = _ADVICE_BY_REFUSAL.get(type(error)) or questions.advice_for(error)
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
