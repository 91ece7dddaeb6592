"""The coach's figures for first guesses, in a file that may be deleted at any time."""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

Figures = tuple[float, float]
"""An opener's expected number of guesses, and its risk of losing."""


class OpenerCache:
    """A file with a line for each opener. Copies of the program only append, so it has no lock."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._known: dict[str, Figures] = {}
        with suppress(OSError):
            text = path.read_text(encoding="utf-8", errors="replace")
            for line in text.splitlines():
                self._read_line(line)

    def _read_line(self, line: str) -> None:
        # A whole line ends with a tab, so one that was cut short has too few fields.
        with suppress(ValueError):
            key, expected, risk, _ = line.split("\t")
            self._known[key] = float(expected), float(risk)

    def get(self, key: str, /) -> Figures | None:
        return self._known.get(key)

    def __setitem__(self, key: str, figures: Figures, /) -> None:
        self._known[key] = figures
        expected, risk = figures
        with suppress(OSError):  # it will only be worked out again
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._path.open("a", encoding="utf-8") as file:
                file.write(f"\n{key}\t{expected!r}\t{risk!r}\t")


def opener_cache() -> OpenerCache:
    """Return the user's cache of openers, which is read once for each process."""
    if home := os.environ.get("WORDGAMES_HOME"):
        folder = Path(home).expanduser().absolute()
    else:
        folder = user_cache_path("wordgames-tui", appauthor=False)
    return _open_cache(folder / "openers.tsv")


@cache
def _open_cache(path: Path) -> OpenerCache:
    return OpenerCache(path)
