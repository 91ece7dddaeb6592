"""Boards from the clues on the command line."""

from collections.abc import Sequence

from app.cli.setups import SetupOptions, chooses_word_list, setup_from
from app.session.coach.clues import boards_after, read_turn
from app.words.library import Library
from core import Board, Game, GameError, Setup


def read_boards(
    game: Game, clues: Sequence[str], choices: SetupOptions, *, any_word: bool
) -> tuple[tuple[Board, ...], Setup]:
    """Parse `GUESS=FEEDBACK` clues, and return the resulting boards with the game's set-up.

    `choices` are the command's set-up options. With `any_word`, every word in the dictionary is a
    candidate for the secret, unless the options choose a word list. An invalid clue raises
    `GameError`.
    """
    library = Library()
    setup = setup_from(game, library, choices)
    if chooses_word_list(choices):
        any_word = False
    rules = library.rules(setup, any_word=any_word)
    turns = []
    for clue in clues:
        try:
            turns.append(read_turn(rules, clue, setup.boards))
        except GameError as error:
            raise GameError(f"In {clue!r}: {error}") from error
    # `strict` refuses a clue that has no feedback for an unsolved board.
    boards = boards_after(rules, turns, setup.boards, strict=True)
    return boards, setup


def tries_left(setup: Setup, used: int) -> int | None:
    """Return how many tries remain after `used` guesses, for passing to the solver.

    The result is None, meaning no limit, if the game has none or all its tries are used up.
    """
    if setup.tries is None or used >= setup.tries:
        return None
    return setup.tries - used
