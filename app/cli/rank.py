"""`rank`: every guess by each one-step strategy, or the best by their whole games."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from app.cli import options, output
from app.cli.clues import read_boards
from assets import load_lexicon
from core import Board, Effort, Game, GameError, Placings, Setup, Strategy, Words
from core.phrases import counted
from core.solver import Solver
from core.solver import rank as ranked

_ONE_STEP = [strategy.value for strategy in Strategy if strategy is not Strategy.SEARCH]
_FORMATS = {"entropy": ".3f", "spread": ".3f", "frequency": ".2f"}


@click.command()
@options.game
@options.clues
@click.option("--strategy", type=click.Choice(_ONE_STEP), help="Sort by this.  [default: entropy]")
@click.option("--top", type=click.IntRange(1), default=20, help="How many rows the table shows.")
@click.option("--csv", "file", type=options.FILE, metavar="FILE", help="Write every row here.")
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
    file: Path | None,
    search: bool,
    effort: str | None,
    cores: int | None,
    resume: Path | None,
    as_json: bool,
    **choices: Any,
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
    [board], setup = read_boards(game, clues, any_word=False, **choices)
    if not board.candidates:
        raise click.ClickException("No secret fits all of these clues")
    rules, placings = board.rules, None
    if search:
        solver = Solver(effort=Effort(effort or Effort.NORMAL))
        placings = _searched(solver, board, setup, top, cores, resume)
    among = [each.suggestion.guess for each in placings.best] if placings else None
    names, rows = _scored(board, setup, Strategy(strategy or Strategy.ENTROPY), among)
    if placings:
        names += ["total", "lost", "proved"]
        rows = {
            each.guess: (*rows[each.guess], _plain(total), _plain(lost), proved)
            for each, total, lost, proved in placings.best
        }
    if file:
        from app.cli.files import for_spreadsheets, is_standard_output, write_whole

        csv.writer(text := io.StringIO()).writerows([names, *rows.values()])
        write_whole(file, for_spreadsheets(text.getvalue()))
        click.echo(f"Wrote {counted(len(rows), 'guess')} to {file}", err=True)
        if is_standard_output(file):
            return
    if as_json:
        whole = {"sampled": placings.sampled, "proved": placings.proved} if placings else {}
        ranking = [dict(zip(names, row, strict=True)) for row in rows.values()]
        output.print_json({"ranking": ranking, **whole})
    elif placings:
        _print_placings(board, placings)
    else:
        formats = [_FORMATS.get(name, "g") for name in names[1:]]
        shown = [row for guess, row in rows.items() if guess not in rules.lexicon.offensive][:top]
        output.print_table(
            names, [(rules.capital(g), *map(format, rest, formats)) for g, *rest in shown]
        )


def _scored(
    board: Board, setup: Setup, by: Strategy, among: list[str] | None
) -> tuple[list[str], dict[str, Sequence[Any]]]:
    """The names of the columns, and each guess's row, the best first."""
    with output.progress_bar("Ranking") as report:
        guesses, scores, counted_in = ranked(board, by, report, among=among)
    if counted_in < len(board.candidates) and among is None:
        everything = counted(len(board.candidates), "candidate")
        click.echo(f"Scored against a sample: {counted_in:,} of {everything}.", err=True)
    zipf = (
        dict(load_lexicon(Words.COMMON, setup.length, setup.language).frequency)
        if setup.has_words
        else {}
    )
    written = map(board.rules.written, guesses)
    rows = zip(written, *scores.values(), [zipf.get(g, 0) for g in guesses], strict=True)
    return ["guess", *scores, "frequency"], dict(zip(guesses, rows, strict=True))


def _searched(
    solver: Solver, board: Board, setup: Setup, top: int, cores: int | None, resume: Path | None
) -> Placings:
    if board.solved:
        raise GameError("The last clue has solved it, so there is no next guess to rank")
    tries = max((setup.tries or 0) - len(board.clues), 0) or None
    if setup.tries and not tries:
        click.echo("No tries are left. This ranking is for a game without a limit.", err=True)
    if solver.effort is Effort.EXACT:
        from app.cli.proof import prove  # a pool and files would slow every other ranking

        return prove(solver, board, tries, top, cores, resume)
    with output.progress_bar("Searching") as report:
        for placings in solver.rank_by_games(board, tries, top):
            report(placings.progress)
    if placings.sampled:
        output.note_sampling()
    return placings


def _plain(figure: float) -> float:
    return int(figure) if figure.is_integer() else figure


def _print_placings(board: Board, placings: Placings) -> None:
    output.print_table(
        ("guess", "total", "mean", "lost", "total proved"),
        [
            (
                board.rules.capital(each.guess),
                f"{_plain(total):,}",
                f"{each.expected:.4f}",
                "<0.01" if 0 < lost < 0.01 else f"{_plain(round(lost, 2)):,}",
                "yes" if proved else "no",
            )
            for each, total, lost, proved in placings.best
        ],
    )
    if placings.proved:
        click.echo("\nProved: no other guess is better.")
