"""`solve`: the solver's games."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Unpack

import click

from app.cli import options, output, solved_games
from app.cli.clues import read_boards
from app.cli.setups import SetupOptions
from app.words.wordfile import read_words
from core import (
    Board,
    Effort,
    Game,
    GameError,
    Rules,
    Setup,
    Solution,
    Strategy,
    Vocabulary,
)
from core.advice import Totals
from core.phrases import counted
from core.solver import Solver
from core.solver.solver import MOST_GAMES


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
@click.option(
    "--games",
    "game_count",
    type=click.IntRange(1, MOST_GAMES),
    metavar="COUNT",
    help="Play so many games against random answers.",
)
@click.option("--seed", type=int, help="With --games: the same seed deals the same answers.")
@options.solver
@options.boards
@options.rules
@options.as_json
def solve(
    game: Game,
    secret: str | None,
    every_answer: bool,
    secrets_file: Path | None,
    game_count: int | None,
    seed: int | None,
    strategy: str,
    effort: str,
    vocabulary: str,
    opener: str | None,
    as_json: bool,
    **choices: Unpack[SetupOptions],
) -> None:
    """Show the solver's game against SECRET, or its record against many.

    With --boards, SECRET has a word for each board, with commas between.
    """
    sources = [secret is not None, every_answer, secrets_file is not None, game_count is not None]
    if sources.count(True) != 1:
        raise click.UsageError("give one of SECRET, --all, --secrets FILE and --games COUNT")
    if seed is not None and game_count is None:
        raise click.UsageError("--seed is for the random answers of --games")
    # A secret that the user gives may be any word in the dictionary, and not only a usual answer.
    are_secrets_given = secret is not None or secrets_file is not None
    boards, setup = read_boards(game, (), choices, any_word=are_secrets_given)
    if setup.boards > 1 and (every_answer or secrets_file):
        raise click.UsageError(
            "on several boards, give their secrets with commas, or --games COUNT"
        )

    # Choose the secrets to play against, and adapt the rules to them.
    rules = boards[0].rules
    if secrets_file:
        secrets = _read_secrets(secrets_file, rules)
        rules = _rules_with_secrets(secrets, rules, setup)
    elif secret is not None:
        secrets = _read_typed_secrets(secret, rules, setup)
        rules = _rules_with_secrets(secrets, rules, setup)
    else:
        secrets = None  # the solver plays against every candidate, or against random ones
        rules = _with_equal_chances(rules, setup)
    if opener:
        opener = rules.listed(opener)  # this refuses a word that isn't in the main list

    solver = Solver(Strategy(strategy), Effort(effort), vocabulary=Vocabulary(vocabulary))
    if game_count is not None:
        rng = Random(seed)
        deals = [setup.draw(rules, rng) for _ in range(game_count)]
        _solve_deals(solver, rules, setup, deals, opener, as_json=as_json)
    elif secrets and setup.boards > 1:
        _solve_deals(solver, rules, setup, [secrets], opener, as_json=as_json)
    else:
        with output.progress_bar("Solving") as report:
            solution = solver.solve(
                Board(rules), setup.tries, secrets=secrets, opener=opener, progress=report
            )
        if solution.sampled:
            output.warn_of_sampling()
        if as_json:
            output.print_json(_solution_json(rules, solution))
            return
        if secret is not None:
            [(found, guesses)] = solution.paths.items()
            solved_games.print_game(rules, [found], guesses, setup.tries)
        else:
            solved_games.print_totals(rules, list(solution.paths.values()), setup.tries)
        _print_what_was_proved(rules, solution, opener, every_answer=every_answer)


def _solve_deals(
    solver: Solver,
    rules: Rules,
    setup: Setup,
    deals: Sequence[Sequence[str]],
    opener: str | None,
    *,
    as_json: bool,
) -> None:
    """Play a game for each deal, which has a secret for each board, and print the results."""
    with output.progress_bar("Solving") as report:
        paths = solver.solve_deals(rules, deals, setup.tries, opener=opener, progress=report)
    if as_json:
        games = [
            {"secrets": _written(rules, secrets), "guesses": _written(rules, guesses)}
            for secrets, guesses in zip(deals, paths, strict=True)
        ]
        totals = Totals([len(path) for path in paths], setup.tries)
        output.print_json({**_totals_json(totals), "games": games})
    elif len(deals) == 1:
        solved_games.print_game(rules, deals[0], paths[0], setup.tries)
    else:
        solved_games.print_totals(rules, paths, setup.tries)


def _read_typed_secrets(typed: str, rules: Rules, setup: Setup) -> list[str]:
    """Return the secret of each board, from the SECRET argument."""
    words = typed.split(",") if setup.boards > 1 else [typed]
    if len(words) != setup.boards:
        raise GameError(f"{setup.boards} boards take {setup.boards} secrets, with commas between")
    return [rules.read(word) for word in words]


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


def _written(rules: Rules, words: Sequence[str]) -> list[str]:
    return [rules.written(word) for word in words]


def _totals_json(totals: Totals) -> output.JsonObject:
    return {
        "total": totals.total,
        "mean": round(totals.mean, 4),
        "worst": totals.worst,
        "lost": totals.lost,
    }


def _solution_json(rules: Rules, solution: Solution) -> output.JsonObject:
    """Return a solution's totals for `--json`, with each secret's guesses under "paths"."""
    paths = {
        rules.written(secret): _written(rules, guesses)
        for secret, guesses in solution.paths.items()
    }
    return {
        **_totals_json(solution.totals),
        "unavoidable": solution.unavoidable,
        "sampled": solution.sampled,
        "proved": solution.proved,
        "paths": paths,
    }


def _print_what_was_proved(
    rules: Rules, solution: Solution, opener: str | None, *, every_answer: bool
) -> None:
    if every_answer and solution.unavoidable:
        _print_unavoidable_losses(rules, solution, opener)
    if solution.proved:
        play = "play after that opener" if opener else "play"
        click.echo(f"Proved: no {play} does better.")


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
