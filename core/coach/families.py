"""Look-alikes: words that differ in one place, or in Jotto only in their order."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from core.board import Board
from core.games.rules import Rules

_SEARCHED = 700  # candidates; among more, no family is what matters


class Family(NamedTuple):
    pattern: str
    """Such as `_atch`. Anagrams have none."""
    words: tuple[str, ...]

    def tested_by(self, guess: str) -> list[str]:
        """The letters of a guess that tell some of these words from the others."""
        blanks = [place for place, symbol in enumerate(self.pattern) if symbol == "_"]
        varying = {word[place] for word in self.words for place in blanks}
        return [s for s in dict.fromkeys(guess) if s in varying and s not in self.pattern]

    def among(self, board: Board) -> "Family":
        """With every member that a board has, and not just those of one reply."""
        alike = (w for w in _known(board.rules, board.likely) if self.pattern in patterns_of(w))
        return (
            self._replace(words=tuple(dict.fromkeys([*alike, *self.words])))
            if self.pattern
            else self
        )


class FamilyProbe(NamedTuple):
    """How a better guess deals with a family."""

    guess: str
    family: Family
    together: tuple[str, ...]
    """The most of the family that it leaves together."""
    then: str
    """What to play if it does."""
    tries: int
    """That are left for them."""

    @property
    def next_tests(self) -> list[str]:
        return self.family._replace(words=self.together).tested_by(self.then)

    @property
    def escapes(self) -> bool:
        """Whether there is a try for each word, once the next guess has tested several."""
        return len(self.together) - max(len(self.next_tests) - 1, 0) <= self.tries


def largest_family(rules: Rules, words: Sequence[str]) -> Family:
    known = _known(rules, words) if len(words) <= _SEARCHED else []
    patterns = patterns_of if rules.positional else lambda word: ["".join(sorted(word))]
    counts = Counter(pattern for word in known for pattern in patterns(word))
    pattern = max(counts, key=counts.__getitem__, default="")
    members = tuple(word for word in known if pattern in patterns(word))
    return Family(pattern if rules.positional else "", members)


def whole_family(board: Board) -> Family | None:
    """All that is left, if it differs in two places at most."""
    known = _known(board.rules, board.likely) if len(board.likely) <= _SEARCHED else []
    places = (set(symbols) for symbols in zip(*known, strict=True))
    pattern = "".join("_" if len(symbols) > 1 else min(symbols) for symbols in places)
    alike = board.rules.positional and 0 < pattern.count("_") <= min(2, len(pattern) - 3)
    return Family(pattern, tuple(known)) if alike else None


def _known(rules: Rules, words: Sequence[str]) -> list[str]:
    """Those that a player would think of: a rare word makes no trap."""
    lexicon = rules.lexicon
    return [word for word in words if not lexicon.weights or lexicon.is_known(word)]


def patterns_of(word: str) -> list[str]:
    return [f"{word[:n]}_{word[n + 1 :]}" for n in range(len(word))]


def trapping(board: Board, tries: int | None) -> Family | None:
    """A family that is most of what is left, and too large to go through in the tries."""
    if tries is None or len(board.likely) <= tries:
        return None
    family = largest_family(board.rules, board.likely)
    most = len(family.words) > max(tries, 2) and sum(map(board.chance, family.words)) >= 0.5
    return family if most else None
