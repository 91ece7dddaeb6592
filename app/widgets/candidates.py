"""The candidates panel: how many secrets are left and, on request, which."""

from collections.abc import Sequence
from math import log

from app.widgets.board import Sheet
from app.widgets.charts import bar, big
from app.widgets.drawing import Drawing
from app.widgets.lines import Line, Span, first_to_fit, gap, middle, padded
from app.widgets.long_list import LongList
from app.widgets.tiles import capital
from app.wording import counted

_WIDEST_FUNNEL = 34
_SPACING = 2


class CandidateCount(Drawing):
    """The number left, over a funnel of the numbers before it."""

    BORDER_TITLE = "Candidates"

    def __init__(self, sheet: Sheet) -> None:
        super().__init__(classes="panel")
        self._sheet = sheet

    def show(self, sheet: Sheet) -> None:
        if sheet.board != self._sheet.board:
            self._sheet = sheet
            self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        counts, name = self._sheet.board.counts, self._sheet.look.secret_name
        number = f"{counts[-1]:,}"
        noun = counted(counts[-1], name).removeprefix(f"{number} ")
        caption = f"{noun} left" if len(counts) > 1 else f"possible {noun}"
        fits = height >= 4 and width >= 4 * len(str(counts[-1]))
        lines = big(number, "accent") if fits else [[Span(number, "accent")]]
        lines.append([Span(caption, "muted")])
        if len(counts) > 1 and (room := height - len(lines) - 1) > 0:
            lines += [[], *self._funnel(counts, min(width, _WIDEST_FUNNEL))[-room:]]
        return middle(lines, width, height)

    def _funnel(self, counts: list[int], width: int) -> list[Line]:
        labels = ["start", *(capital(clue.guess) for clue in self._sheet.board.clues)]
        label_width, digits = max(map(len, labels)), len(f"{counts[0]:,}")
        lines = []
        for row, (label, count) in enumerate(zip(labels, counts, strict=True)):
            # On a scale of logarithms, an equal fall in length is an equally good guess.
            share = log(count + 1) / log(counts[0] + 1)
            ink = "accent" if row == len(counts) - 1 else "bar"
            line = [
                Span(label.ljust(label_width + 1), "muted"),
                Span(f"{count:,} ".rjust(digits + 1)),
                bar(share, width - label_width - digits - 2, ink),
            ]
            lines.append(padded(line, width))
        return lines


class CandidateList(LongList):
    """Every candidate, likeliest first, reading across."""

    def __init__(self, sheet: Sheet) -> None:
        super().__init__(classes="panel")
        self._sheet = sheet
        self._words: Sequence[str] = ()
        self._unlisted = 0

    def show(self, sheet: Sheet) -> None:
        if self._words and sheet.board == self._sheet.board:
            return
        self._sheet, self._words = sheet, sheet.board.printable_candidates
        count = len(sheet.board.candidates)
        self._unlisted = count - len(self._words)
        self.border_title = f"{counted(count, sheet.look.secret_name)} left"
        self.reload()
        self.scroll_home(animate=False, immediate=True)

    @property
    def _columns(self) -> int:
        return max(1, (self.row_width + _SPACING) // (self._sheet.board.rules.length + _SPACING))

    def row_count(self) -> int:
        return -(-len(self._words) // self._columns) + (self._unlisted > 0)

    def row(self, index: int) -> Line:
        words = self._words[index * self._columns : (index + 1) * self._columns]
        if not words:
            notes = f"and {self._unlisted} too offensive to list", f"and {self._unlisted} more"
            return first_to_fit(self.row_width, *([Span(note, "faint")] for note in notes))
        spell = self._sheet.look.spelled
        return [span for word in words for span in (*spell(word), gap(_SPACING))]
