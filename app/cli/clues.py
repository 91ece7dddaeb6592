"""Boards from the command line."""

from collections.abc import Sequence
from typing import Any

from app.cli import options
from app.session.coach.clues import boards_after, read_turn
from app.words.library import Library
from core import Board, Game, GameError, Setup


def names_a_list(choices: dict[str, Any]) -> bool:
    return any(choices.get(name) for name in ("words", "answers", "guesses"))


def read_boards(
    game: Game, clues: Sequence[str] = (), *, any_word: bool, **choices: Any
) -> tuple[tuple[Board, ...], Setup]:
    """With `any_word`, the secret may be any word in the dictionary, unless a list is named."""
    library = Library()
    setup = options.setup_from(game, library, **choices)
    rules = library.rules(setup, any_word=any_word and not names_a_list(choices))
    turns = []
    for clue in clues:
        try:
            turns.append(read_turn(rules, clue, setup.boards))
        except GameError as error:
            raise GameError(f"In {clue!r}: {error}") from error
    return boards_after(rules, turns, setup.boards, strict=True), setup
