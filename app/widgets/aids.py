"""Jotto's deduction aids, a page at a time."""

from collections.abc import Callable, Sequence

from app.widgets.lines import Line, Span, beside, paragraph
from app.widgets.long_list import LongList
from core import Board, Mark, Notes, capital
from core.coach import anagram_groups, combinations, conflict, fits_notes, proved_marks


def _proved(board: Board, notes: Notes, width: int) -> list[Line]:
    marks = proved_marks(board)
    rows = {
        "Proved in": ([s for s in marks if marks[s] is Mark.MISPLACED], "good"),
        "Proved out": ([s for s in marks if marks[s] is Mark.MISS], "strong"),
        "You say in": (sorted(notes.inside), "muted"),
        "You say out": (sorted(notes.outside), "muted"),
    }
    lines: list[Line] = []
    for row, (label, (letters, ink)) in enumerate(rows.items()):
        found = capital(" ".join(letters)) or "-"
        lines += [[]] * (row == 2) + _labelled(label.ljust(11), found, ink, width)
    return lines


def _matching(board: Board, notes: Notes, width: int) -> list[Line]:
    lines = []
    for row, (guess, (common, _)) in enumerate(board.clues):
        found = capital(" ".join(combinations(board, row))) or "-"
        lines += _labelled(f"{capital(guess)} {common}", found, "strong", width)
    return lines or paragraph("Each guess will list the letters that may be its matches.", width)


def _anagrams(board: Board, notes: Notes, width: int) -> list[Line]:
    def listing(words: Sequence[str], ink: str) -> list[Line]:
        rows = [""]
        for group in anagram_groups(words):
            for word in (group[0], *(f"/{other}" for other in group[1:])):
                space = "  " * bool(rows[-1] and word.isalpha())
                needs = len("/".join(group)) if word.isalpha() else len(word)
                if rows[-1] and len(rows[-1] + space) + needs > width:
                    rows.append(word)
                else:
                    rows[-1] += space + word
        return [[Span(capital(row), ink)] for row in rows if row]

    words = board.printable_candidates
    against = listing([word for word in words if not fits_notes(word, notes)], "faint")
    heading: list[Line] = [[], [Span("Against your marks", "muted")]] if against else []
    return listing([word for word in words if fits_notes(word, notes)], "") + heading + against


def _labelled(label: str, text: str, ink: str, width: int) -> list[Line]:
    if width < len(label) + 12:
        return [[Span(label, "muted")], *paragraph(text, width, ink)]
    return beside([[[Span(label, "muted")]], paragraph(text, width - len(label) - 2, ink)], 2)


AIDS: dict[str, tuple[str, Callable[[Board, Notes, int], list[Line]]]] = {
    "proved": ("Letters proved", _proved),
    "matches": ("Which letters match", _matching),
    "anagrams": ("Candidates by anagram", _anagrams),
}
"""By their names in the history, from the one that gives least away."""


class AidPanel(LongList):
    def __init__(self) -> None:
        super().__init__(classes="panel side")
        self._shown: tuple[str, Board, Notes] | None = None
        self._lines: list[Line] = []

    def show(self, aid: str, board: Board, notes: Notes) -> None:
        self._shown = aid, board, notes
        self.border_title = AIDS[aid][0]
        self.border_subtitle = f"{list(AIDS).index(aid) + 1} of {len(AIDS)}"
        self.reload()
        self.scroll_home(animate=False, immediate=True)

    def reload(self) -> None:
        if self._shown and self.row_width > 0:
            aid, board, notes = self._shown
            warning = paragraph(conflict(board, notes) or "", self.row_width, "alert")
            self._lines = [
                *warning,
                *[[]] * bool(warning),
                *AIDS[aid][1](board, notes, self.row_width),
            ]
        super().reload()

    def row_count(self) -> int:
        return len(self._lines)

    def row(self, index: int) -> Line:
        return self._lines[index]
