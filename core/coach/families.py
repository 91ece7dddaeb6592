"""Look-alikes: words that differ in one place, or in Jotto only in their order."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from core.board import Board
from core.games.rules import Rules

BLANK = "_"
"""What a pattern has in a place where its words differ."""

_MOST_SEARCHED = 700  # candidates; among more, no family is what matters
# Words are look-alikes to a player if they differ in few places, and agree in several.
_MOST_BLANKS = 2
_FEWEST_SHARED_PLACES = 3
_SMALLEST_TRAP = 3  # words; a choice between two is only a toss-up
_TRAPS_SHARE = 0.5  # of the chances, which a family must have to be a trap


class Family(NamedTuple):
    """Some look-alikes, and the pattern that they share."""

    pattern: str
    """A pattern such as `_atch`. It is empty for anagrams."""
    words: tuple[str, ...]

    def tested_by(self, guess: str) -> list[str]:
        """Return the letters of a guess that tell some of these words from the others."""
        blanks = [place for place, symbol in enumerate(self.pattern) if symbol == BLANK]
        in_blanks = {word[place] for word in self.words for place in blanks}
        telling = in_blanks.difference(self.pattern)
        return [symbol for symbol in dict.fromkeys(guess) if symbol in telling]

    def among(self, board: Board) -> "Family":
        """Return this family with every member that a board has, not just those of one reply."""
        if not self.pattern:
            return self
        familiar = _familiar(board.rules, board.likely)
        members = [word for word in familiar if self.pattern in patterns_of(word)]
        return self._replace(words=tuple(dict.fromkeys([*members, *self.words])))


class FamilyProbe(NamedTuple):
    """How a better guess deals with a family."""

    guess: str
    family: Family
    together: tuple[str, ...]
    """The most members of the family that one reply to the guess leaves together."""
    then: str
    """What to play after that reply."""
    tries: int
    """The tries that are left after the guess."""

    @property
    def next_tests(self) -> list[str]:
        """The letters by which the next guess tells apart the words that are left together."""
        still_together = self.family._replace(words=self.together)
        return still_together.tested_by(self.then)

    @property
    def leaves_enough_tries(self) -> bool:
        """Whether there is a try for each word, once the next guess has tested several."""
        tries_saved = max(len(self.next_tests) - 1, 0)
        return len(self.together) - tries_saved <= self.tries


def patterns_of(word: str) -> list[str]:
    """Return the word with each of its places blanked in turn."""
    return [f"{word[:place]}{BLANK}{word[place + 1 :]}" for place in range(len(word))]


def largest_family(rules: Rules, words: Sequence[str]) -> Family:
    """Return the largest family among some words. It is empty if they are too many to search."""
    if len(words) > _MOST_SEARCHED:
        return Family("", ())
    familiar = _familiar(rules, words)
    family_keys = patterns_of if rules.positional else _anagram_keys
    sizes = Counter(key for word in familiar for key in family_keys(word))
    largest = max(sizes, key=lambda key: sizes[key], default="")
    members = tuple(word for word in familiar if largest in family_keys(word))
    pattern = largest if rules.positional else ""
    return Family(pattern, members)


def _anagram_keys(word: str) -> list[str]:
    """Return the one key that a word shares with its anagrams."""
    return ["".join(sorted(word))]


def whole_family(board: Board) -> Family | None:
    """Return all the words that are left as a family, if they differ in two places at most."""
    if not board.rules.positional or len(board.likely) > _MOST_SEARCHED:
        return None
    familiar = _familiar(board.rules, board.likely)
    pattern = ""
    for column in zip(*familiar, strict=True):
        pattern += column[0] if len(set(column)) == 1 else BLANK
    blanks = pattern.count(BLANK)
    if 0 < blanks <= _MOST_BLANKS and len(pattern) - blanks >= _FEWEST_SHARED_PLACES:
        return Family(pattern, tuple(familiar))
    return None


def trapping(board: Board, tries: int | None) -> Family | None:
    """Return a family that is most of what is left, and too large to go through in the tries."""
    if tries is None or len(board.likely) <= tries:
        return None
    family = largest_family(board.rules, board.likely)
    if len(family.words) <= tries or len(family.words) < _SMALLEST_TRAP:
        return None
    share_of_chances = sum(map(board.chance, family.words))
    return family if share_of_chances >= _TRAPS_SHARE else None


def _familiar(rules: Rules, words: Sequence[str]) -> list[str]:
    """Return the words that a player would think of, since a rare word makes no trap."""
    if not rules.lexicon.weights:
        return list(words)
    return [word for word in words if rules.lexicon.is_known(word)]
