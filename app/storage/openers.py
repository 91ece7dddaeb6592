"""First guesses that have been appraised, in a file that may be deleted at any time."""

import os
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path


class OpenerCache:
    """A line for each. Copies of the program only ever append, so they need no lock."""

    def __init__(self, path: Path) -> None:
        self._path, self._known = path, dict[str, tuple[float, float]]()
        with suppress(OSError):
            for line in path.read_text(encoding="utf-8", errors="replace").splitlines():
                with suppress(ValueError):  # a line that was cut short has too few fields
                    key, expected, risk, _ = line.split("\t")
                    self._known[key] = float(expected), float(risk)

    def get(self, key: str, /) -> tuple[float, float] | None:
        return self._known.get(key)

    def __setitem__(self, key: str, figures: tuple[float, float], /) -> None:
        self._known[key] = figures
        with suppress(OSError):  # it will only be worked out again
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._path.open("a", encoding="utf-8") as file:
                file.write("\n{}\t{!r}\t{!r}\t".format(key, *figures))


def opener_cache() -> OpenerCache:
    if home := os.environ.get("WORDGAMES_HOME"):
        return _at(Path(home).expanduser().absolute() / "openers.tsv")
    return _at(user_cache_path("wordgames-tui", appauthor=False) / "openers.tsv")


_at = cache(OpenerCache)
