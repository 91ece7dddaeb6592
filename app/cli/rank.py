"""`rank`: every guess, by each strategy that looks one step ahead."""

import csv
import io
from pathlib import Path
from typing import Any

import click

from app.cli import options, output
from app.cli.clues import read_boards
from assets import load_lexicon
from core import Game, Strategy, Words
from core.phrases import counted
from core.solver import rank as ranked

_ONE_STEP = [strategy.value for strategy in Strategy if strategy is not Strategy.SEARCH]
_FORMATS = {"entropy": ".3f", "spread": ".3f", "frequency": ".2f"}


@click.command()
@options.game
@options.clues
@click.option("--strategy", type=click.Choice(_ONE_STEP), default="entropy", help="Sort by this.")
@click.option("--top", type=click.IntRange(1), default=20, help="How many rows the table shows.")
@click.option("--csv", "file", type=options.FILE, metavar="FILE", help="Write every guess here.")
@options.rules
@options.as_json
def rank(
    game: Game,
    clues: tuple[str, ...],
    strategy: str,
    top: int,
    file: Path | None,
    as_json: bool,
    **choices: Any,
) -> None:
    """Score every guess by each one-step strategy, beside its frequency."""
    [board], setup = read_boards(game, clues, any_word=False, **choices)
    if not board.candidates:
        raise click.ClickException("No secret fits all of these clues")
    with output.progress_bar("Ranking") as report:
        guesses, scores, counted_in = ranked(board, Strategy(strategy), report)
    if counted_in < len(board.candidates):
        everything = counted(len(board.candidates), "candidate")
        click.echo(f"Scored against a sample: {counted_in:,} of {everything}.", err=True)
    zipf = (
        dict(load_lexicon(Words.COMMON, setup.length, setup.language).frequency)
        if setup.has_words
        else {}
    )
    names = ["guess", *scores, "frequency"]
    written = map(board.rules.written, guesses)
    rows = list(zip(written, *scores.values(), [zipf.get(g, 0) for g in guesses], strict=True))
    if file:
        from app.cli.files import for_spreadsheets, is_standard_output, write_whole

        csv.writer(text := io.StringIO()).writerows([names, *rows])
        write_whole(file, for_spreadsheets(text.getvalue()))
        click.echo(f"Wrote {counted(len(rows), 'guess')} to {file}", err=True)
        if is_standard_output(file):
            return
    if as_json:
        output.print_json({"ranking": [dict(zip(names, row, strict=True)) for row in rows]})
        return
    formats = [_FORMATS.get(name, "g") for name in names[1:]]
    shown = [
        row for row in rows if board.rules.normalize(row[0]) not in board.rules.lexicon.offensive
    ][:top]
    output.print_table(
        names, [(board.rules.capital(g), *map(format, rest, formats)) for g, *rest in shown]
    )
