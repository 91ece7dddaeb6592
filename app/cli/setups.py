"""Making a game's set-up from a command's options."""

from pathlib import Path
from typing import Any, TypedDict

import click

from app.words.library import Library
from core import Game, Mode, Setup


class SetupOptions(TypedDict, total=False):
    """The command-line options that describe a game's set-up.

    Each command takes only some of them, and an option that wasn't given is None. Most have the
    name of the `Setup` field that they fill.
    """

    language: str | None
    length: int | None
    pegs: int | None
    colors: int | None
    digits: bool | None
    no_repeats: bool | None
    anagram_wins: bool | None
    tries: int | None
    words: str | None
    answers: Path | None
    guesses: Path | None
    hard_mode: bool | None
    strict: bool | None
    boards: int | None
    difficulty: str | None
    adversary: bool | None
    opponent: str | None
    last_reply: bool | None
    games: int | None


def given_options(choices: SetupOptions) -> dict[str, Any]:
    """Return the options that the user gave, which are those that aren't None, by name."""
    return {name: value for name, value in choices.items() if value is not None}


def chooses_word_list(choices: SetupOptions) -> bool:
    """Whether the options choose a word list, with --words, --answers or --guesses."""
    return bool(choices.get("words") or choices.get("answers") or choices.get("guesses"))


def setup_from(game: Game, library: Library, choices: SetupOptions) -> Setup:
    """Return the `Setup` of a game that the command-line options describe.

    Any word lists named by --answers or --guesses are loaded into `library`, and a summary of each
    is printed on standard error.
    """
    fields = given_options(choices)
    if fields.pop("hard_mode", False):
        fields["mode"] = Mode.HARD
    if fields.pop("strict", False):
        fields["mode"] = Mode.STRICT
    if fields.pop("no_repeats", False):
        fields["repeats"] = False
    answers = fields.pop("answers", None)
    guesses = fields.pop("guesses", None)
    setup = Setup(game, **fields)
    if not answers and not guesses:
        return setup

    # Importing this at the top would make every command start about 5% slower.
    from app.words.loading import load_lists

    length_was_given = "length" in fields  # otherwise the lists decide the length
    setup, summaries = load_lists(library, setup, answers, guesses, exact=length_was_given)
    click.echo("\n".join(summaries), err=True)
    return setup
