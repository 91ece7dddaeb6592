"""The kinds of help that mark a round as assisted."""

from enum import StrEnum


class HelpKind(StrEnum):
    """One way of being helped. The values are stored in the history, so they can't change."""

    COUNT = "count"
    """The number of candidates, in a round that friends compare."""
    LIST = "list"
    """The list of candidates."""
    FINDER = "finder"
    """The word finder's results."""
    WARNING = "warning"
    """The clue warning or the trap warning."""
    UNLISTED = "unlisted"
    """A guess that isn't in the word list, and was played anyway."""

    # The hints
    FACT = "fact"
    NUDGE = "nudge"
    GUESSES = "guesses"

    # The pages of the aids to deduction
    PROVED = "proved"
    MATCHES = "matches"
    ANAGRAMS = "anagrams"
