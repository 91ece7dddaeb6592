"""`suggest`: what the clues from a game played elsewhere leave."""

import json
import sys
import textwrap
from typing import Any

import click

from app.cli import options
from app.play import rules_for
from app.wording import counted
from core import Board, Game, GameError, Rules

_LISTED = 100


def read_board(rules: Rules, clues: tuple[str, ...]) -> Board:
    board = Board(rules)
    for clue in clues:
        guess, equals, feedback = clue.partition("=")
        try:
            if not equals:
                raise GameError("a clue is written GUESS=FEEDBACK")
            board = board.with_clue(rules.read(guess), rules.parse_reply(feedback))
        except GameError as error:
            raise GameError(f"In {clue!r}: {error}") from error
    return board


@click.command()
@options.game
@click.argument("clues", nargs=-1, metavar="[GUESS=FEEDBACK]...")
@options.setup_options
@options.as_json
def suggest(game: Game, clues: tuple[str, ...], as_json: bool, **choices: Any) -> None:
    """List the candidates that the clues leave."""
    board = read_board(rules_for(options.setup_from(game, **choices)), clues)
    candidates = board.candidates
    if as_json:
        click.echo(
            json.dumps({"count": len(candidates), "candidates": candidates, "suggestions": []})
        )
    elif candidates:
        listed = board.printable_candidates[:_LISTED]
        more = f" and {len(candidates) - len(listed):,} more" * (len(listed) < len(candidates))
        click.echo(counted(len(candidates), "candidate"))
        click.echo(textwrap.fill(" ".join(listed).upper() + more, 78))
    if not candidates:
        click.echo("No secret fits all of these clues.", err=True)
        sys.exit(1)
