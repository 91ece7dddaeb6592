"""`suggest`: what the clues from a game played elsewhere leave, and what to play next."""

import sys
import textwrap
from typing import Unpack

import click

from app.cli import options, output
from app.cli.clues import read_boards, tries_left
from app.cli.setups import SetupOptions
from app.text.repairs import correction_text, diagnosis
from app.text.rounds import labelled_boards, some_candidates
from core import Advice, Board, Effort, Game, Rules, Strategy, Suggestion, Vocabulary
from core.board import unsolved_among
from core.coach.corrections import Repairs, repairs_for
from core.phrases import counted, percent
from core.solver import Solver

# These keep the answer to one screen of 80 columns by 24 lines. JSON has everything.
_MOST_CANDIDATES_SHOWN = 60
_MOST_CORRECTIONS_SHOWN = 8
_LINE_WIDTH = 78


@click.command()
@options.game
@options.clues
@options.solver
@options.boards
@options.rules
@options.as_json
def suggest(
    game: Game,
    clues: tuple[str, ...],
    strategy: str,
    effort: str,
    vocabulary: str,
    opener: str | None,
    as_json: bool,
    **choices: Unpack[SetupOptions],
) -> None:
    """List the candidates that the clues leave, and the best next guesses.

    With --boards, a clue has each board's feedback, as in crane=00120/22222. A solved board's
    is left empty.
    """
    boards, setup = read_boards(game, clues, choices, any_word=True)
    for label, board in labelled_boards(boards):
        if not board.candidates:
            _offer_corrections(label, board, as_json)
            sys.exit(1)

    rules = boards[0].rules
    is_first_guess = not clues
    openers = [rules.listed(opener)] if opener and is_first_guess else []
    tries = tries_left(setup, used=len(clues))  # None, for no limit, once they are used up
    if tries is None and not all(board.solved for board in boards):
        click.echo("No tries are left. This advice is for a game without a limit.", err=True)

    solver = Solver(Strategy(strategy), Effort(effort), vocabulary=Vocabulary(vocabulary))
    advice = _final_advice(solver, boards, tries, openers)
    advice = _with_openers_first(advice, openers)
    if advice.sampled:
        _warn_of_estimate(boards)

    if as_json:
        output.print_json(_advice_json(boards, advice))
    else:
        _print_candidates(boards)
        _print_advice(rules, advice)


def _final_advice(
    solver: Solver, boards: tuple[Board, ...], tries: int | None, openers: list[str]
) -> Advice:
    """Run the solver to the end behind a progress bar, and return its last and best advice.

    The guesses in `openers` are included in the advice, however good or bad they are.
    """
    with output.progress_bar("Thinking") as report:
        for advice in solver.advise(boards, tries, including=openers, glance=False):
            report(advice.progress)
    return advice


def _warn_of_estimate(boards: tuple[Board, ...]) -> None:
    """Say on standard error that the advice wasn't worked out on every candidate."""
    if len(unsolved_among(boards)) > 1:
        click.echo("These figures are estimates: not every combination was searched.", err=True)
    else:
        output.warn_of_sampling()


def _with_openers_first(advice: Advice, openers: list[str]) -> Advice:
    """Return the advice with the guesses in `openers` moved to the top of its suggestions."""
    moved = [suggestion for suggestion in advice.suggestions if suggestion.guess in openers]
    others = [suggestion for suggestion in advice.suggestions if suggestion.guess not in openers]
    reordered = moved + others
    if reordered == list(advice.suggestions):
        return advice
    # `proved` claims that the first suggestion is the best, which may no longer be so.
    return advice._replace(suggestions=tuple(reordered), proved=False)


def _advice_json(boards: tuple[Board, ...], advice: Advice) -> output.JsonObject:
    """Return the solver's suggestions and the remaining candidates as JSON.

    The top-level candidates are those of the unsolved board that has the fewest. A game with
    several boards also lists each board's own, under `boards`.
    """
    unsolved = unsolved_among(boards)
    narrowest_board = min(unsolved or boards, key=lambda board: len(board.candidates))
    answer = _candidates_json(narrowest_board)
    if len(boards) > 1:
        answer["boards"] = [{"solved": board.solved, **_candidates_json(board)} for board in boards]
    answer["suggestions"] = [
        _suggestion_json(narrowest_board.rules, suggestion) for suggestion in advice.suggestions
    ]
    answer["sampled"] = advice.sampled
    answer["proved"] = advice.proved
    return answer


