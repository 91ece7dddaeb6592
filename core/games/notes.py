"""The letters that a player has marked for themselves, as on a sheet of paper."""

from typing import NamedTuple

from core.games.rules import Mark


class Notes(NamedTuple):
    """A player's scratch alphabet: the letters they believe are in the secret, and out of it."""

    inside: str = ""
    outside: str = ""

    def cycled(self, letter: str) -> "Notes":
        """Return these notes with one letter moved on: from unmarked to out, to in, to unmarked."""
        if letter in self.outside:
            return Notes(self.inside + letter, self.outside.replace(letter, ""))
        if letter in self.inside:
            return Notes(self.inside.replace(letter, ""), self.outside)
        return Notes(self.inside, self.outside + letter)

    def marks(self) -> dict[str, Mark]:
        """Return a miss for each letter that is marked out, and exact for each that is in."""
        return dict.fromkeys(self.outside, Mark.MISS) | dict.fromkeys(self.inside, Mark.EXACT)
