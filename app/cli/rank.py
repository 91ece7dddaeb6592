"""`rank`: guesses ranked by how they split the candidates, or by playing out whole games."""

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


class _RankingTable(NamedTuple):
    """A table with a row of scores for each guess, the best guess first."""

    columns: list[str]
    """The headings of a CSV file, and the keys in JSON."""
    rows: dict[str, Sequence[str | float]]
    """Each guess's row, keyed by the guess. A row has the guess's display form, then its scores."""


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
    # Reject the options that don't go together.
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
        placings = _rank_by_whole_games(solver, board, setup, top, cores=cores, resume=resume)
        table = _table_of_whole_games(board, setup, placings)
    else:
        placings = None  # only a search ranks by whole games
        table = _rank_by_one_step(board, setup, Strategy(strategy or Strategy.ENTROPY))

    if csv_file:
        from app.cli import writing  # its libraries would slow a ranking without a file

        writing.write_whole(csv_file, writing.for_spreadsheets(_as_csv(table)))
        click.echo(f"Wrote {counted(len(table.rows), 'guess')} to {csv_file}", err=True)
        if writing.is_standard_output(csv_file):
            return  # a table after it would spoil the CSV

    if as_json:
        output.print_json(_ranking_json(table, placings))
    elif placings:
        _print_whole_games(board.rules, placings)
    else:
        _print_scores(board.rules, table, top)


def _rank_by_whole_games(
    solver: Solver, board: Board, setup: Setup, top: int, *, cores: int | None, resume: Path | None
) -> Placings:
    """Search for the `top` guesses that need the fewest guesses in total over all the secrets.

    Progress is shown meanwhile. `cores` and the checkpoint file `resume` apply only to an exact
    search. A game with no tries left is ranked as if it had no limit. This raises `GameError` if
    the board is already solved.
    """
    if board.solved:
        raise GameError("The last clue has solved it, so there is no next guess to rank")
    tries = tries_left(setup, used=len(board.clues))
    has_run_out = setup.tries is not None and len(board.clues) >= setup.tries
    if has_run_out:
        click.echo("No tries are left. This ranking is for a game without a limit.", err=True)

    if solver.effort is Effort.EXACT:
        from app.cli.proof import prove  # its imports would slow every other kind of ranking

        return prove(solver, board, tries, top, cores=cores, file=resume)

    with output.progress_bar("Searching") as report:
        # Each result improves on the one before, so only the last is kept.
        for placings in solver.rank_by_games(board, tries, top):
            report(placings.progress)
    if placings.sampled:
        output.warn_of_sampling()
    return placings


def _rank_by_one_step(
    board: Board, setup: Setup, sort_by: Strategy, among: list[str] | None = None
) -> _RankingTable:
    """Return a table of guesses, scored by how well each splits the board's candidates.

    It has a column for each strategy that looks one guess ahead, and one for the word's frequency,
    and is sorted by the strategy `sort_by`. `among` limits it to those guesses, and None means
    every legal guess.
    """
    with output.progress_bar("Ranking") as report:
        ranking = rank_guesses(board, sort_by, report, among=among)
    if among is None and ranking.candidates < len(board.candidates):
        all_candidates = counted(len(board.candidates), "candidate")
        click.echo(
            f"Scored against a sample: {ranking.candidates:,} of {all_candidates}.", err=True
        )

    written = map(board.rules.written, ranking.guesses)
    frequencies = _frequencies(ranking.guesses, setup)
    rows = zip(written, *ranking.scores.values(), frequencies, strict=True)
    return _RankingTable(
        columns=["guess", *ranking.scores, "frequency"],
        rows=dict(zip(ranking.guesses, rows, strict=True)),
    )


def _frequencies(guesses: list[str], setup: Setup) -> list[float]:
    """Return how common each guess is as a word, on the logarithmic Zipf scale.

    The value is 0 for a code of pegs, and for a word whose frequency is unknown.
    """
    if not setup.has_words:
        return [0] * len(guesses)
    known = dict(load_lexicon(Words.COMMON, setup.length, setup.language).frequency)
    return [known.get(guess, 0) for guess in guesses]


def _table_of_whole_games(board: Board, setup: Setup, placings: Placings) -> _RankingTable:
    """Return a table of `placings`, the guesses that a search of whole games ranked, best first.

    Each row has the guess's one-step scores, such as entropy, and three more columns:

    - "total": the guesses needed, summed over all the secrets;
    - "lost": the number of games lost;
    - "proved": whether it is proved that no play after this guess does better.
    """
    guesses = [placing.suggestion.guess for placing in placings.best]
    scores = _rank_by_one_step(board, setup, Strategy.ENTROPY, among=guesses)
    table = _RankingTable(columns=[*scores.columns, "total", "lost", "proved"], rows={})
    for guess, placing in zip(guesses, placings.best, strict=True):
        total = output.int_if_whole(placing.total)
        lost = output.int_if_whole(placing.lost)
        table.rows[guess] = (*scores.rows[guess], total, lost, placing.proved)
    return table


def _as_csv(table: _RankingTable) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(table.columns)
    writer.writerows(table.rows.values())
    return text.getvalue()


def _ranking_json(table: _RankingTable, placings: Placings | None) -> output.JsonObject:
    """Return a ranking as JSON. `placings` is the result of --search, or None without it."""
    rows = [dict(zip(table.columns, row, strict=True)) for row in table.rows.values()]
    if placings is None:
        return {"ranking": rows}
    return {"ranking": rows, "sampled": placings.sampled, "proved": placings.proved}


def _print_scores(rules: Rules, table: _RankingTable, top: int) -> None:
    """Print a table of the `top` guesses, leaving out offensive words."""
    _guess_column, *score_columns = table.columns
    formats = [_FORMATS_BY_COLUMN.get(column, "g") for column in score_columns]
    printable = [guess for guess in table.rows if guess not in rules.lexicon.offensive]
    rows = []
    for guess in printable[:top]:
        guess_cell, *scores = table.rows[guess]
        cells = [format(score, spec) for score, spec in zip(scores, formats, strict=True)]
        rows.append((rules.capital(str(guess_cell)), *cells))
    output.print_table(table.columns, rows)


def _print_whole_games(rules: Rules, placings: Placings) -> None:
    """Print a table of the best guesses from a search of whole games, and any proof's claim."""
    rows = [_whole_games_row(rules, placing) for placing in placings.best]
    output.print_table(("guess", "total", "mean", "lost", "total proved"), rows)
    if placings.proved:
        click.echo("\nProved: no other guess is better.")


def _whole_games_row(rules: Rules, placing: Placing) -> tuple[str, ...]:
    """Return a guess's cells: the word, its total and mean guesses, losses, and whether proved."""
    return (
        rules.capital(placing.suggestion.guess),
        f"{output.int_if_whole(placing.total):,}",
        f"{placing.suggestion.expected:.4f}",
        _format_losses(placing.lost),
        "yes" if placing.proved else "no",
    )


def _format_losses(lost: float) -> str:
    """Format a number of lost games to two decimal places, showing a tiny one as "<0.01"."""
    if 0 < lost < 0.01:
        return "<0.01"
    return f"{output.int_if_whole(round(lost, 2)):,}"
