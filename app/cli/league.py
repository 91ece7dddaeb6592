"""`league`: the standings of the group in a chat or a table, or of the player's friends."""

from typing import BinaryIO

import click

from app.cli import league_output, options, output, questions
from app.cli.history import local_player
from app.importing.group import read_group
from app.importing.imports import Answers
from app.importing.readers.findings import quoted
from app.importing.senders import names_matching
from app.session.history.league import Leagues
from app.session.player import local_time
from app.text.league import describe_head_to_head, some_names, summary
from core import Game, GameError, Setup
from core.history import newspaper
from core.history.league import HeadToHead, League
from core.phrases import counted

_NO_FRIENDS_YET = (
    "No friends' games yet. Give a group's chat or table as FILE, or keep its results\n"
    "with import FILE --sender NAME --friends. Reply codes and live rooms count too."
)


@click.command()
@click.argument("file", type=options.OpenedFile("rb"), required=False)
@click.option("--versus", nargs=2, metavar="NAME NAME", help="Show two players' head-to-head.")
@click.option("--summary", "only_summary", is_flag=True, help="Print only the lines for pasting.")
@click.option("--game", type=options.EnumChoice(Game), help="Which league of your friends.")
@questions.answering_options
@options.as_json
def league(
    file: BinaryIO | None,
    versus: tuple[str, str] | None,
    only_summary: bool,
    game: str | None,
    answers: Answers,
    as_json: bool,
) -> None:
    """Rate the players in FILE, a group's chat or table, or else you and your friends.

    - is standard input. Nothing is stored.
    """
    if only_summary and (versus or as_json):
        raise click.UsageError("--summary doesn't go with --versus or --json")
    if file and game:
        raise click.UsageError("--game is for your friends' leagues, and doesn't go with a FILE")
    if not file and any(answers):
        raise click.UsageError("--columns, --score, --dates and --newspaper need a FILE")

    if file:
        setup = Setup(newspaper.GAME)
        group = _league_in(file, answers)
    else:
        with local_player() as player:
            leagues = Leagues(player)
            setup = leagues.largest_setup(Game(game) if game else None)
            group = leagues.league(setup)
    if not group.games and not as_json:
        click.echo(_NO_FRIENDS_YET)
        return
    record = _head_to_head(group, *versus) if versus else None

    if as_json:
        output.print_json(league_output.as_json(group, record))
    elif record:
        click.echo("\n".join(describe_head_to_head(record)))
    elif only_summary:
        click.echo("\n".join(summary(group)))
    else:
        league_output.print_league(group, setup)


def _league_in(file: BinaryIO, answers: Answers) -> League:
    """Return the league of a file's games, and say on standard error what was passed over."""
    today = local_time().date()
    try:
        found = read_group(file, today, answers)
        group = League(found.games, today)
    except GameError as error:
        name = getattr(file, "name", "<stdin>")
        raise GameError(f"{name}: {error}.{questions.advice_for(error)}") from error

    notes = [str(note) for note in [*found.remarks, *found.skipped]]
    if notes:
        heading = f"Counted {counted(len(found.games), 'game')}"
        if found.skipped:
            heading += f"; {len(found.skipped):,} passed over"
        output.print_listed_message(heading, notes)
    return group


def _head_to_head(group: League, typed: str, other_typed: str) -> HeadToHead:
    player = _player_named(group, typed)
    other = _player_named(group, other_typed)
    if player == other:
        raise GameError("--versus needs two different players")
    return group.head_to_head(player, other)


def _player_named(group: League, typed: str) -> str:
    """Return the one player whom a typed name means, or raise `GameError`."""
    names = [standing.name for standing in group.standings]
    matches = [typed] if typed in names else names_matching(typed, names)
    if not names:
        raise GameError("The league has no players yet")
    if not matches:
        raise GameError(f"{quoted(typed)} isn't one of the players, who are {some_names(names)}")
    if len(matches) > 1:
        raise GameError(f"{quoted(typed)} fits {some_names(matches)}: give the whole name")
    return matches[0]
