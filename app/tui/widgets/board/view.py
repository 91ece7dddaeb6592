"""The widget that draws a round's boards: the rows of guesses, and the row being typed."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from textual import events
from textual.message import Message
from textual.timer import Timer

from app.tui.draft import TypedRow
from app.tui.widgets.board.layout import COLUMN_GAP, BoardLayout, BoardSpace, Margins, side_by_side
from app.tui.widgets.board.margins import (
    between_rails,
    count_text,
    counts_width,
    draw_margin,
    out_of_view_text,
)
from app.tui.widgets.board.rows import (
    EMPTY_TILE,
    TileAt,
    dot_if_missed,
    draft_tiles,
    row_indexes_in,
    with_positions,
)
from app.tui.widgets.board.sheet import Sheet
from app.tui.widgets.board.summary import draw_summary, summary_height
from app.tui.widgets.board.tiles import SQUARE, Shape, Tile, tile_row
from app.tui.widgets.canvas.drawing import Drawing
from app.tui.widgets.canvas.lines import Line, Span, beside, blank_lines, centred, gap, width_of
from core import Board

_INVISIBLE_TILE = Tile(" ", "")

_SECONDS_PER_FRAME = 0.05
_SHAKE_OFFSETS = -1, 1, -1, 1  # cells to the right, in each frame
_MOST_UNNUMBERED_ROWS = 6  # so few can be counted at a glance
_MOST_UNSPLIT_ROWS = 10  # a longer sheet may run on in further columns
_WIDEST_COLUMN_GAP = 4 * COLUMN_GAP
_BOARD_WIDTH_PER_GAP_CELL = 10  # so the gap between boards is about a tenth of their width


class _Frame(NamedTuple):
    """One frame of an animation. The default values mean that nothing is being animated."""

    revealed_count: int | None = None
    """How many of the last guess's tiles have been revealed, or None if no reveal is running."""
    shake_offset: int = 0
    """How many cells to the right the current row is shaken."""


class _RowKey(NamedTuple):
    """The key of a drawn row in the cache, which is cleared when the sheet or the frame changes."""

    board_index: int
    row: int
    layout: BoardLayout


