"""Arguments and options that several commands share."""

from collections.abc import Callable
from enum import StrEnum
from typing import Any, TypeVar

import click

from core import MAX_TRIES, Difficulty, Game, Mode, Setup, Words

F = TypeVar("F", bound=Callable[..., Any])


class Among(click.Choice[str]):
    """One of an enumeration's values, in any letter case."""

    def __init__(self, choices: type[StrEnum]) -> None:
        super().__init__([choice.value for choice in choices], case_sensitive=False)


game = click.argument("game", type=Among(Game), callback=lambda _c, _p, value: Game(value))
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def setup_options(command: F) -> F:
    """The options that `setup_from` reads."""
    for option in (
        click.option("--strict", is_flag=True, help="Wordle: every guess fits every clue."),
        click.option("--hard-mode", is_flag=True, help="Wordle: revealed letters are reused."),
        click.option("--words", type=Among(Words), help="Which words may be the secret."),
        click.option("--tries", type=click.IntRange(1, MAX_TRIES), help="Guesses allowed."),
    ):
        command = option(command)
    return command


difficulty = click.option("--difficulty", type=Among(Difficulty), help="Wordle: how rare a word.")


def setup_from(
    game: Game, *, hard_mode: bool = False, strict: bool = False, **options: Any
) -> Setup:
    mode = Mode.STRICT if strict else Mode.HARD if hard_mode else None
    chosen = {name: value for name, value in {"mode": mode, **options}.items() if value is not None}
    return Setup(game, **chosen)
