"""Arguments and options that several commands share."""

import os
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import Any, TypeVar

import click

from app.words.library import Library
from assets import languages
from core import MAX_TRIES, Difficulty, Effort, Game, Mode, Setup, Strategy, Vocabulary, Words

F = TypeVar("F", bound=Callable[..., Any])


class EnumChoice(click.Choice[str]):
    """One of an enumeration's values, in any letter case."""

    def __init__(self, choices: type[StrEnum], *more: str) -> None:
        super().__init__([*(choice.value for choice in choices), *more], case_sensitive=False)


def _together(*options: Callable[[F], F]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _flag(name: str, help: str) -> Callable[[F], F]:
    return click.option(name, is_flag=True, default=None, help=help)


def _with_home(name: Any) -> Any:
    """Windows's shells leave ~ to the program. A name such as ~notes.csv stays as it is."""
    if isinstance(name, str) and Path(name).parts[:1] == ("~",):
        return os.path.expanduser(name)  # noqa: PTH111 (Path's raises if there is no home)
    return name


class FilePath(click.Path):
    """A file's name, which may begin with ~ for the home folder."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return super().convert(_with_home(value), param, ctx)


class OpenedFile(click.File):
    """A file that is opened by its name, which may begin with ~ for the home folder."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return super().convert(_with_home(value), param, ctx)


FILE = FilePath(path_type=Path, readable=False)
game = click.argument("game", type=EnumChoice(Game), callback=lambda _c, _p, value: Game(value))
clues = click.argument("clues", nargs=-1, metavar="[GUESS=FEEDBACK]...")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")

language = click.option(
    "--language",
    type=click.Choice(languages(), case_sensitive=False),
    help="Of the words. The interface stays in English.",
)
shape = _together(
    language,
    click.option(
        "--length", type=click.IntRange(1), help="Letters: 4 to 11 in Wordle, 4 to 6 in Jotto."
    ),
    click.option("--pegs", type=int, help="Mastermind: 3 to 6."),
    click.option("--colors", "--colours", type=int, help="Mastermind: 2 to 10."),
    _flag("--no-repeats", "Mastermind and Jotto: no colour or letter twice."),
    _flag("--anagram-wins", "Jotto: an anagram counts as a win."),
)
rules = _together(
    click.option("--tries", type=click.IntRange(1, MAX_TRIES), help="Guesses allowed."),
    click.option("--words", type=EnumChoice(Words), help="Which built-in words may be the secret."),
    click.option("--answers", type=FILE, metavar="FILE", help="Your own list of secrets."),
    click.option("--guesses", type=FILE, metavar="FILE", help="Your own list of guesses."),
    _flag("--hard-mode", "Wordle: revealed letters are reused."),
    _flag("--strict", "Wordle: every guess fits every clue."),
    shape,
)
boards = click.option("--boards", type=int, help="Wordle: 1, 2, 4 or 8 at once.")
variants = _together(
    click.option("--difficulty", type=EnumChoice(Difficulty), help="Wordle: how rare a word."),
    boards,
    _flag("--adversary", "Wordle and Mastermind: the secret dodges your guesses."),
)


def vocabulary(default: Vocabulary) -> Callable[[F], F]:
    return click.option(
        "--vocabulary",
        type=EnumChoice(Vocabulary),
        default=default.value,
        show_default=True,
        help="The words that the solver may play.",
    )


solver = _together(
    click.option("--strategy", type=EnumChoice(Strategy), default="search", show_default=True),
    click.option("--effort", type=EnumChoice(Effort), default="normal", show_default=True),
    vocabulary(Vocabulary.ALL),
    click.option("--opener", metavar="GUESS", help="The first guess."),
)


def setup_from(game: Game, library: Library, **options: Any) -> Setup:
    """From the options above. Reads the player's own lists, and says what it took from them."""
    chosen = {name: value for name, value in options.items() if value is not None}
    for flag, (name, value) in {
        "hard_mode": ("mode", Mode.HARD),
        "strict": ("mode", Mode.STRICT),
        "no_repeats": ("repeats", False),
    }.items():
        if chosen.pop(flag, None):
            chosen[name] = value
    answers, guesses = chosen.pop("answers", None), chosen.pop("guesses", None)
    setup = Setup(game, **chosen)
    if answers or guesses:
        # Its decoder and its patterns would make every command's start a twentieth slower.
        from app.words.loading import load_lists

        setup, summaries = load_lists(library, setup, answers, guesses, exact="length" in chosen)
        click.echo("\n".join(summaries), err=True)
    return setup
