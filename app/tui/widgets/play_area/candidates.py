"""The panels that say how many secrets are still possible and, on request, which."""

from collections.abc import Sequence
from math import ceil, log
from typing import NamedTuple

from app.session.play.view import View
from app.tui.widgets.board.look import GameLook
from app.tui.widgets.canvas.charts import BAR_GAPS, BIG_DIGIT_WIDTH, BIG_HEIGHT, bar, big_digits
from app.tui.widgets.canvas.lines import Line, Span, apart, centred_block, first_to_fit, gap, padded
from app.tui.widgets.canvas.long_list import LongList
from app.tui.widgets.play_area.status import Status
from core import Board
from core.phrases import counted, percent

_WIDEST_BAR_CHART = 34
_FEWEST_BARS = 2  # a single bar has nothing to be compared with
_ENTRY_GAP = 2
_ODDS_WIDTH = 6  # for the chance beside a candidate, with the space before it


class CandidateCount(Status):
    """A status panel with the number of candidates left, above a bar chart of earlier counts."""

    BORDER_TITLE = "Candidates"

    def show(self, view: View) -> None:
        self._board = view.round.boards[0]
        self.redraw()

    def draw(self, width: int, height: int) -> list[Line]:
        """Draw the count of candidates, its caption and, if it fits, a chart of how it fell."""
        lines = self._draw_number(width, height)
        lines.append([Span(self._caption(), "muted")])
        room_for_bars = height - len(lines) - 1  # a blank line goes above them
        if self._board.clues and room_for_bars >= _FEWEST_BARS:
            bars = self._draw_bars(min(width, _WIDEST_BAR_CHART))
            lines.append([])
            lines += bars[-room_for_bars:]  # if they don't all fit, the latest are kept
        return centred_block(lines, width, height)

    def _draw_number(self, width: int, height: int) -> list[Line]:
        """Draw the number of candidates, in big digits if they fit over the caption."""
        count = self._board.counts[-1]
        big_width = BIG_DIGIT_WIDTH * len(str(count))
        if big_width <= width and height > BIG_HEIGHT:
            return big_digits(str(count), "accent")
        return [[Span(f"{count:,}", "accent")]]

    def _caption(self) -> str:
        """Return the words under the number, such as "possible words" or "code left"."""
        count = self._board.counts[-1]
        singular = self._board.rules.secret_name  # "word" or "code"
        noun = singular if count == 1 else f"{singular}s"
        return f"{noun} left" if self._board.clues else f"possible {noun}"

    def _draw_bars(self, width: int) -> list[Line]:
        """Draw a bar for the candidates at the start, and one for those left by each guess."""
        board = self._board
        labels = ["start", *map(board.rules.capital, board.guesses)]
        rows = list(zip(labels, board.counts, strict=True))
        return narrowing_bars(rows, board.counts[0], width)


def narrowing_bars(
    rows: list[tuple[str, int]], full_count: int, width: int, highlight_count: int = 1
) -> list[Line]:
    """Draw a bar chart from rows that are each a label and a number of candidates.

    A count of `full_count` fills the width, and the last `highlight_count` bars are highlighted.
    The scale is logarithmic, so guesses that divide the candidates by the same factor shorten the
    bar by about the same length.
    """
    label_width = max(len(label) for label, _ in rows)
    count_width = len(f"{full_count:,}")
    bar_width = width - label_width - count_width - BAR_GAPS
    first_highlighted = len(rows) - highlight_count

    lines = []
    for index, (label, count) in enumerate(rows):
        # Adding 1 gives a single candidate a visible bar, and avoids the logarithm of zero.
        fraction = log(count + 1) / log(full_count + 1)
        ink = "accent" if index >= first_highlighted else "bar"
        line = [
            Span(f"{label:<{label_width}} ", "muted"),
            Span(f"{count:>{count_width},} "),
            bar(fraction, bar_width, ink),
        ]
        lines.append(padded(line, width))
    return lines


