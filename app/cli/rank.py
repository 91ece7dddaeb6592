"""`rank`: every guess by each one-step strategy, or the best by their whole games."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Unpack

import click

from app.cli import options, output
from app.cli.clues import read_boards, tries_left
from app.cli.setups import SetupOptions
from assets import load_lexicon
from core import Board, Effort, Game, GameError, Placing, Placings, Rules, Setup, Strategy, Words
from core.phrases import counted
from core.solver import Solver
from core.solver import rank as rank_guesses

_ONE_STEP_STRATEGIES = [strategy.value for strategy in Strategy if strategy is not Strategy.SEARCH]
_FORMATS_BY_COLUMN = {"entropy": ".3f", "spread": ".3f", "frequency": ".2f"}


class _Sheet(NamedTuple):
    """Guesses and their figures, the best first."""

    columns: list[str]
    """The headings of a CSV file, and the keys in JSON."""
    rows: dict[str, Sequence[str | float]]
    """Each guess's row, which has the guess as it is written and then its figures."""


@click.command()
@options.game
@options.clues
@click.option(
    "--strategy", type=click.Choice(_ONE_STEP_STRATEGIES), help="Sort by this.  [default: entropy]"
)
@click.option("--top", type=click.IntRange(1), default=20, help="How many rows the table shows.")
@click.option("--csv", "csv_file", type=options.FILE, metavar="FILE", help="Write every row here.")
@click.option("--search", is_flag=True, help="Rank the top guesses by their whole games.")
@click.option("--effort", type=options.EnumChoice(Effort), help="Of --search.  [default: normal]")
@click.option("--cores", type=click.IntRange(1), help="For a proof.  [default: all]")
@click.option("--resume", type=options.FILE, metavar="FILE", help="Keep a proof's work here.")
@options.rules
@options.as_json
def rank(
    game: Game,
    clues: tuple[str, ...],
    strategy: str | None,
    top: int,
    csv_file: Path | None,
    search: bool,
    effort: str | None,
    cores: int | None,
    resume: Path | None,
    as_json: bool,
    **choices: Unpack[SetupOptions],
) -> None:
    """Score every guess by each one-step strategy, beside its frequency.

    With --search, list the best guesses by the total of their whole games. With --effort exact as
    well, prove that no other guess is better.
    """
    if strategy and search:
        raise click.UsageError("--search sorts by whole games, so it takes no --strategy")
    if effort and not search:
        raise click.UsageError("--effort needs --search")
    if (cores or resume) and effort != Effort.EXACT:
        raise click.UsageError("--cores and --resume need --search --effort exact")
    [board], setup = read_boards(game, clues, choices, any_word=False)
    if not board.candidates:
        raise click.ClickException("No secret fits all of these clues")

    if search:
        solver = Solver(effort=Effort(effort or Effort.NORMAL))
        placings = _search(solver, board, setup, top, cores=cores, resume=resume)
        sheet = _sheet_of_whole_games(board, setup, placings)
    else:
        placings = None
        sheet = _sheet_of_scores(board, setup, Strategy(strategy or Strategy.ENTROPY))

    if csv_file:
        from app.cli import writing  # its libraries would slow a ranking without a file

        writing.write_whole(csv_file, writing.for_spreadsheets(_as_csv(sheet)))
        click.echo(f"Wrote {counted(len(sheet.rows), 'guess')} to {csv_file}", err=True)
        if writing.is_standard_output(csv_file):
            return

    if as_json:
        output.print_json(_ranking_json(sheet, placings))
    elif placings:
        _print_placings(board.rules, placings)
    else:
        _print_scores(board.rules, sheet, top)


def _search(
    solver: Solver, board: Board, setup: Setup, top: int, *, cores: int | None, resume: Path | None
) -> Placings:
    """Return the `top` guesses by their whole games, showing the search's progress."""
    if board.solved:
        raise GameError("The last clue has solved it, so there is no next guess to rank")
    tries = tries_left(setup, used=len(board.clues))
    if setup.tries and tries is None:
        click.echo("No tries are left. This ranking is for a game without a limit.", err=True)

    if solver.effort is Effort.EXACT:
        from app.cli.proof import prove  # a pool and files would slow every other ranking

        return prove(solver, board, tries, top, cores=cores, file=resume)

    with output.progress_bar("Searching") as report:
        for placings in solver.rank_by_games(board, tries, top):
            report(placings.progress)
    if placings.sampled:
        output.note_sampling()
    return placings


