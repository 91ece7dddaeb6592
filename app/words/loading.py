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
    """Load a player's own word files, and return a copy of the set-up that uses them.

    Also return a summary line for each file. `answers` and `guesses` are paths as the player typed
    them, and either may be None. If `exact` is true, only words of the set-up's length are taken.
    Otherwise the files decide the length. Raise `GameError` if they give no usable list.
    """
    if not library.reads_files:
        raise GameError("Files can't be read from here")
    _require_own_words_allowed(setup)

    answers_path = typed_path(answers)
    guesses_path = typed_path(guesses)
    reader = _ListReader(length=setup.length if exact else None)
    own = OwnWords(
        name=_display_name(answers_path or guesses_path),
        answers=reader.read(answers_path),
        guesses=reader.read(guesses_path),
    )
    return library.add(setup, own), reader.summaries


class _ListReader:
    """A reader for one game's files of answers and guesses, which checks that they go together.

    Their words must all have the same length, and use no more letters than the keyboard can show.
    """

    def __init__(self, length: int | None) -> None:
        """Prepare to read one game's word files, whose words must all have the same length."""
        self._length = length
        """The length of the words. If it is None, the first file decides it."""
        self._letters: set[str] = set()
        """Every letter that the files read so far use."""
        self.summaries: list[str] = []
        """A line on what was taken from each file."""

    def read(self, path: Path | None) -> tuple[str, ...]:
        """Return the words in a file, or an empty tuple if `path` is None.

        The first file that is read sets the length for later ones, and each adds a line to
        `summaries`. Raise `BadWordFile` if the file is unreadable, its words have an unplayable
        length, or the files together use too many different letters.
        """
        if path is None:
            return ()
        file = read_words(path, self._length)
        self._length = len(file.words[0])
        self._letters.update("".join(file.words))
        if self._length not in LENGTHS:
            lengths = f"{LENGTHS[0]} to {LENGTHS[-1]}"
            cause = f"its words have {self._length} letters, and a game takes {lengths}"
            raise BadWordFile(f"{path}: {cause}")
        if len(self._letters) > MOST_LETTERS:
            cause = f"it uses {len(self._letters)} different letters; the limit is {MOST_LETTERS}"
            raise BadWordFile(f"{path}: {cause}")
        self.summaries.append(f"{path.name}: {file.summary}")
        return file.words


def _require_own_words_allowed(setup: Setup) -> None:
    """Raise `BadSetup` if one of a set-up's options can't be used with a player's own word list."""
    placeholder_key = "@"  # the list isn't loaded yet, so this stands for its key
    setup.changed(own_words=placeholder_key)  # making a set-up validates it


def _display_name(path: Path | None) -> str:
    """Return the name under which a word list is shown: its file's stem, short and printable."""
    if path is None:
        return ""
    printable = "".join(filter(str.isprintable, path.stem))
    return printable[:_LONGEST_LIST_NAME]


def typed_path(typed: str | Path | None) -> Path | None:
    """Convert a path that the player has typed or dragged into the terminal, or None if empty.

    A terminal may write a dragged file's path in quotes, with backslash escapes or as a `file://`
    URL. Each interpretation is tried, and the first that exists is returned. If none exists, the
    unquoted text is returned as a path.
    """
    if not typed:
        return None
    # PowerShell puts "& " before a quoted path.
    unquoted = str(typed).strip().removeprefix("& ").strip("'\"")
    candidates = [str(typed), unquoted, _without_shell_escapes(unquoted)]
    if unquoted.startswith("file://"):
        candidates.append(_path_of_url(unquoted))
    for candidate in candidates:
        path = _with_home_folder(candidate)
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
