"""`solve`: the solver's games."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from app.cli import options, output
from app.cli.clues import read_boards
from app.words.wordfile import read_words
from core import Board, Effort, Game, GameError, Rules, Setup, Solution, Strategy, Vocabulary
from core.phrases import counted
from core.solver import Solver

_BAR_WIDTH = 40


@click.command()
@options.game
@click.argument("secret", required=False)
@click.option("--all", "every", is_flag=True, help="Play against every answer.")
@click.option("--secrets", type=options.FILE, metavar="FILE", help="Play against these secrets.")
@options.solver
@options.rules
@options.as_json
def solve(
    game: Game,
    secret: str | None,
    every: bool,
    secrets: Path | None,
    strategy: Strategy,
    effort: Effort,
    vocabulary: Vocabulary,
    opener: str | None,
    as_json: bool,
    **choices: Any,
) -> None:
    """Show the solver's game against SECRET, or its record against many."""
    if (secret is not None) + every + (secrets is not None) != 1:
        raise click.UsageError("give one of SECRET, --all and --secrets FILE")
    [board], setup = read_boards(game, any_word=not every, **choices)
    rules, targets = board.rules, None
    if every and rules.lexicon.weights:
        rules = setup.rules(replace(rules.lexicon, weights={}))
    elif not every:
        targets = _read_secrets(secrets, rules) if secrets else [rules.read(secret or "")]
        rules = _admitting(targets, rules, setup)
    opener = opener and rules.listed(opener)
    with output.progress_bar("Solving") as report:
        solution = Solver(strategy, effort, vocabulary=vocabulary).solve(
            Board(rules), setup.tries, secrets=targets, opener=opener, progress=report
        )
    if solution.sampled:
        output.note_sampling()
    if as_json:
        totals = {"total": solution.total, "mean": round(solution.mean, 4), "worst": solution.worst}
        rest = {
            "lost": solution.lost,
            "unavoidable": solution.unavoidable,
            "sampled": solution.sampled,
            "proved": solution.proved,
            "paths": {
                rules.written(s): [*map(rules.written, path)] for s, path in solution.paths.items()
            },
        }
        output.print_json({**totals, **rest})
    elif secret is not None:
        _print_game(rules, solution)
    else:
        _print_record(rules, solution)
        if every and solution.unavoidable:
            click.echo(_losses(solution, f"after {rules.capital(opener)} " if opener else ""))
    if solution.proved and not as_json:
        click.echo(f"Proved: no play {'after that opener ' if opener else ''}does better.")


def _losses(solution: Solution, after: str) -> str:
    tries = counted(solution.tries or 0, "try")
    fewest = "none loses fewer" + (
        "" if solution.unavoidable == solution.lost else f" than {solution.unavoidable:,}"
    )
    return f"No play {after}can be sure to win within {tries}, and {fewest}."


def _read_secrets(path: Path, rules: Rules) -> list[str]:
    file = read_words(path, rules.length)
    click.echo(f"{path.name}: {file.summary}", err=True)
    try:
        return [rules.read(word) for word in file.words]
    except GameError as error:
        raise GameError(f"{path}: {error}") from error


def _admitting(secrets: list[str], rules: Rules, setup: Setup) -> Rules:
    """A secret that isn't an answer makes every guess possible, so that it doesn't stand out."""
    if not setup.has_words or set(secrets) <= set(rules.lexicon.secrets):
        return rules
    if unknown := [secret for secret in secrets if secret not in rules.lexicon]:
        more = f" and {len(unknown) - 1:,} more" if len(unknown) > 1 else ""
        click.echo(
            f"Added to the dictionary, as unlikely: {rules.capital(unknown[0])}{more}", err=True
        )
    return setup.rules(rules.lexicon.widened(*unknown))


def _print_game(rules: Rules, solution: Solution) -> None:
    [(secret, path)] = solution.paths.items()
    board = Board(rules)
    for guess in path:
        board = board.with_clue(guess, rules.score(guess, secret))
    output.print_table(
        ("guess", "feedback", "candidates left"),
        [
            (output.tiles(rules, clue), rules.format_reply(clue.reply), f"{count:,}")
            for clue, count in zip(board.clues, board.counts[1:], strict=True)
        ],
        left=2,
    )
    late = f", over the limit of {solution.tries}" if solution.lost else ""
    click.secho(f"Solved in {counted(len(path), 'guess')}{late}", bold=True)


def _print_record(rules: Rules, solution: Solution) -> None:
    games = Counter(map(len, solution.paths.values()))
    first = next(iter(solution.paths.values()))[0]
    click.echo(f"{counted(len(solution.paths), 'game')}, opening with {rules.capital(first)}")
    for guesses in range(1, solution.worst + 1):
        bar = "▇" * -(-_BAR_WIDTH * games[guesses] // max(games.values()))
        lost = guesses > (solution.tries or guesses)
        click.echo(
            f"{guesses:>2} {click.style(bar, 'red' if lost else 'green')} {games[guesses]:,}"
        )
    summary = f"total {solution.total:,}, mean {solution.mean:.4f}, worst {solution.worst}"
    click.secho(f"{summary}, lost {solution.lost:,}", bold=True)