def _sheet_of_scores(
    board: Board, setup: Setup, sort_by: Strategy, among: list[str] | None = None
) -> _Sheet:
    """Return the one-step scores and the frequency of every guess, or of those it is `among`."""
    with output.progress_bar("Ranking") as report:
        ranking = rank_guesses(board, sort_by, report, among=among)
    if among is None and ranking.candidates < len(board.candidates):
        everything = counted(len(board.candidates), "candidate")
        click.echo(f"Scored against a sample: {ranking.candidates:,} of {everything}.", err=True)

    written = map(board.rules.written, ranking.guesses)
    frequencies = _frequencies(ranking.guesses, setup)
    rows = zip(written, *ranking.scores.values(), frequencies, strict=True)
    return _Sheet(
        columns=["guess", *ranking.scores, "frequency"],
        rows=dict(zip(ranking.guesses, rows, strict=True)),
    )


def _frequencies(guesses: list[str], setup: Setup) -> list[float]:
    """Return each guess's Zipf value. It is 0 for pegs, and for a word that we don't know."""
    if not setup.has_words:
        return [0] * len(guesses)
    known = dict(load_lexicon(Words.COMMON, setup.length, setup.language).frequency)
    return [known.get(guess, 0) for guess in guesses]


def _sheet_of_whole_games(board: Board, setup: Setup, placings: Placings) -> _Sheet:
    """Return the placed guesses, with their one-step scores and then their games' figures."""
    guesses = [placing.suggestion.guess for placing in placings.best]
    scores = _sheet_of_scores(board, setup, Strategy.ENTROPY, among=guesses)
    sheet = _Sheet(columns=[*scores.columns, "total", "lost", "proved"], rows={})
    for guess, placing in zip(guesses, placings.best, strict=True):
        total = output.int_if_whole(placing.total)
        lost = output.int_if_whole(placing.lost)
        sheet.rows[guess] = (*scores.rows[guess], total, lost, placing.proved)
    return sheet


def _as_csv(sheet: _Sheet) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(sheet.columns)
    writer.writerows(sheet.rows.values())
    return text.getvalue()


def _ranking_json(sheet: _Sheet, placings: Placings | None) -> output.JsonObject:
    rows = [dict(zip(sheet.columns, row, strict=True)) for row in sheet.rows.values()]
    if placings is None:
        return {"ranking": rows}
    return {"ranking": rows, "sampled": placings.sampled, "proved": placings.proved}


def _print_scores(rules: Rules, sheet: _Sheet, top: int) -> None:
    """Print a table of the `top` guesses, leaving out offensive words."""
    formats = [_FORMATS_BY_COLUMN.get(column, "g") for column in sheet.columns[1:]]
    printable = [guess for guess in sheet.rows if guess not in rules.lexicon.offensive]
    rows = []
    for guess in printable[:top]:
        written, *figures = sheet.rows[guess]
        cells = map(format, figures, formats)
        rows.append((rules.capital(str(written)), *cells))
    output.print_table(sheet.columns, rows)


def _print_placings(rules: Rules, placings: Placings) -> None:
    rows = [_placing_row(rules, placing) for placing in placings.best]
    output.print_table(("guess", "total", "mean", "lost", "total proved"), rows)
    if placings.proved:
        click.echo("\nProved: no other guess is better.")


def _placing_row(rules: Rules, placing: Placing) -> tuple[str, ...]:
    return (
        rules.capital(placing.suggestion.guess),
        f"{output.int_if_whole(placing.total):,}",
        f"{placing.suggestion.expected:.4f}",
        _format_losses(placing.lost),
        "yes" if placing.proved else "no",
    )


def _format_losses(lost: float) -> str:
    """Return a number of lost games to two places, without rounding a small risk to none."""
    if 0 < lost < 0.01:
        return "<0.01"
    return f"{output.int_if_whole(round(lost, 2)):,}"
