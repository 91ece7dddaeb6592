"""Boards from the command line."""

from collections.abc import Sequence
from typing import Any

from app.cli import options
from app.session.clues import boards_after, read_turn
from app.words.library import Library
from core import Board, Game, GameError, Rules, Setup


def read_rules(
    game: Game, library: Library, *, any_word: bool, **choices: Any
) -> tuple[Rules, Setup]:
    """With `any_word`, the secret may be any word in the dictionary, unless a list is named."""
    setup = options.setup_from(game, library, **choices)
    listed = any(choices.get(name) for name in ("words", "answers", "guesses"))
    return library.rules(setup, any_word=any_word and not listed), setup


def read_boards(
    game: Game, clues: Sequence[str] = (), *, any_word: bool, **choices: Any
) -> tuple[tuple[Board, ...], Setup]:
    rules, setup = read_rules(game, Library(), any_word=any_word, **choices)
    turns = []
    for clue in clues:
        try:
            turns.append(read_turn(rules, clue, setup.boards))
        except GameError as error:
            raise GameError(f"In {clue!r}: {error}") from error
    return boards_after(rules, turns, setup.boards, strict=True), setup
