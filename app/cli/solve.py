"""`solve`: the solver's games."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Unpack

import click

from app.cli import options, output
from app.cli.clues import read_boards
from app.cli.setups import SetupOptions
from app.words.wordfile import read_words
from core import (
    COLORS,
    Board,
    Clue,
    Effort,
    Game,
    GameError,
    Rules,
    Setup,
    Solution,
    Strategy,
    Vocabulary,
)
from core.phrases import counted
from core.solver import Solver

_BAR_WIDTH = 40

_TILE_STYLES = ("bright_white on bright_black", "black on bright_yellow", "black on green")
"""The style of each mark, from absent to correct."""
_PEG_COLOURS = COLORS | {"O": "dark_orange", "W": "default"}
"""Rich has no plain orange, and white wouldn't show on a light background."""

_Pieces = list[tuple[str, str]]
"""The pieces of a text, each with its style."""


@click.command()
@options.game
@click.argument("secret", required=False)
@click.option("--all", "every_answer", is_flag=True, help="Play against every answer.")
@click.option(
    "--secrets",
    "secrets_file",
    type=options.FILE,
    metavar="FILE",
    help="Play against these secrets.",
)
@options.solver
@options.rules
@options.as_json
def solve(
    game: Game,
    secret: str | None,
    every_answer: bool,
    secrets_file: Path | None,
    strategy: str,
    effort: str,
    vocabulary: str,
    opener: str | None,
    as_json: bool,
    **choices: Unpack[SetupOptions],
) -> None:
    """Show the solver's game against SECRET, or its record against many."""
    sources = [secret is not None, every_answer, secrets_file is not None]
    if sources.count(True) != 1:
        raise click.UsageError("give one of SECRET, --all and --secrets FILE")
    # A secret that the user gives may be any word in the dictionary, and not only a usual answer.
    [board], setup = read_boards(game, (), choices, any_word=not every_answer)

    # Choose the secrets to play against, and adapt the rules to them.
    rules = board.rules
    if every_answer:
        secrets = None  # the solver then plays against every candidate
        rules = _with_equal_chances(rules, setup)
    elif secrets_file:
        secrets = _read_secrets(secrets_file, rules)
        rules = _rules_with_secrets(secrets, rules, setup)
    else:
        assert secret is not None
        secrets = [rules.read(secret)]
        rules = _rules_with_secrets(secrets, rules, setup)
    if opener:
        opener = rules.listed(opener)  # this refuses a word that isn't in the main list

    solver = Solver(Strategy(strategy), Effort(effort), vocabulary=Vocabulary(vocabulary))
    with output.progress_bar("Solving") as report:
        solution = solver.solve(
            Board(rules), setup.tries, secrets=secrets, opener=opener, progress=report
        )
    if solution.sampled:
        output.warn_of_sampling()

    if as_json:
        output.print_json(_solution_json(rules, solution))
        return

    # Print the one game or the totals, and then whatever the search proved.
    if secret is not None:
        _print_game(rules, solution)
    else:
        _print_totals(rules, solution)
    if every_answer and solution.unavoidable:
        _print_unavoidable_losses(rules, solution, opener)
    if solution.proved:
        play = "play after that opener" if opener else "play"
        click.echo(f"Proved: no {play} does better.")


def _with_equal_chances(rules: Rules, setup: Setup) -> Rules:
    """Return the rules with every answer equally likely, as it is when each is played once."""
    if not rules.lexicon.weights:
        return rules
    return setup.rules(replace(rules.lexicon, weights={}))


def _read_secrets(path: Path, rules: Rules) -> list[str]:
    """Return the secrets that a file lists, and print a summary of it on standard error."""
    file = read_words(path, rules.length)
    click.echo(f"{path.name}: {file.summary}", err=True)
    try:
        return [rules.read(word) for word in file.words]
    except GameError as error:
        raise GameError(f"{path}: {error}") from error


