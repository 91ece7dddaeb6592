"""Boards from the command line."""

from collections.abc import Sequence
from typing import Any

from app.cli import options
from app.session.clues import read_clue
from app.words.library import Library
from core import Board, Game, GameError, Setup


def read_board(
    game: Game, clues: Sequence[str] = (), *, any_word: bool, **choices: Any
) -> tuple[Board, Setup]:
    """With `any_word`, the secret may be any word in the dictionary, unless a list is named."""
    library = Library()
    setup = options.setup_from(game, library, **choices)
    listed = any(choices.get(name) for name in ("words", "answers", "guesses"))
    board = Board(rules := library.rules(setup, any_word=any_word and not listed))
    for clue in clues:
        try:
            board = board.with_clue(*read_clue(rules, clue))
        except GameError as error:
            raise GameError(f"In {clue!r}: {error}") from error
    return board, setup
