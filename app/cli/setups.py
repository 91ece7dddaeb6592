"""Making a game's set-up from a command's options."""

from pathlib import Path
from typing import Any, TypedDict

import click

from app.words.library import Library
from core import Game, Mode, Setup


class SetupOptions(TypedDict, total=False):
    """The options that describe a set-up. A command has some, and one that isn't given is None.

    Most are named for the field of `Setup` that they fill.
    """

    language: str | None
    length: int | None
    pegs: int | None
    colors: int | None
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


def given(choices: SetupOptions) -> dict[str, Any]:
    """Return the options that were given, by their names. `Setup` checks the values."""
    return {name: value for name, value in choices.items() if value is not None}


def names_a_list(choices: SetupOptions) -> bool:
    """Whether the options say which words to play on, be they built in or the player's own."""
    return bool(choices.get("words") or choices.get("answers") or choices.get("guesses"))


def setup_from(game: Game, library: Library, choices: SetupOptions) -> Setup:
    """Return the set-up that the options ask for.

    Any lists of the player's own are added to the library, with a line on what each of them gave.
    """
    fields = given(choices)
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

    # Its decoder and its patterns would make every command's start a twentieth slower.
    from app.words.loading import load_lists

    setup, summaries = load_lists(library, setup, answers, guesses, exact="length" in fields)
    click.echo("\n".join(summaries), err=True)
    return setup
