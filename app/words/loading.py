"""A player's own files, made into a game's list."""

import os
import re
from pathlib import Path
from urllib.parse import unquote, urlparse

from app.words.library import Library
from app.words.own import OwnWords
from app.words.wordfile import MOST_LETTERS, BadWordFile, read_words
from core import LENGTHS, GameError, Setup


def load_lists(
    library: Library,
    setup: Setup,
    answers: str | Path | None,
    guesses: str | Path | None,
    *,
    exact: bool,
) -> tuple[Setup, list[str]]:
    """This set-up on the player's own files, and a line on what was taken from each.

    Unless its length is `exact`, that gives way to the files'. Raises `GameError`.
    """
    if not library.reads_files:
        raise GameError("Files can't be read from here")
    setup.changed(own_words="@")  # a mistake in the options comes before one in a file
    length = setup.length if exact else None
    own, summaries = _read(typed_path(answers), typed_path(guesses), length)
    return library.add(setup, own), summaries


def _read(
    answers: Path | None, guesses: Path | None, length: int | None
) -> tuple[OwnWords, list[str]]:
    """The words, and a line on what was taken from each file. Raises `BadWordFile`."""
    lists: list[tuple[str, ...]] = []
    summaries, letters = [], set[str]()
    for path in (answers, guesses):
        if not path:
            lists.append(())
            continue
        file = read_words(path, length)
        lists.append(file.words)
        length, letters = len(file.words[0]), letters.union("".join(file.words))
        if length not in LENGTHS:
            cause = f"its words have {length} letters, and a game takes 4 to 11"
            raise BadWordFile(f"{path}: {cause}")
        if len(letters) > MOST_LETTERS:
            cause = f"it uses {len(letters)} different letters; the limit is {MOST_LETTERS}"
            raise BadWordFile(f"{path}: {cause}")
        summaries.append(f"{path.name}: {file.summary}")
    stem = (answers or guesses or Path()).stem
    return OwnWords("".join(filter(str.isprintable, stem))[:30], *lists), summaries


def typed_path(typed: str | Path | None) -> Path | None:
    """As it is typed, or as a terminal writes a file dragged onto it: quoted, escaped or a URL."""
    if not typed:
        return None
    text = str(typed).strip()
    bare = text.removeprefix("& ").strip("'\"")
    readings = [str(typed), bare, re.sub(r"\\(.)", r"\1", bare.replace("'\\''", "'"))]
    if bare.startswith("file://"):
        readings.append(re.sub("^/(?=[A-Za-z]:)", "", unquote(urlparse(bare).path)))
    paths = [os.path.expanduser(reading) for reading in readings]  # noqa: PTH111 (Path's raises)
    return Path(next(filter(os.path.exists, paths), paths[1]))
