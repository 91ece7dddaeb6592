"""Jotto's aids to deduction, as pages."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from core import Board, Mark, Notes
from core.coach import anagram_groups, combinations, conflict, fits_notes, proved_marks


class AidLine(NamedTuple):
    label: str
    items: Sequence[str]
    certain: bool = True
    """As opposed to resting on the player's own marks."""


def _proved(board: Board, notes: Notes) -> list[AidLine]:
    marks = proved_marks(board)
    return [
        AidLine("Proved in", [letter for letter in marks if marks[letter] is Mark.MISPLACED]),
        AidLine("Proved out", [letter for letter in marks if marks[letter] is Mark.MISS]),
        AidLine("You say in", sorted(notes.inside), certain=False),
        AidLine("You say out", sorted(notes.outside), certain=False),
    ]


def _matches(board: Board, notes: Notes) -> list[AidLine]:
    return [
        AidLine(f"{board.rules.capital(guess)} {reply[0]}", combinations(board, row))
        for row, (guess, reply) in enumerate(board.clues)
    ] or [AidLine("No guesses yet", [])]


def _anagrams(board: Board, notes: Notes) -> list[AidLine]:
    groups = anagram_groups(board.printable_candidates)
    fitting = ["/".join(group) for group in groups if fits_notes(group[0], notes)]
    others = ["/".join(group) for group in groups if not fits_notes(group[0], notes)]
    against = [AidLine("Against your marks", others, certain=False)] if others else []
    return [AidLine("", fitting), *against]


PAGES: dict[str, tuple[str, Callable[[Board, Notes], list[AidLine]]]] = {
    "proved": ("Letters proved", _proved),
    "matches": ("Which letters match", _matches),
    "anagrams": ("Candidates by anagram", _anagrams),
}
"""By their names in the history, from the one that gives least away."""


class Aid(NamedTuple):
    title: str
    number: str
    warning: str
    """Why the player's marks can't all be right, if they can't."""
    findings: list[AidLine]


def aid(number: int, board: Board, notes: Notes) -> Aid:
    """A page, counted from one."""
    title, findings = list(PAGES.values())[number - 1]
    capital = board.rules.capital
    found = [line._replace(items=list(map(capital, line.items))) for line in findings(board, notes)]
    return Aid(title, f"{number} of {len(PAGES)}", conflict(board, notes) or "", found)
