"""A cache of the coach's evaluations of first guesses, in a file that is safe to delete."""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

OpenerValue = tuple[float, float]
"""An opener's expected number of guesses, and its risk of losing."""


class OpenerCache:
    """A persistent mapping from a first guess's key to its expected guesses and risk of losing.

    The file has one tab-separated line for each entry. Processes only append to it, so it needs no
    lock.
    """

    def __init__(self, path: Path) -> None:
        """Load the entries in the file. If it is missing or unreadable, the cache starts empty."""
        self._path = path
        self._values: dict[str, OpenerValue] = {}
        with suppress(OSError):
            text = path.read_text(encoding="utf-8", errors="replace")
            for line in text.splitlines():
                self._load_line(line)

    def _load_line(self, line: str) -> None:
        """Add the entry in one line of the file to the cache, unless the line is malformed."""
        # A whole line ends with a tab, so one that was cut short has too few fields.
        with suppress(ValueError):
            key, expected, risk, _ = line.split("\t")
            self._values[key] = float(expected), float(risk)

    def get(self, key: str, /) -> OpenerValue | None:
        return self._values.get(key)

    def __setitem__(self, key: str, value: OpenerValue, /) -> None:
        """Cache a value in memory, and append it to the file."""
        self._values[key] = value
        expected, risk = value
        with suppress(OSError):  # a value that isn't saved is simply recomputed next time
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._path.open("a", encoding="utf-8") as file:
                # The newline comes first, in case an earlier write left an incomplete line.
                # The final tab shows a reader that this line is complete.
                file.write(f"\n{key}\t{expected!r}\t{risk!r}\t")


def opener_cache() -> OpenerCache:
    """Return the user's cache of openers, which is read once for each process."""
    return _open_cache(cache_folder() / "openers.tsv")


def cache_folder() -> Path:
    """Return the folder of the user's files that can be worked out again."""
    if home := os.environ.get("WORDGAMES_HOME"):
        return Path(home).expanduser().absolute()
    return user_cache_path("wordgames-tui", appauthor=False)


@cache
def _open_cache(path: Path) -> OpenerCache:
    return OpenerCache(path)
