"""What a board's clues imply, in a player's terms. Nothing here sees a secret, or needs numpy."""

from core.coach.corrections import Correction, corrections, impossible_rows
from core.coach.facts import Fact, deduce, proved_marks
from core.coach.finder import Query
from core.coach.letters import anagram_groups, combinations, conflict, fits_notes
from core.coach.pointers import contradiction, nudge, trap

__all__ = [
    "Correction",
    "Fact",
    "Query",
    "anagram_groups",
    "combinations",
    "conflict",
    "contradiction",
    "corrections",
    "deduce",
    "fits_notes",
    "impossible_rows",
    "nudge",
    "proved_marks",
    "trap",
]
