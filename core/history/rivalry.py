"""Several people's games of one puzzle: who won, and who played best once luck is taken out."""

from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import category

from core.errors import Refusal
from core.history.record import Record
from core.ledger import GOOD
from core.words.letters import composed

LONGEST_NAME = 16


def tidy_name(text: str) -> str:
    """With letters, digits and little else, so that it is safe on anybody's terminal.

    Raises a `Refusal` if that leaves nothing.
    """
    kept = "".join(c for c in composed(text) if category(c)[0] in "LMN" or c in " -.'_")
    name = " ".join(kept.split())[:LONGEST_NAME].strip()
    if not name[:1].isalnum():
        raise Refusal("A name begins with a letter or a digit")
    return name


class NamedGame(NamedTuple):
    """One person's finished game."""

    name: str
    record: Record


def ranked(entries: Sequence[NamedGame]) -> list[NamedGame]:
    """By the fewest guesses, a win with help coming after those without. Ties keep their order."""
    return sorted(entries, key=_merit)


def winners(entries: Sequence[NamedGame]) -> list[NamedGame]:
    best = min(map(_merit, entries), default=None)
    return [entry for entry in entries if entry.record.won and _merit(entry) == best]


def best_played(entries: Sequence[NamedGame]) -> list[NamedGame]:
    """Those whose decisions cost least, or as good as. Help or giving up rules a game out."""
    judged = sorted(contenders(entries), key=lambda entry: entry.record.cost)
    return [entry for entry in judged if entry.record.cost < judged[0].record.cost + GOOD]


def contenders(entries: Sequence[NamedGame]) -> list[NamedGame]:
    return [entry for entry in entries if entry.record.rated and not entry.record.help]


def _merit(entry: NamedGame) -> tuple[bool, bool, int]:
    record = entry.record
    return (False, bool(record.help), record.turns) if record.won else (True, True, 0)


class Score(NamedTuple):
    ours: int = 0
    level: int = 0
    theirs: int = 0


class HeadToHead(NamedTuple):
    name: str
    games: list[tuple[NamedGame, NamedGame]]
    """The player's and the friend's, the latest first."""

    @property
    def results(self) -> Score:
        return _score([(pair, winners(pair)) for pair in self.games])

    @property
    def play(self) -> Score:
        """Who played better, in the games where both can be judged."""
        return _score([(pair, best_played(pair)) for pair in self._judged])

    @property
    def luck(self) -> float:
        """The guesses that luck saved the player in those games, beyond the friend's."""
        return sum(ours.record.saved - theirs.record.saved for ours, theirs in self._judged)

    @property
    def _judged(self) -> list[tuple[NamedGame, NamedGame]]:
        return [pair for pair in self.games if len(contenders(pair)) == 2]


def _score(outcomes: list[tuple[tuple[NamedGame, NamedGame], list[NamedGame]]]) -> Score:
    ours = sum(best == [pair[0]] for pair, best in outcomes)
    theirs = sum(best == [pair[1]] for pair, best in outcomes)
    return Score(ours, len(outcomes) - ours - theirs, theirs)
