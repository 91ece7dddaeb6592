"""Families of look-alike words, such as BATCH, CATCH, HATCH and MATCH.

The words of a family differ in only one or two positions or, in Jotto, are anagrams. A family is a
trap if it has more words than the player has tries left.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from core.board import Board
from core.games.rules import Rules

BLANK = "_"
"""What a pattern has in a place where its words differ."""

_MOST_SEARCHED = 700  # with more candidates than this, no single family matters
# Words are look-alikes to a player if they differ in few places, and agree in several.
_MOST_BLANKS = 2
_FEWEST_SHARED_PLACES = 3
_SMALLEST_TRAP = 3  # words; a choice between two is only a toss-up
_TRAPS_SHARE = 0.5  # of the chances, which a family must have to be a trap


class Family(NamedTuple):
    """A group of words that differ in only a position or two, or that are anagrams."""

    pattern: str
    """The shared letters, with blanks where the words differ: `_atch`. It is "" for anagrams."""
    words: tuple[str, ...]

    def tested_by(self, guess: str) -> list[str]:
        """Return the letters of a guess that help to distinguish between this family's words.

        These are the letters that some word has in a blank of the pattern, and that aren't in the
        pattern itself. For `_atch` with BATCH, HATCH and MATCH, the guess "climb" tests M and B.
        """
        blanks = [place for place, symbol in enumerate(self.pattern) if symbol == BLANK]
        letters_in_blanks = {word[place] for word in self.words for place in blanks}
        distinguishing_letters = letters_in_blanks.difference(self.pattern)
        return [symbol for symbol in dict.fromkeys(guess) if symbol in distinguishing_letters]


def patterns_of(word: str) -> list[str]:
    """Return the word with each position blanked in turn: `_at`, `c_t` and `ca_` for "cat"."""
    return [f"{word[:place]}{BLANK}{word[place + 1 :]}" for place in range(len(word))]


def largest_family(rules: Rules, words: Sequence[str]) -> Family:
    """Return the largest group of well-known words that differ in just one position.

    In a game whose replies ignore positions, it is the largest group of anagrams instead. The
    family is empty if there are too many words to search.
    """
    if len(words) > _MOST_SEARCHED:
        return Family("", ())
    familiar = _well_known(rules, words)
    # The words of a family share a key. That is a pattern with one blank, such as `_atch`, or
    # for anagrams their sorted letters. A word has a pattern for each of its positions.
    keys_of = patterns_of if rules.positional else _anagram_keys
    sizes = Counter(key for word in familiar for key in keys_of(word))
    commonest_key = max(sizes, key=lambda key: sizes[key], default="")  # "" if there is no word
    members = tuple(word for word in familiar if commonest_key in keys_of(word))
    pattern = commonest_key if rules.positional else ""
    return Family(pattern, members)


def _anagram_keys(word: str) -> list[str]:
    """Return a word's sorted letters, in a list of one to match what `patterns_of` returns."""
    return ["".join(sorted(word))]


def whole_family(board: Board) -> Family | None:
    """Return all the well-known candidates as one family, if they look alike, or else None.

    They look alike if they differ in one or two positions, and agree in at least three.
    """
    if not board.rules.positional:  # as in Jotto, where letters' positions don't matter
        return None
    if len(board.likely) > _MOST_SEARCHED:
        return None
    return family_of(_well_known(board.rules, board.likely))


def family_of(words: Sequence[str]) -> Family | None:
    """Return some words as one family, if they look alike, or else None."""
    pattern = ""  # such as `_atch`
    for letters_in_place in zip(*words, strict=True):
        all_agree = len(set(letters_in_place)) == 1
        pattern += letters_in_place[0] if all_agree else BLANK
    blank_count = pattern.count(BLANK)
    shared_count = len(pattern) - blank_count
    if 0 < blank_count <= _MOST_BLANKS and shared_count >= _FEWEST_SHARED_PLACES:
        return Family(pattern, tuple(words))
    return None


def find_trap(board: Board, tries_left: int | None) -> Family | None:
    """Return the family of look-alike words in which the player is trapped, or else None.

    The largest family among the likely candidates is a trap if it has at least three words, and
    more than there are tries left. The secret must also be at least as likely to be in it as not.
    """
    if tries_left is None:  # tries are unlimited
        return None
    can_try_every_candidate = len(board.likely) <= tries_left
    if can_try_every_candidate:
        return None
    family = largest_family(board.rules, board.likely)
    if len(family.words) <= tries_left or len(family.words) < _SMALLEST_TRAP:
        return None
    share_of_chances = sum(map(board.chance, family.words))
    return family if share_of_chances >= _TRAPS_SHARE else None


def _well_known(rules: Rules, words: Sequence[str]) -> list[str]:
    """Return the words that most players know, or all of them if the lexicon has no weights."""
    if not rules.lexicon.weights:
        return list(words)
    return [word for word in words if rules.lexicon.is_known(word)]
