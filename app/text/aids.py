"""The pages of the aids to deduction, for a game whose replies ignore places."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from core import Board, Mark, Notes
from core.coach import anagram_groups, combinations, conflict, fits_notes, proved_marks


class AidLine(NamedTuple):
    """A list of letters or words on a page of the aids, with its label."""

    label: str
    items: Sequence[str]
    certain: bool = True
    """Whether the clues prove it. If not, it rests on the player's own marks."""


class Aid(NamedTuple):
    """A page of the aids, filled in for one position."""

    title: str
    number: str
    """The page's place among the others, such as "1 of 3"."""
    warning: str
    """Why the player's marks can't all be right. It is empty if they can."""
    findings: list[AidLine]


class _Page(NamedTuple):
    """A page's title, and the function that works out its lines."""

    title: str
    find_lines: Callable[[Board, Notes], list[AidLine]]


def _in_capitals(board: Board, items: Iterable[str]) -> list[str]:
    return [board.rules.capital(item) for item in items]


def _proved_letters(board: Board, notes: Notes) -> list[AidLine]:
    """Return the letters that the clues prove in or out, and those that the player has marked."""
    marks = proved_marks(board)
    proved_in = [letter for letter, mark in marks.items() if mark is Mark.MISPLACED]
    proved_out = [letter for letter, mark in marks.items() if mark is Mark.MISS]
    return [
        AidLine("Proved in", _in_capitals(board, proved_in)),
        AidLine("Proved out", _in_capitals(board, proved_out)),
        AidLine("You say in", _in_capitals(board, sorted(notes.inside)), certain=False),
        AidLine("You say out", _in_capitals(board, sorted(notes.outside)), certain=False),
    ]


def _matching_letters(board: Board, notes: Notes) -> list[AidLine]:
    """Return a line for each guess, with the sets of its letters that could have scored."""
    if not board.clues:
        return [AidLine("No guesses yet", [])]

    lines = []
    for row, (guess, reply) in enumerate(board.clues):
        letters_in_common = reply[0]
        label = f"{board.rules.capital(guess)} {letters_in_common}"
        lines.append(AidLine(label, _in_capitals(board, combinations(board, row))))
    return lines


def _candidates_by_anagram(board: Board, notes: Notes) -> list[AidLine]:
    """Return the candidates grouped by anagram, with those against the player's marks apart."""
    fitting = []
    against_marks = []
    for anagrams in anagram_groups(board.printable_candidates):
        group = board.rules.capital("/".join(anagrams))
        if fits_notes(anagrams[0], notes):
            fitting.append(group)
        else:
            against_marks.append(group)

    lines = [AidLine("", fitting)]
    if against_marks:
        lines.append(AidLine("Against your marks", against_marks, certain=False))
    return lines


PAGES = {
    "proved": _Page("Letters proved", _proved_letters),
    "matches": _Page("Which letters match", _matching_letters),
    "anagrams": _Page("Candidates by anagram", _candidates_by_anagram),
}
"""The pages, by the names under which a round records them as help. The first gives least away."""


def aid(number: int, board: Board, notes: Notes) -> Aid:
    """Return a page of the aids for this position. The first page is number 1."""
    page = list(PAGES.values())[number - 1]
    return Aid(
        title=page.title,
        number=f"{number} of {len(PAGES)}",
        warning=conflict(board, notes) or "",
        findings=page.find_lines(board, notes),
    )