class _Section(NamedTuple):
    """One board's part of the list of candidates."""

    board_number: int
    board: Board
    words: Sequence[str]
    """The candidates to list, which leave out offensive words."""

    @property
    def unlisted_count(self) -> int:
        """The number of the board's candidates that aren't listed, because they are offensive."""
        return len(self.board.candidates) - len(self.words)


class CandidateList(LongList):
    """A list of every candidate of each unsolved board, likeliest first, reading across."""

    def __init__(self, look: GameLook, *, odds: bool = False) -> None:
        """Make an empty list. With `odds`, each candidate has its chance beside it."""
        super().__init__(classes="panel side")
        self._look = look
        self._shows_odds = odds
        self._boards: tuple[Board, ...] = ()
        self._sections: list[_Section] = []

    def show(self, boards: tuple[Board, ...]) -> None:
        """List these boards' candidates and scroll to the top, unless the boards are unchanged."""
        if boards == self._boards:
            return
        self._boards = boards
        self._sections = []
        for number, board in enumerate(boards, 1):
            # Of several boards, only the unsolved are listed. A lone board is listed either way.
            if not board.solved or len(boards) == 1:
                self._sections.append(_Section(number, board, board.printable_candidates))
        self.border_title = self._title()
        self.reload()
        self.scroll_home(animate=False, immediate=True)

    def _title(self) -> str:
        """Return the list's title, such as "12 words left" or "5 likely, of 12 words"."""
        total = sum(len(section.board.candidates) for section in self._sections)
        likely = sum(len(section.board.likely) for section in self._sections)
        candidates = counted(total, self._boards[0].rules.secret_name)
        if likely < total:
            return f"{likely:,} likely, of {candidates}"
        return f"{candidates} left"

    @property
    def _has_headings(self) -> bool:
        """Whether each section begins with a row that names its board."""
        return len(self._boards) > 1

    @property
    def _entry_width(self) -> int:
        """The width of a candidate, with its chance if that is shown."""
        length = self._boards[0].rules.length
        return length + _ODDS_WIDTH if self._shows_odds else length

    @property
    def _entries_per_row(self) -> int:
        return max((self.row_width + _ENTRY_GAP) // (self._entry_width + _ENTRY_GAP), 1)

    def row_count(self) -> int:
        return sum(self._section_height(section) for section in self._sections)

    def _section_height(self, section: _Section) -> int:
        """Count a section's rows: its heading, its words, and a note of any unlisted words."""
        row_count = ceil(len(section.words) / self._entries_per_row)
        if self._has_headings:
            row_count += 1
        if section.unlisted_count:
            row_count += 1
        return row_count

    def row(self, index: int) -> Line:
        """Find the section that a row of the whole list is in, and draw the row."""
        for section in self._sections:
            height = self._section_height(section)
            if index < height:
                return self._draw_section_row(section, index)
            index -= height
        return []

    def _draw_section_row(self, section: _Section, index: int) -> Line:
        """Draw the row at `index` within one board's section of the list.

        A section has an optional heading, then rows of words, then a count of any offensive words
        that were left out.
        """
        if self._has_headings:
            if index == 0:
                return [Span(f"Board {section.board_number}", "accent")]
            index -= 1
        start = index * self._entries_per_row
        words = section.words[start : start + self._entries_per_row]
        is_past_the_words = not words
        if is_past_the_words:
            long_note = Span(f"and {section.unlisted_count} too offensive to list", "faint")
            short_note = Span(f"and {section.unlisted_count} more", "faint")
            return first_to_fit(self.row_width, [long_note], [short_note])

        line: Line = []
        for word in words:
            line += self._draw_entry(section.board, word)
            line.append(gap(_ENTRY_GAP))
        return line

    def _draw_entry(self, board: Board, word: str) -> Line:
        """Draw a candidate, with its chance of being the secret if the list shows odds.

        A word so rare that its chance counts as zero is drawn faintly.
        """
        chance = board.chance(word)
        entry = self._look.draw_word(word) if chance else [Span(self._look.capital(word), "faint")]
        if not self._shows_odds:
            return entry
        odds = percent(chance) if chance else "rare"
        return apart(entry, [Span(odds, "faint")], self._entry_width)