class BoardView(Drawing):
    """A widget that draws one board, or several side by side. Animations never delay typing."""

    class BoardClicked(Message):
        """One of several boards was clicked, elsewhere than on a tile that is being edited."""

        def __init__(self, index: int) -> None:
            super().__init__()
            self.index = index

    def __init__(
        self,
        sheet: Sheet,
        pick: Callable[[TileAt], None] = lambda _: None,
        *,
        id: str | None = None,
    ) -> None:
        """Make a widget that draws a sheet: a round's boards, and the row being typed.

        A click on a tile calls `pick` with the tile's position.
        """
        # Both caches last while the player types, so that a key redraws a single row.
        self._row_cache: dict[_RowKey, list[Line]] = {}
        self._layouts_by_size: dict[tuple[int, int], BoardLayout] = {}
        super().__init__(id=id)
        self.sheet = sheet
        self._pick = pick
        self._frame = _Frame()
        """The animation's current frame. The default one animates nothing."""
        self._frame_timer: Timer | None = None
        self._rows_scrolled_back = 0
        """How far the player has scrolled up from the current row."""
        self._max_rows_scrolled_back = 0
        """How far up the player can scroll, as of the latest drawing."""
        self._is_compact = False
        """Whether several boards are in their compact form, with dots for missed letters."""

    # Changes

    def show(self, sheet: Sheet) -> None:
        """Display another sheet, scrolled to its current row.

        Any animation is stopped if the new sheet has different boards.
        """
        boards_changed = sheet.boards != self.sheet.boards
        self.sheet = sheet
        self._rows_scrolled_back = 0
        if boards_changed:
            self._stop_animation()
        self.redraw()

    def edit(self, draft: TypedRow) -> None:
        """Update the row being typed. The other rows are reused from the cache."""
        self.sheet = self.sheet._replace(draft=draft)
        self._rows_scrolled_back = 0
        super().redraw()  # not `self.redraw`, which would clear the cache

    def highlight_rows(self, rows: frozenset[int]) -> None:
        """Highlight the numbers of these rows, and of no others."""
        if rows != self.sheet.highlighted_rows:
            self.sheet = self.sheet._replace(highlighted_rows=rows)
            self.redraw()

    def redraw(self) -> None:
        """Clear the caches, so that the layout is computed again and every row is redrawn."""
        self._row_cache.clear()
        self._layouts_by_size.clear()
        super().redraw()

    def notify_style_update(self) -> None:
        """Forget the drawn rows when Textual restyles the widget, since a theme can change them."""
        self._row_cache.clear()
        super().notify_style_update()

    # The mouse and scrolling

    def target_at(self, event: events.Click) -> object:
        """Return what a click does. On one of several boards, most clicks post `BoardClicked`."""
        target = super().target_at(event)
        is_on_played_tile = isinstance(target, TileAt) and target.row != self.current_row
        is_for_editing = target is not None and not is_on_played_tile
        if is_for_editing or not self.sheet.has_several_boards:
            return target
        index = side_by_side(self.sheet, self.size.width).board_at(event.x)
        if index is None:
            return None
        return partial(self.post_message, self.BoardClicked(index))

    async def follow_click(self, target: object, button: int) -> None:
        """Handle a click. One on a tile calls the view's `pick` callback with its position."""
        if isinstance(target, TileAt):
            # The base class calls a target that is a function.
            target = partial(self._pick, target)
        await super().follow_click(target, button)

    def scroll_rows(self, rows: int) -> None:
        """Scroll down by this many rows, or up if it is negative, as far as there are rows."""
        scrolled_back = self._rows_scrolled_back - rows
        self._rows_scrolled_back = max(0, min(scrolled_back, self._max_rows_scrolled_back))
        self.redraw()

    def on_mouse_scroll_up(self, _: events.MouseScrollUp) -> None:
        self.scroll_rows(-1)

    def on_mouse_scroll_down(self, _: events.MouseScrollDown) -> None:
        self.scroll_rows(1)

    # Animations

    def reveal(self) -> None:
        """Start the animation that reveals the colours of the last guess, one tile at a time."""
        counts = range(self.sheet.word_length)
        self._start_animation(_Frame(revealed_count=count) for count in counts)

    def shake(self) -> None:
        """Shake the current row from side to side, to show that it was refused."""
        self._start_animation(_Frame(shake_offset=offset) for offset in _SHAKE_OFFSETS)

    def _start_animation(self, frames: Iterable[_Frame]) -> None:
        self._stop_animation()
        self._show_next_frame(iter(frames))

    def _stop_animation(self) -> None:
        """Cancel any animation, and go back to the still frame."""
        if self._frame_timer:
            self._frame_timer.stop()
        self._frame_timer = None
        self._frame = _Frame()

    def _show_next_frame(self, frames: Iterator[_Frame]) -> None:
        """Show the next frame and set a timer for the one after, or end the animation."""
        frame = next(frames, None)
        if frame is None:
            self._frame = _Frame()
            self._frame_timer = None
        else:
            self._frame = frame
            show_next = partial(self._show_next_frame, frames)
            self._frame_timer = self.set_timer(_SECONDS_PER_FRAME, show_next)
        self.redraw()

    def _revealed_tile_count(self, row: int) -> int | None:
        """Return how many of a row's tiles show their colour so far in the reveal animation.

        Return None if this row isn't being animated.
        """
        is_last_guess = row == self.sheet.guess_count - 1
        return self._frame.revealed_count if is_last_guess else None

    def _indented(self, line: Line, indent: int) -> Line:
        """Indent a line, adding the shake animation's offset if it is part of the current row."""
        if self._frame.shake_offset and self.current_row in row_indexes_in(line):
            indent += self._frame.shake_offset
        return [gap(indent), *line]

    # Choosing a layout

    def _layout(self, width: int, height: int) -> BoardLayout:
        """Return the layout that every board uses in a widget of this size. It is cached."""
        if (width, height) not in self._layouts_by_size:
            if self.sheet.has_several_boards:
                layout = self._lay_out_several_boards(width, height)
            else:
                layout = self._lay_out_one_board(width, height)
            self._layouts_by_size[width, height] = layout
        return self._layouts_by_size[width, height]

    def _lay_out_one_board(self, width: int, height: int) -> BoardLayout:
        """Return a single board's layout, with row numbers and candidate counts if they fit."""
        row_count = self.sheet.row_count
        space = BoardSpace(
            width=width,
            height=height,
            row_count=row_count,
            row_width=self._row_width,
            may_split=row_count > _MOST_UNSPLIT_ROWS,
        )
        numbers_width = len(f"{row_count} ") if self._wants_numbers else 0
        margins = Margins(numbers=numbers_width, counts=counts_width(self.sheet))
        return space.best_layout(self.sheet.look.shapes, margins)

    def _lay_out_several_boards(self, width: int, height: int) -> BoardLayout:
        """Return the layout for each of several boards that share a widget of this size.

        They have no margins, because they share one column of row numbers, and their candidate
        counts go in the summaries under them.
        """
        board_width = side_by_side(self.sheet, width).board_width
        gap_between_boards = 1 + board_width // _BOARD_WIDTH_PER_GAP_CELL
        space = BoardSpace(
            width=board_width - gap_between_boards,
            height=height - summary_height(board_width, height),
            row_count=self.sheet.row_count,
            row_width=self._row_width,
            may_split=False,
        )
        return space.best_layout(self.sheet.look.shapes, Margins())

    def _row_width(self, shape: Shape) -> int:
        """Return the width of a row's tiles and the feedback beside them, in this shape."""
        blank_reply = self._reply_with_gap(self.sheet.boards[0], row=None, shape=shape)
        return shape.row_width(self.sheet.word_length) + width_of(blank_reply)

    @property
    def _wants_numbers(self) -> bool:
        """Whether rows should be numbered, because there are many or a hint names one."""
        return bool(self.sheet.highlighted_rows) or self.sheet.row_count > _MOST_UNNUMBERED_ROWS

    # Drawing the sheet

    @property
    def current_row(self) -> int:
        """The index of the row that must be in view."""
        return self.sheet.last_row_in_use

    def draw(self, width: int, height: int) -> list[Line]:
        """Draw the rows that are in view. If some guesses don't fit, a line above says how many."""
        layout = self._layout(width, height)
        row_count = self.sheet.row_count
        rows = self._rows_in_view(row_count, layout)
        if self.sheet.has_several_boards:
            lines = self._draw_several_boards(rows, layout, width, height)
        else:
            lines = self._draw_one_board(rows, layout, width)

        if len(rows) < row_count:
            note = out_of_view_text(earlier=rows.start, later=self.sheet.guess_count - rows.stop)
            lines.insert(0, centred([Span(note, "accent")], width))
        return blank_lines((height - len(lines)) // 2) + lines

    def _rows_in_view(self, row_count: int, layout: BoardLayout) -> range:
        """Return the indexes of the rows that are visible at the current scroll position.

        Unless the player has scrolled back, they include the current row. As a side effect, this
        updates the limit on how far back the player can scroll.
        """
        rows_that_fit = layout.columns * layout.rows_per_column
        rows_in_use = min(self.current_row + 1, row_count)
        # Without scrolling, the earliest rows are pushed off the top to keep the current row in.
        rows_pushed_off = max(rows_in_use - rows_that_fit, 0)
        self._max_rows_scrolled_back = rows_pushed_off
        first_row = max(rows_pushed_off - self._rows_scrolled_back, 0)
        return range(first_row, min(first_row + rows_that_fit, row_count))

    def _draw_one_board(self, rows: range, layout: BoardLayout, width: int) -> list[Line]:
        """Draw some rows of a lone board, in one column or several, centred in the width."""
        columns = []
        for start in range(0, len(rows), layout.rows_per_column):
            column_rows = rows[start : start + layout.rows_per_column]
            columns.append(self._draw_numbered_column(column_rows, layout))
        spare_width = width - sum(width_of(column[0]) for column in columns)

        if len(columns) > 1:
            even_gap = spare_width // (len(columns) + 1)
            column_gap = max(COLUMN_GAP, min(even_gap, _WIDEST_COLUMN_GAP))
            return [centred(line, width) for line in beside(columns, column_gap)]

        # Centre the tiles themselves, ignoring the unequal margins on their two sides. Then
        # limit the indent, so that both margins stay within the width.
        centring_indent = (spare_width + layout.margins.counts - layout.margins.numbers) // 2
        indent = max(0, min(centring_indent, spare_width))
        return [self._indented(line, indent) for line in columns[0]]

    def _draw_numbered_column(self, rows: range, layout: BoardLayout) -> list[Line]:
        """Draw some rows of a single board as one column, with row numbers at the left."""
        numbers = self._draw_numbers(rows, layout.shape, layout.margins.numbers)
        lines = self._draw_rows(board_index=0, rows=rows, layout=layout)
        return [number + line for number, line in zip(numbers, lines, strict=True)]

    def _draw_several_boards(
        self, rows: range, layout: BoardLayout, width: int, height: int
    ) -> list[Line]:
        """Draw some rows of each board side by side, with a summary under each board.

        The boards share the row numbers at the left. In the compact "digest" form, the guesses are
        written there too.
        """
        arrangement = side_by_side(self.sheet, width)
        self._is_compact = arrangement.is_digest
        if self._is_compact:  # the tiles don't show every letter, so the margin spells the guesses
            guesses = self._draw_guesses(rows, layout.shape)
            numbers_width = arrangement.margin - width_of(guesses[0])
            blocks = [self._draw_numbers(rows, layout.shape, numbers_width), guesses]
        else:
            blocks = [self._draw_numbers(rows, layout.shape, arrangement.margin)]

        summary_line_count = summary_height(arrangement.board_width, height)
        summary_width = arrangement.board_width - 1  # to leave a space before the next summary
        for index in arrangement.shown:
            lines = self._draw_rows(index, rows, layout)
            if index == self.sheet.turned_to:
                lines = between_rails(lines, arrangement.board_width)
            lines += draw_summary(self.sheet, index, summary_width, summary_line_count)
            blocks.append([centred(line, arrangement.board_width) for line in lines])
        # There is no indent, except for the offset of a row that is being shaken.
        return [self._indented(line, 0) for line in beside(blocks, 0)]

    def _draw_numbers(self, rows: range, shape: Shape, width: int) -> list[Line]:
        """Draw the left margin, which is blank unless row numbers are wanted or it is scrolled."""
        labels = {}
        is_scrolled = rows.start > 0
        has_margin = width > 0
        if has_margin and (self._wants_numbers or is_scrolled):
            for row in rows:
                ink = "selected" if row in self.sheet.highlighted_rows else "faint"
                labels[row] = [Span(str(row + 1).rjust(width - 1), ink), gap(1)]
        return draw_margin(rows, labels, shape, width)

    def _draw_guesses(self, rows: range, shape: Shape) -> list[Line]:
        """Draw the guesses as a column of plain words, for the compact form of several boards."""
        # A solved board takes no more guesses, so only the longest list has them all.
        guesses = max((board.guesses for board in self.sheet.boards), key=len)
        labels = {}
        for row, guess in enumerate(guesses):
            labels[row] = [Span(self.sheet.look.capital(guess), "strong"), gap(1)]
        return draw_margin(rows, labels, shape, self.sheet.word_length + 1)

    # Drawing rows

    def _draw_rows(self, board_index: int, rows: range, layout: BoardLayout) -> list[Line]:
        """Draw some rows of a board, one under another.

        Rows come from the cache if possible, except for the row being typed.
        """
        board = self.sheet.boards[board_index]
        draft_row = len(board.clues)
        between_rows = blank_lines(layout.shape.row_spacing)
        lines: list[Line] = []
        for row in rows:
            key = _RowKey(board_index, row, layout)
            if row == draft_row or key not in self._row_cache:
                self._row_cache[key] = self._draw_row(board, row, layout)
            if lines:
                lines += between_rows
            lines += self._row_cache[key]
        return lines

    def _draw_row(self, board: Board, row: int, layout: BoardLayout) -> list[Line]:
        """Draw a row's tiles, with its feedback and candidate count at the right.

        The feedback and the count stay blank while the row's tiles are being revealed.
        """
        shape = layout.shape
        is_being_revealed = self._revealed_tile_count(row) is not None
        if is_being_revealed:
            after_tiles = self._reply_with_gap(board, row=None, shape=shape)  # a blank
        else:
            after_tiles = self._reply_with_gap(board, row, shape)
        count_width = layout.margins.counts
        if count_width > 0:
            is_scored = row < len(board.clues) and not is_being_revealed
            count = self._count_text_after(board, row) if is_scored else ""
            after_tiles.append(Span(count.ljust(count_width), "faint"))

        tiles = self.row_tiles(board, row)
        if self._is_compact:  # the guesses are written out in a margin, so no letter is lost
            tiles = [dot_if_missed(tile) for tile in tiles]

        lines = tile_row(tiles, shape, self.inks)
        blank = [gap(width_of(after_tiles))]
        for y, line in enumerate(lines):
            line += after_tiles if y == shape.letter_line else blank
        return lines

    def _count_text_after(self, board: Board, row: int) -> str:
        """Format the number of candidates left after a played row, or return "" if it won."""
        is_last_guess = row == len(board.clues) - 1
        if board.solved and is_last_guess:
            return ""
        board_after_row = board.rewound(row + 1)
        return count_text(self.sheet.candidates_left(board_after_row))

    def _reply_with_gap(self, board: Board, row: int | None, shape: Shape) -> Line:
        """Draw the feedback beside a row, preceded by a gap that is wider for large tiles.

        A `row` of None gives a blank of the same width.
        """
        roomy = shape.width >= SQUARE.width
        reply = self.row_reply(board, row, roomy=roomy)
        if not reply:  # in this game, the colours of the tiles are the only feedback
            return []
        return [gap(2 if roomy else 1), *reply]

    def row_reply(self, board: Board, row: int | None, *, roomy: bool) -> Line:
        """Draw the feedback beside a row. It is blank if `row` is None or hasn't been played."""
        reply = None
        if row is not None and row < len(board.clues):
            reply = board.clues[row].reply
        return self.sheet.look.draw_reply(reply, board.rules.length, roomy=roomy)

    def row_tiles(self, board: Board, row: int) -> list[Tile]:
        """Return the tiles of a row, whether it is played, being typed or empty."""
        sheet = self.sheet
        length = board.rules.length
        if row < len(board.clues):
            return with_positions(self._played_tiles(board, row), row)
        if board.solved:
            # Among several boards, a solved one stops short, so that the open ones stand out.
            unused_tile = _INVISIBLE_TILE if sheet.has_several_boards else EMPTY_TILE
            return [unused_tile] * length
        if row == len(board.clues) and sheet.draft is not None:
            return with_positions(draft_tiles(sheet.draft, length, sheet.look, sheet.marks), row)
        return [EMPTY_TILE] * length

    def _played_tiles(self, board: Board, row: int) -> list[Tile]:
        """Return a played row's tiles. During the reveal, the later ones still look as typed."""
        look = self.sheet.look
        clue = board.clues[row]
        tiles = look.played_tiles(clue, self.sheet.marks)
        revealed_count = self._revealed_tile_count(row)
        if revealed_count is not None:
            tiles[revealed_count:] = [
                look.typed_tile(symbol) for symbol in clue.guess[revealed_count:]
            ]
        return tiles
