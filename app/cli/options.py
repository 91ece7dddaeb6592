"""Arguments and options that several commands share."""

import os
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import Any, TypeVar

import click

from app.text.options import option_help, word_lengths
from assets import languages
from core import MAX_TRIES, Difficulty, Effort, Game, Strategy, Vocabulary, Words

Command = TypeVar("Command", bound=Callable[..., Any])


class EnumChoice(click.Choice[str]):
    """A choice among an enumeration's values and any `others`, typed in any letter case."""

    def __init__(self, enumeration: type[StrEnum], *others: str) -> None:
        values = [member.value for member in enumeration]
        super().__init__([*values, *others], case_sensitive=False)


class FilePath(click.Path):
    """A click type for a file's path, which expands a leading ~ to the home folder."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return super().convert(_with_home_folder(value), param, ctx)


class OpenedFile(click.File):
    """A click type that opens a file, after expanding a leading ~ to the home folder."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return super().convert(_with_home_folder(value), param, ctx)


def _with_home_folder(name: Any) -> Any:
    """Return a file's name with a leading `~` folder expanded, as Windows's shells don't do it.

    A name such as ~notes.csv is returned unchanged, and so is any value that isn't a string.
    """
    if isinstance(name, str) and Path(name).parts[:1] == ("~",):
        return os.path.expanduser(name)  # noqa: PTH111 (Path's raises if there is no home)
    return name


def _combine_options(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """Return one decorator that adds all of these options to a command, in this order."""

    def add_options(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return add_options


def setup_flag(name: str, help: str) -> Callable[[Command], Command]:
    """Return the decorator for a flag whose value is None, and not False, when it is absent.

    Every set-up option uses None to mean that it wasn't given.
    """
    return click.option(name, is_flag=True, default=None, help=help)


def _read_game(
    _context: click.Context, _argument: click.Parameter, name: str | None
) -> Game | None:
    """Convert the GAME argument to a `Game`, or to None if it wasn't given."""
    return Game(name) if name else None


FILE = FilePath(path_type=Path, readable=False)

game = click.argument("game", type=EnumChoice(Game), callback=_read_game)
optional_game = click.argument("game", type=EnumChoice(Game), callback=_read_game, required=False)
plain = click.option(
    "--plain", is_flag=True, help="Prompts and printed lines, not the full screen."
)
clues = click.argument("clues", nargs=-1, metavar="[GUESS=FEEDBACK]...")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")

# The options from here to `variants` reach a command as its `SetupOptions`.
language = click.option(
    "--language",
    type=click.Choice(languages(), case_sensitive=False),
    help="Of the words. The interface stays in English.",
)
shape = _combine_options(
    language,
    click.option("--length", type=click.IntRange(1), help=f"Letters: {word_lengths()}."),
    click.option("--pegs", type=int, help=option_help("pegs", "3 to 6.")),
    click.option("--colors", "--colours", type=int, help=option_help("colors", "2 to 10.")),
    setup_flag(
        "--digits",
        option_help("digits", "digits for pegs. With --colors 10 --no-repeats, Bulls and Cows."),
    ),
    setup_flag("--no-repeats", option_help("repeats", "no colour, digit or letter twice.")),
    setup_flag("--anagram-wins", option_help("anagram_wins", "an anagram counts as a win.")),
)
rules = _combine_options(
    click.option("--tries", type=click.IntRange(1, MAX_TRIES), help="Guesses allowed."),
    click.option("--words", type=EnumChoice(Words), help="Which built-in words may be the secret."),
    click.option("--answers", type=FILE, metavar="FILE", help="Your own list of secrets."),
    click.option("--guesses", type=FILE, metavar="FILE", help="Your own list of guesses."),
    setup_flag("--hard-mode", option_help("mode", "revealed letters are reused.")),
    setup_flag("--strict", option_help("mode", "every guess fits every clue.")),
    shape,
)
boards = click.option("--boards", type=int, help=option_help("boards", "1, 2, 4 or 8 at once."))
variants = _combine_options(
    click.option(
        "--difficulty",
        type=EnumChoice(Difficulty),
        help=option_help("difficulty", "how rare a word."),
    ),
    boards,
    setup_flag("--adversary", option_help("adversary", "the secret dodges your guesses.")),
)


def vocabulary_option(default: Vocabulary) -> Callable[[Command], Command]:
    """Return the option --vocabulary, with this default."""
    return click.option(
        "--vocabulary",
        type=EnumChoice(Vocabulary),
        default=default.value,
        show_default=True,
        help="The words that the solver may play.",
    )


solver = _combine_options(
    click.option("--strategy", type=EnumChoice(Strategy), default="search", show_default=True),
    click.option("--effort", type=EnumChoice(Effort), default="normal", show_default=True),
    vocabulary_option(Vocabulary.ALL),
    click.option("--opener", metavar="GUESS", help="The first guess."),
)
