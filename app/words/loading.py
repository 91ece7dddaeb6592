"""Making a game's word list from the files that a player names."""

import os
import re
from pathlib import Path
from urllib.parse import unquote, urlparse

from app.words.library import Library
from app.words.own import OwnWords
from app.words.wordfile import MOST_LETTERS, BadWordFile, read_words
from core import LENGTHS, GameError, Setup

_LONGEST_LIST_NAME = 30
_BACKSLASH_ESCAPE = re.compile(r"\\(?P<character>.)")
_SLASH_BEFORE_A_DRIVE = re.compile("^/(?=[A-Za-z]:)")


def load_lists(
    library: Library,
    setup: Setup,
    answers: str | Path | None,
    guesses: str | Path | None,
    *,
    exact: bool,
) -> tuple[Setup, list[str]]:
    """Return the set-up changed to play on these files, and a line on what each of them gave.

    The words keep to the set-up's length if that is `exact`, and otherwise decide it.
    Raise `GameError` if the files give no usable list.
    """
    if not library.reads_files:
        raise GameError("Files can't be read from here")
    # Trying a made-up list's key reports a mistake in the options before any in a file.
    setup.changed(own_words="@")

    answers_path = typed_path(answers)
    guesses_path = typed_path(guesses)
    reader = _ListReader(length=setup.length if exact else None)
    own = OwnWords(
        name=_list_name(answers_path or guesses_path),
        answers=reader.read(answers_path),
        guesses=reader.read(guesses_path),
    )
    return library.add(setup, own), reader.summaries


class _ListReader:
    """A reader of one game's files, which must share a length and a small enough alphabet."""

    def __init__(self, length: int | None) -> None:
        self._length = length
        """The length of the words. If it is None, the first file decides it."""
        self._letters: set[str] = set()
        self.summaries: list[str] = []
        """A line on what was taken from each file."""

    def read(self, path: Path | None) -> tuple[str, ...]:
        """Return a file's words, or none without a path. Raise `BadWordFile` if they don't suit."""
        if path is None:
            return ()
        file = read_words(path, self._length)
        self._length = len(file.words[0])
        self._letters.update("".join(file.words))
        if self._length not in LENGTHS:
            cause = f"its words have {self._length} letters, and a game takes 4 to 11"
            raise BadWordFile(f"{path}: {cause}")
        if len(self._letters) > MOST_LETTERS:
            cause = f"it uses {len(self._letters)} different letters; the limit is {MOST_LETTERS}"
            raise BadWordFile(f"{path}: {cause}")
        self.summaries.append(f"{path.name}: {file.summary}")
        return file.words


def _list_name(path: Path | None) -> str:
    """Return the name by which a list is shown: its file's, short and safe to print."""
    if path is None:
        return ""
    printable = "".join(filter(str.isprintable, path.stem))
    return printable[:_LONGEST_LIST_NAME]


def typed_path(typed: str | Path | None) -> Path | None:
    """Return the path that the player has typed or dragged in, or None if there is none.

    A terminal writes a dragged file quoted, escaped or as a URL. The reading that exists is taken.
    """
    if not typed:
        return None
    # PowerShell puts "& " before a quoted path.
    unquoted = str(typed).strip().removeprefix("& ").strip("'\"")
    readings = [str(typed), unquoted, _without_shell_escapes(unquoted)]
    if unquoted.startswith("file://"):
        readings.append(_path_of_url(unquoted))
    for reading in readings:
        path = _with_home_folder(reading)
        if os.path.exists(path):  # noqa: PTH110 (Path's raises for some names)
            return Path(path)
    return Path(_with_home_folder(unquoted))


def _without_shell_escapes(path: str) -> str:
    """Return a path without the escapes that a POSIX shell needs for apostrophes and spaces."""
    with_apostrophes = path.replace("'\\''", "'")
    return _BACKSLASH_ESCAPE.sub(r"\g<character>", with_apostrophes)


def _path_of_url(url: str) -> str:
    """Return the path in a `file://` URL."""
    path = unquote(urlparse(url).path)
    return _SLASH_BEFORE_A_DRIVE.sub("", path)


def _with_home_folder(path: str) -> str:
    """Return a path with the home folder in place of a leading `~`."""
    return os.path.expanduser(path)  # noqa: PTH111 (Path's raises if there is no home)
