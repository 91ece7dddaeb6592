"""The letters that a player has marked for themselves, as on a sheet of paper."""

from typing import NamedTuple

from core.games.rules import Mark


class Notes(NamedTuple):
    """The letters that a player has noted as being in the secret (`inside`) or not (`outside`)."""

    inside: str = ""
    outside: str = ""

    def cycled(self, letter: str) -> "Notes":
        """Return these notes with a letter in its next state: unmarked, out, in, unmarked."""
        if letter in self.outside:
            return Notes(self.inside + letter, self.outside.replace(letter, ""))
        if letter in self.inside:
            return Notes(self.inside.replace(letter, ""), self.outside)
        return Notes(self.inside, self.outside + letter)

    def marks(self) -> dict[str, Mark]:
        """Return `MISS` for each letter noted as outside, and `EXACT` for each noted as inside."""
        return dict.fromkeys(self.outside, Mark.MISS) | dict.fromkeys(self.inside, Mark.EXACT)