def _rules_with_secrets(secrets: list[str], rules: Rules, setup: Setup) -> Rules:
    """Return rules under which each of `secrets` is a possible secret.

    If they are all on the list of answers, the rules are unchanged. Otherwise every legal guess
    becomes a possible secret, because adding only the given words would hint at them to the solver.
    Words that aren't in the dictionary are added to it, with a message on standard error.
    """
    if not setup.has_words or set(secrets) <= set(rules.lexicon.secrets):
        return rules
    unknown = [secret for secret in secrets if secret not in rules.lexicon]
    if unknown:
        added = rules.capital(unknown[0])
        if len(unknown) > 1:
            added += f" and {len(unknown) - 1:,} more"
        click.echo(f"Added to the dictionary, as unlikely: {added}", err=True)
    return setup.rules(rules.lexicon.widened(*unknown))


def _solution_json(rules: Rules, solution: Solution) -> output.JsonObject:
    """Return a solution's totals for `--json`, with each secret's guesses under "paths"."""
    paths = {}
    for secret, guesses in solution.paths.items():
        paths[rules.written(secret)] = [rules.written(guess) for guess in guesses]
    return {
        "total": solution.total,
        "mean": round(solution.mean, 4),
        "worst": solution.worst,
        "lost": solution.lost,
        "unavoidable": solution.unavoidable,
        "sampled": solution.sampled,
        "proved": solution.proved,
        "paths": paths,
    }


def _draw_guess(rules: Rules, clue: Clue) -> _Pieces:
    """Return a guess as (text, style) pairs: coloured tiles, coloured pegs, or plain capitals."""
    if rules.marks_each_place:
        marked_letters = zip(clue.guess, clue.reply, strict=True)
        return [(rules.capital(letter), _TILE_STYLES[mark]) for letter, mark in marked_letters]
    if rules.symbols_are_colors:
        return [(peg, f"bold {_PEG_COLOURS[peg]}") for peg in clue.guess]
    return [(rules.capital(clue.guess), "")]


def _print_game(rules: Rules, solution: Solution) -> None:
    """Print the single game in a solution, with each guess's feedback and candidates left."""
    from rich.text import Text  # JSON and totals do without Rich

    [(secret, guesses)] = solution.paths.items()
    board = Board(rules)
    for guess in guesses:
        board = board.with_clue(guess, rules.score(guess, secret))

    counts_after_each_clue = board.counts[1:]
    rows: list[tuple[Text, str, str]] = []
    for clue, count in zip(board.clues, counts_after_each_clue, strict=True):
        drawn_guess = Text.assemble(*_draw_guess(rules, clue))
        rows.append((drawn_guess, rules.format_reply(clue.reply), f"{count:,}"))
    output.print_table(("guess", "feedback", "candidates left"), rows, text_columns=2)

    summary = f"Solved in {counted(len(guesses), 'guess')}"
    if solution.lost:
        summary += f", over the limit of {solution.tries}"
    click.secho(summary, bold=True)


def _print_totals(rules: Rules, solution: Solution) -> None:
    """Print a chart of how many games took each number of guesses, and their totals."""
    paths = list(solution.paths.values())
    opener = rules.capital(paths[0][0])
    click.echo(f"{counted(len(paths), 'game')}, opening with {opener}")

    games_by_length = Counter(len(path) for path in paths)
    largest = max(games_by_length.values())
    for length in range(1, solution.worst + 1):
        game_count = games_by_length[length]
        is_loss = solution.tries is not None and length > solution.tries
        bar = output.chart_bar(game_count, largest, _BAR_WIDTH)
        coloured_bar = click.style(bar, "red" if is_loss else "green")
        click.echo(f"{length:>2} {coloured_bar} {game_count:,}")

    summary = f"total {solution.total:,}, mean {solution.mean:.4f}, worst {solution.worst}"
    click.secho(f"{summary}, lost {solution.lost:,}", bold=True)


def _print_unavoidable_losses(rules: Rules, solution: Solution, opener: str | None) -> None:
    """Print that every strategy must lose some games, and the fewest that it can lose.

    If there is an `opener`, the claim covers only the strategies that begin with that guess.
    For example: "No play after CRANE can be sure to win within 4 tries, and none loses fewer."
    """
    play = f"play after {rules.capital(opener)}" if opener else "play"
    assert solution.tries is not None  # without a limit on tries, no game is lost
    tries = counted(solution.tries, "try")
    fewer = f"fewer than {solution.unavoidable:,}"
    if solution.unavoidable == solution.lost:
        fewer = "fewer"  # the number was printed just before, as the solver's own losses
    click.echo(f"No {play} can be sure to win within {tries}, and none loses {fewer}.")
