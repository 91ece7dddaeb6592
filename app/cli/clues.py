"""Boards from the clues on the command line."""

from collections.abc import Sequence

from app.cli.setups import SetupOptions, names_a_list, setup_from
from app.session.coach.clues import boards_after, read_turn
from app.words.library import Library
from core import Board, Game, GameError, Setup


def read_boards(
    game: Game, clues: Sequence[str], choices: SetupOptions, *, any_word: bool
) -> tuple[tuple[Board, ...], Setup]:
    """Return the boards that these clues leave, and the set-up that the options ask for.

    With `any_word`, the secret may be any word in the dictionary, unless a list is named.
    """
    library = Library()
    setup = setup_from(game, library, choices)
    rules = library.rules(setup, any_word=any_word and not names_a_list(choices))
    turns = []
    for clue in clues:
        try:
            turns.append(read_turn(rules, clue, setup.boards))
        except GameError as error:
            raise GameError(f"In {clue!r}: {error}") from error
    boards = boards_after(rules, turns, setup.boards, strict=True)
    return boards, setup


def tries_left(setup: Setup, used: int) -> int | None:
    """Return the tries that remain, or None if there is no limit or none remain."""
    if setup.tries is None or used >= setup.tries:
        return None
    return setup.tries - used