def _candidates_json(board: Board) -> output.JsonObject:
    words = [board.rules.written(candidate) for candidate in board.candidates]
    return {"count": len(words), "candidates": words}


def _suggestion_json(rules: Rules, suggestion: Suggestion) -> output.JsonObject:
    return {
        "guess": rules.written(suggestion.guess),
        "expected": suggestion.expected,
        "risk": suggestion.risk,
        "information": suggestion.information,
        "groups": suggestion.groups,
        "largest_group": suggestion.largest_group,
        "chance": suggestion.chance,
        "candidate": suggestion.candidate,
    }


def _print_candidates(boards: tuple[Board, ...]) -> None:
    """Print each board's number of candidates, or "Solved", and then the first few of them."""
    for label, board in labelled_boards(boards):
        state = "Solved" if board.solved else counted(len(board.candidates), "candidate")
        click.secho(label + state, bold=True)
        candidates = some_candidates(board, _MOST_CANDIDATES_SHOWN)
        click.echo(textwrap.fill(candidates, _LINE_WIDTH))


def _print_advice(rules: Rules, advice: Advice) -> None:
    """Print a table of the suggested guesses, and say so if the first is proved the best."""
    if advice.suggestions:
        click.echo()
        output.print_table(
            ("guess", "expected guesses", "information", "largest group", "could win", "may lose"),
            [_suggestion_row(rules, suggestion) for suggestion in advice.suggestions],
        )
    if advice.proved:
        best = rules.capital(advice.suggestions[0].guess)
        click.echo(f"\nProved: no guess is better than {best}.")


def _suggestion_row(rules: Rules, suggestion: Suggestion) -> tuple[str, ...]:
    """Return a guess's cells in the table of advice.

    They are the guess, the expected number of guesses, its information, the most candidates that it
    may leave, its chance of winning at once, and the risk of losing.
    """
    # These two go under the headings "could win" and "may lose", so "no" stands for impossible.
    could_be_the_secret = suggestion.candidate
    could_win = percent(suggestion.chance) if could_be_the_secret else "no"
    may_lose = percent(suggestion.risk) if suggestion.risk else "no"
    return (
        rules.capital(suggestion.guess),
        f"{suggestion.expected:.3f}",
        f"{suggestion.information:.2f} bits",
        f"{suggestion.largest_group:,}",
        could_win,
        may_lose,
    )


def _offer_corrections(label: str, board: Board, as_json: bool) -> None:
    """Report that no secret fits a board's clues, and suggest corrections to their feedback.

    `label` is a prefix that names the board. With `as_json`, the corrections are also printed as
    JSON.
    """
    repairs = repairs_for(board)
    if as_json:
        output.print_json(_repairs_json(repairs))
    click.echo(f"{label}No secret fits all of these clues. {diagnosis(repairs).text}", err=True)
    for correction in repairs.corrections[:_MOST_CORRECTIONS_SHOWN]:
        click.echo(f"  Try {correction_text(repairs.board, correction)}", err=True)


def _repairs_json(repairs: Repairs) -> output.JsonObject:
    """Return the JSON for clues that no secret fits, with the suggested corrections.

    It has the same keys as ordinary advice, with empty values. Rows are numbered from 1.
    """
    board = repairs.board
    corrections = [
        {
            "row": correction.row + 1,
            "guess": board.rules.written(board.guesses[correction.row]),
            "feedback": board.rules.format_reply(correction.reply),
            "count": correction.candidates,
        }
        for correction in repairs.corrections
    ]
    return {
        "count": 0,
        "candidates": [],
        "suggestions": [],
        "sampled": False,
        "proved": False,
        "impossible_rows": [row + 1 for row in repairs.impossible],
        "corrections": corrections,
    }
