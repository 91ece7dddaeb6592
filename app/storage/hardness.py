"""A cache of how hard each word is to find in Jotto, in files that are safe to delete."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from app.storage.openers import cache_folder


@dataclass(frozen=True)
class HardnessCache:
    """A persistent mapping from a word list's key to a number for each of its words."""

    folder: Path

    def get(self, key: str, /) -> Sequence[float] | None:
        """Return a list's numbers, or None if its file is missing, unreadable or cut short."""
        with suppress(OSError, msgspec.DecodeError):
            return msgspec.json.decode(self._path(key).read_bytes(), type=list[float])
        return None

    def __setitem__(self, key: str, guess_counts: Sequence[float], /) -> None:
        with suppress(OSError):  # numbers that aren't saved are simply worked out next time
            self.folder.mkdir(parents=True, exist_ok=True)
            self._path(key).write_text(json.dumps(guess_counts), encoding="utf-8")

    def _path(self, key: str) -> Path:
        return self.folder / f"hardness-{key}.json"


def hardness_cache() -> HardnessCache:
    """Return the user's cache."""
    return HardnessCache(cache_folder())
