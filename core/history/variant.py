"""The variants by which statistics are kept apart: a set-up, and the source of its secret."""

from enum import StrEnum
from typing import NamedTuple

from core.games.setup import Setup


class Source(StrEnum):
    """Where a secret came from."""

    RANDOM = "random"
    DAILY = "daily"
    CHOSEN = "chosen"
    """A friend typed it, or sent it as a challenge."""
    OUTSIDE = "outside"
    """The game was played elsewhere, and logged afterwards."""
    PRACTICE = "practice"
    """An earlier round was retried. It counts in no statistics."""


_SOURCE_NAMES = {
    Source.DAILY: "daily",
    Source.CHOSEN: "from a friend",
    Source.OUTSIDE: "played elsewhere",
    Source.PRACTICE: "practice",
}


class Variant(NamedTuple):
    """A set-up and a source of secrets. Only rounds of one variant are comparable in statistics."""

    setup: Setup
    source: Source = Source.RANDOM

    @property
    def name(self) -> str:
        """What a player calls it, such as "daily, hard mode" or "standard"."""
        return self.name_in(language=None)  # any language is shown by its code

    def name_in(self, language: str | None) -> str:
        """Return the variant's display name, such as "daily, Spanish, hard mode" or "standard".

        `language` is the name to show for the variant's language, such as "Spanish". With None, its
        code is shown, as in "language es".
        """
        parts = self.setup.traits_in(language)
        if self.source in _SOURCE_NAMES:
            parts = [_SOURCE_NAMES[self.source], *parts]
        return ", ".join(parts) if parts else "standard"
