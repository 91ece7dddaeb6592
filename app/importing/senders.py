"""Whose findings are whose, in a file that may be several people's."""

from collections import Counter
from collections.abc import Collection

from app.importing.readers.findings import Finding, WordGame, name_of, quoted
from core import GameError
from core.history.newspaper import Result
from core.phrases import listed
from core.words.letters import composed

_NAMELESS = "unnamed"
_NAMED = 12  # senders


class WhoseGames(GameError):
    """A file with several people's games, none of whom has been chosen."""


class Senders:
    """The people in a file. One name in two letter cases is one person."""

    def __init__(self, findings: list[Finding]) -> None:
        spellings = _usual_spellings(findings)
        has_names = any(finding.sender for finding in findings if _is_game(finding))
        self._findings = []
        for finding in findings:
            sender = spellings[finding.sender]
            # Among named people, whoever has no name is one more.
            if has_names and not sender and _is_game(finding):
                sender = _NAMELESS
            self._findings.append(finding._replace(sender=sender))
        games = Counter(each.sender for each in self._findings if each.sender and _is_game(each))
        self.games = dict(games.most_common())
        """How many games each has, the most first."""

    def findings_of(self, typed_names: Collection[str]) -> list[Finding]:
        """What these people sent, and what concerns the whole file. Raises `GameError`."""
        if len(self.games) <= 1 and not typed_names:
            return self._findings
        if not self.games:
            raise GameError("no senders' names were found in it")
        if not typed_names:
            raise WhoseGames(f"it has the games of several people: {self._roll}")
        chosen = {self._named(typed) for typed in typed_names}
        return [each for each in self._findings if each.sender in chosen or not each.sender]

    def _named(self, typed: str) -> str:
        """A sender, from their name in any case, or a part of it that only they have."""
        wanted = _caseless(name_of(typed))
        fitting = [name for name in self.games if _caseless(name) == wanted]
        fitting = fitting or [name for name in self.games if wanted in _caseless(name).split()]
        if len(fitting) != 1:
            raise WhoseGames(f"{quoted(typed)} isn't one of its senders: {self._roll}")
        return fitting[0]

    @property
    def _roll(self) -> str:
        names = [f"{name} ({games:,})" for name, games in self.games.items()]
        if len(names) > _NAMED:
            names[_NAMED:] = [f"{len(names) - _NAMED:,} more"]
        return listed(names)


def _is_game(finding: Finding) -> bool:
    return isinstance(finding.what, WordGame | Result)


def _caseless(name: str) -> str:
    """Turkish has a dotted and a dotless i in each case, and all four count as one."""
    return composed(name).replace("İ", "i").replace("ı", "i").casefold()


def _usual_spellings(findings: list[Finding]) -> dict[str, str]:
    """For each spelling of a name, the one that the file uses most."""
    counts = Counter(finding.sender for finding in findings)
    usual: dict[str, str] = {}
    for name, _ in counts.most_common():
        usual.setdefault(_caseless(name), name)
    return {name: usual[_caseless(name)] for name in counts}
