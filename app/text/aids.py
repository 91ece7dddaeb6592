"""Pages of deduction aids for games such as Jotto, whose replies only count matching letters."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from core import Board, Mark, Notes
from core.coach import anagram_groups, combinations, conflict, fits_notes, proved_marks


class AidLine(NamedTuple):
    """A labelled list of letters or words on a page of deduction aids."""

    label: str
    items: Sequence[str]
    certain: bool = True
    """Whether the clues prove this line. If not, it depends on the player's own letter notes."""


class Aid(NamedTuple):
    """One page of deduction aids, with its content computed for the current board."""

    title: str
    number: str
    """The page number as it is shown, such as "1 of 3"."""
    warning: str
    """Why the player's letter notes contradict the clues, or "" if they don't."""
    findings: list[AidLine]


class _Page(NamedTuple):
    """A page's title, and the function that works out its lines."""

    title: str
    find_lines: Callable[[Board, Notes], list[AidLine]]


def _in_capitals(board: Board, items: Iterable[str]) -> list[str]:
    return [board.rules.capital(item) for item in items]


def _proved_letters(board: Board, notes: Notes) -> list[AidLine]:
    """Return four lines: the letters proved in and out of the secret, and those the player noted.

    `notes` has the letters that the player has marked, by hand, as in or out of the secret.
    """
    marks = proved_marks(board)
    # These games never reveal a letter's position, so a letter proved in is always MISPLACED.
    proved_in = [letter for letter, mark in marks.items() if mark is Mark.MISPLACED]
    proved_out = [letter for letter, mark in marks.items() if mark is Mark.MISS]
    return [
        AidLine("Proved in", _in_capitals(board, proved_in)),
        AidLine("Proved out", _in_capitals(board, proved_out)),
        AidLine("You say in", _in_capitals(board, sorted(notes.inside)), certain=False),
        AidLine("You say out", _in_capitals(board, sorted(notes.outside)), certain=False),
    ]


def _matching_letters(board: Board, notes: Notes) -> list[AidLine]:
    """Return a line for each guess, listing which sets of its letters could be in the secret.

    The reply to a guess is only a count of matching letters, so several sets may explain it.
    `notes` is unused, but every page's function has the same parameters.
    """
    if not board.clues:
        return [AidLine("No guesses yet", [])]

    lines = []
    for row, (guess, reply) in enumerate(board.clues):
        letters_in_common = reply[0]
        label = f"{board.rules.capital(guess)} {letters_in_common}"
        lines.append(AidLine(label, _in_capitals(board, combinations(board, row))))
    return lines


def _candidates_by_anagram(board: Board, notes: Notes) -> list[AidLine]:
    """Return a line that lists the candidates, with anagrams joined as in "LEAST/STALE".

    Candidates that contradict the player's own letter notes go in a second line.
    """
    fitting = []
    against_notes = []
    for anagrams in anagram_groups(board.printable_candidates):
        group = board.rules.capital("/".join(anagrams))
        if fits_notes(anagrams[0], notes):
            fitting.append(group)
        else:
            against_notes.append(group)

    lines = [AidLine("", fitting)]
    if against_notes:
        lines.append(AidLine("Against your marks", against_notes, certain=False))
    return lines


PAGES = {
    "proved": _Page("Letters proved", _proved_letters),
    "matches": _Page("Which letters match", _matching_letters),
    "anagrams": _Page("Candidates by anagram", _candidates_by_anagram),
}
"""The pages, from least to most revealing. A round records a page's key as help that was used."""


def aid(number: int, board: Board, notes: Notes) -> Aid:
    """Return the page of deduction aids with this number, counted from 1, for this board.

    `notes` has the letters that the player has marked as in or out of the secret. The page carries
    a warning if those conflict with the clues.
    """
    page = list(PAGES.values())[number - 1]
    return Aid(
        title=page.title,
        number=f"{number} of {len(PAGES)}",
        warning=conflict(board, notes) or "",
        findings=page.find_lines(board, notes),
    )
