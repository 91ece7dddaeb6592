"""The candidates panel: how many secrets are left and, on request, which."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from math import log

from app.session.play.view import View
from app.tui.widgets.board.games import GameLook
from app.tui.widgets.canvas.charts import bar, big
from app.tui.widgets.canvas.lines import (
    Line,
    Span,
    apart,
    first_to_fit,
    gap,
    middle,
    padded,
)
from app.tui.widgets.canvas.long_list import LongList
from app.tui.widgets.play_area.status import Status
from core import Board
from core.phrases import counted, percent

_WIDEST_FUNNEL = 34
_SPACING = 2


class CandidateCount(Status):
    """The number left, over a funnel of the numbers before it."""

    BORDER_TITLE = "Candidates"

    def show(self, view: View) -> None:
        self._board = view.round.boards[0]
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        board, inner = self._board, min(width, _WIDEST_FUNNEL)
        counts, name = board.counts, board.rules.secret_name
        number = f"{counts[-1]:,}"
        noun = counted(counts[-1], name).removeprefix(f"{number} ")
        caption = f"{noun} left" if len(counts) > 1 else f"possible {noun}"
        fits = height >= 4 and width >= 4 * len(str(counts[-1]))
        lines = big(number, "accent") if fits else [[Span(number, "accent")]]
        lines.append([Span(caption, "muted")])

        if len(counts) > 1 and (room := height - len(lines) - 1) > 1:
            steps = list(
                zip(["start", *map(board.rules.capital, board.guesses)], counts, strict=True)
            )
            lines += [[], *funnel(steps, counts[0], inner)[-room:]]
        return middle(lines, width, height)


def funnel(rows: list[tuple[str, int]], most: int, width: int, current: int = 1) -> list[Line]:
    """Labelled counts, the `current` last ones picked out."""
    label_width, digits = max(len(label) for label, _ in rows), len(f"{most:,}")
    lines = []
    for row, (label, count) in enumerate(rows, -len(rows)):
        # On a scale of logarithms, an equal fall in length is an equally good guess.
        share = log(count + 1) / log(most + 1)
        line = [
            Span(label.ljust(label_width + 1), "muted"),
            Span(f"{count:,} ".rjust(digits + 1)),
            bar(share, width - label_width - digits - 2, "accent" if row >= -current else "bar"),
        ]
        lines.append(padded(line, width))
    return lines


class CandidateList(LongList):
    """Every candidate of each unsolved board, likeliest first, reading across."""

    def __init__(self, look: GameLook, *, odds: bool = False) -> None:
        super().__init__(classes="panel side")
        self._look, self._odds = look, odds
        self._boards: tuple[Board, ...] = ()
        self._sections: list[tuple[int, Board, Sequence[str]]] = []

    def show(self, boards: tuple[Board, ...]) -> None:
        if boards == self._boards:
            return
        self._boards = boards
        numbered = [(n, b) for n, b in enumerate(boards, 1) if not b.solved or len(boards) == 1]
        self._sections = [(n, board, board.printable_candidates) for n, board in numbered]
        count, rules = sum(len(board.candidates) for _, board in numbered), boards[0].rules
        likely = sum(len(board.likely) for _, board in numbered)
        self.border_title = f"{counted(count, rules.secret_name)} left"
        if likely < count:
            self.border_title = f"{likely:,} likely, of {counted(count, rules.secret_name)}"
        self.reload()
        self.scroll_home(animate=False, immediate=True)

    @property
    def _cell(self) -> int:
        return self._boards[0].rules.length + (6 if self._odds else 0)

    @property
    def _columns(self) -> int:
        return max(1, (self.row_width + _SPACING) // (self._cell + _SPACING))

    @property
    def _starts(self) -> list[int]:
        """The first row of each section, and the end of the last."""
        titled = len(self._boards) > 1
        rows = (
            titled + -(-len(words) // self._columns) + (len(words) < len(board.candidates))
            for _, board, words in self._sections
        )
        return [0, *accumulate(rows)]

    def row_count(self) -> int:
        return self._starts[-1]

    def row(self, index: int) -> Line:
        starts = self._starts
        section = bisect_right(starts, index) - 1
        number, board, every = self._sections[section]
        index -= starts[section] + (len(self._boards) > 1)
        if index < 0:
            return [Span(f"Board {number}", "accent")]
        if not (words := every[index * self._columns : (index + 1) * self._columns]):
            unlisted = len(board.candidates) - len(every)
            notes = f"and {unlisted} too offensive to list", f"and {unlisted} more"
            return first_to_fit(self.row_width, *([Span(note, "faint")] for note in notes))
        return [span for word in words for span in (*self._entry(board, word), gap(_SPACING))]

    def _entry(self, board: Board, word: str) -> Line:
        spelled, chance = self._look.spelled(word), board.chance(word)
        if not chance:
            spelled = [Span(self._look.capital(word), "faint")]
        if not self._odds:
            return spelled
        return apart(spelled, [Span(percent(chance) if chance else "rare", "faint")], self._cell)
