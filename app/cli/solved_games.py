"""The solver's games as text: one game in full, or a chart of many."""

from collections import Counter
from collections.abc import Sequence

import click

from app.cli import output
from core import COLORS, Board, Clue, Round, Rules
from core.advice import Totals
from core.phrases import counted

_BAR_WIDTH = 40

_TILE_STYLES = ("bright_white on bright_black", "black on bright_yellow", "black on green")
"""The style of each mark, from absent to correct."""
_PEG_COLOURS = COLORS | {"O": "dark_orange", "W": "default"}
"""Rich has no plain orange, and white wouldn't show on a light background."""

_Pieces = list[tuple[str, str]]
"""The pieces of a text, each with its style."""


def print_game(
    rules: Rules, secrets: Sequence[str], guesses: Sequence[str], tries: int | None
) -> None:
    """Print one game on any number of boards, with the candidates that each guess left."""
    round = Round.against(rules, *secrets)
    for guess in guesses:
        round = round.scored(guess)
    if len(secrets) == 1:
        _print_one_board(round.boards[0])
    else:
        _print_several_boards(round)

    summary = f"Solved in {counted(len(guesses), 'guess')}"
    if tries is not None and len(guesses) > tries:
        summary += f", over the limit of {tries}"
    click.secho(summary, bold=True)


def _print_one_board(board: Board) -> None:
    """Print a row for each guess, with its feedback and the candidates left."""
    from rich.text import Text  # JSON and totals do without Rich

    counts_after_each_clue = board.counts[1:]
    rows: list[tuple[Text, str, str]] = []
    for clue, count in zip(board.clues, counts_after_each_clue, strict=True):
        drawn_guess = Text.assemble(*_draw_guess(board.rules, clue))
        rows.append((drawn_guess, board.rules.name_reply(clue.reply), f"{count:,}"))
    output.print_table(("guess", "feedback", "candidates left"), rows, text_columns=2)


def _print_several_boards(round: Round) -> None:
    """Print a row for each guess, and a column for each board with its candidates left."""
    rules = round.rules
    rows = []
    for row, guess in enumerate(round.guesses):
        cells = [_state_after(board, row) for board in round.boards]
        rows.append((rules.capital(guess), *cells))
    output.print_table(("guess", *map(rules.capital, round.secrets)), rows)


def _state_after(board: Board, row: int) -> str:
    """Return a finished board's number of candidates after a row, "won" in its last, or ""."""
    last_row = len(board.clues) - 1
    if row < last_row:
        return f"{board.counts[row + 1]:,}"
    return "won" if row == last_row else ""


def _draw_guess(rules: Rules, clue: Clue) -> _Pieces:
    """Return a guess as (text, style) pairs: coloured tiles, coloured pegs, or plain capitals."""
    if rules.marks_each_place:
        marked_letters = zip(clue.guess, clue.reply, strict=True)
        return [(rules.capital(letter), _TILE_STYLES[mark]) for letter, mark in marked_letters]
    if rules.symbols_are_colors:
        return [(peg, f"bold {_PEG_COLOURS[peg]}") for peg in clue.guess]
    return [(rules.capital(clue.guess), "")]


def print_totals(rules: Rules, paths: Sequence[Sequence[str]], tries: int | None) -> None:
    """Print a chart of how many games took each number of guesses, and their totals."""
    totals = Totals([len(path) for path in paths], tries)
    opener = rules.capital(paths[0][0])
    click.echo(f"{counted(len(paths), 'game')}, opening with {opener}")

    games_by_length = Counter(totals.guess_counts)
    largest = max(games_by_length.values())
    for length in range(1, totals.worst + 1):
        game_count = games_by_length[length]
        is_loss = tries is not None and length > tries
        bar = output.chart_bar(game_count, largest, _BAR_WIDTH)
        coloured_bar = click.style(bar, "red" if is_loss else "green")
        click.echo(f"{length:>2} {coloured_bar} {game_count:,}")

    summary = f"total {totals.total:,}, mean {totals.mean:.4f}, worst {totals.worst}"
    click.secho(f"{summary}, lost {totals.lost:,}", bold=True)
