"""`suggest`: what the clues from a game played elsewhere leave, and what to play next."""

import sys
import textwrap
from typing import Any

import click

from app.cli import options, output
from app.cli.clues import read_boards
from app.text.repairs import correction_text, diagnosis
from app.text.rounds import labelled, some_candidates
from core import Advice, Board, Effort, Game, Strategy, Vocabulary
from core.coach.corrections import repairs_for
from core.phrases import counted, percent
from core.solver import Solver

_LISTED, _CORRECTIONS = 60, 8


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
    strategy: Strategy,
    effort: Effort,
    vocabulary: Vocabulary,
    opener: str | None,
    as_json: bool,
    **choices: Any,
) -> None:
    """List the candidates that the clues leave, and the best next guesses.

    With --boards, a clue has each board's feedback, as in crane=00120/22222. A solved board's
    is left empty.
    """
    boards, setup = read_boards(game, clues, any_word=True, **choices)
    for label, board in labelled(boards):
        if not board.candidates:
            _offer_corrections(label, board, as_json)
            sys.exit(1)

    unsolved = [board for board in boards if not board.solved]
    board = min(unsolved or boards, key=lambda board: len(board.candidates))
    given = [board.rules.accept(opener)] if opener and not clues else []
    left = (setup.tries or 0) - len(clues)
    if left <= 0 and unsolved:
        click.echo("No tries are left. This advice is for a game without a limit.", err=True)
    solver = Solver(strategy, effort, vocabulary=vocabulary)
    with output.progress_bar("Thinking") as report:
        for advice in solver.advise(boards, max(left, 0) or None, including=given, glance=False):
            report(advice.progress)
    ranked = sorted(advice.suggestions, key=lambda suggestion: suggestion.guess not in given)
    if ranked != list(advice.suggestions):  # what was proved was that another is best
        advice = Advice(tuple(ranked), advice.progress, advice.sampled)
    if advice.sampled:
        output.note_sampling()
    if as_json:
        suggestions = [
            s._asdict() | {"guess": board.rules.written(s.guess), "candidate": s.candidate}
            for s in advice.suggestions
        ]
        found = _candidates(board)
        if len(boards) > 1:
            found["boards"] = [{"solved": each.solved, **_candidates(each)} for each in boards]
        output.print_json(
            {
                **found,
                "suggestions": suggestions,
                "sampled": advice.sampled,
                "proved": advice.proved,
            }
        )
    else:
        _print(boards, advice)


def _candidates(board: Board) -> dict[str, Any]:
    words = list(map(board.rules.written, board.candidates))
    return {"count": len(words), "candidates": words}


def _print(boards: tuple[Board, ...], advice: Advice) -> None:
    for label, board in labelled(boards):
        count = counted(len(board.candidates), "candidate")
        click.secho(label + ("Solved" if board.solved else count), bold=True)
        click.echo(textwrap.fill(some_candidates(board, _LISTED), 78))
    if advice.suggestions:
        click.echo()
        output.print_table(
            ("guess", "expected guesses", "information", "largest group", "could win", "may lose"),
            [
                (
                    board.rules.capital(s.guess),
                    f"{s.expected:.3f}",
                    f"{s.information:.2f} bits",
                    f"{s.largest_group:,}",
                    percent(s.chance) if s.candidate else "no",
                    percent(s.risk) if s.risk else "no",
                )
                for s in advice.suggestions
            ],
        )
    if advice.proved:
        click.echo(
            f"\nProved: no guess is better than {board.rules.capital(advice.suggestions[0].guess)}."
        )


def _offer_corrections(label: str, board: Board, as_json: bool) -> None:
    repairs, spell = repairs_for(board), board.rules.format_reply
    if as_json:
        offered = [
            {
                "row": row + 1,
                "guess": board.rules.written(board.guesses[row]),
                "feedback": spell(reply),
                "count": count,
            }
            for row, reply, count in repairs.corrections
        ]
        nothing = {
            "count": 0,
            "candidates": [],
            "suggestions": [],
            "sampled": False,
            "proved": False,
        }
        rows = [row + 1 for row in repairs.impossible]
        output.print_json({**nothing, "impossible_rows": rows, "corrections": offered})
    click.echo(f"{label}No secret fits all of these clues. {diagnosis(repairs).text}", err=True)
    for correction in repairs.corrections[:_CORRECTIONS]:
        click.echo(f"  Try {correction_text(repairs.board, correction)}", err=True)
