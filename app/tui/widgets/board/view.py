"""The widget that draws a sheet: its rows of guesses, with the row being typed."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from textual import events
from textual.timer import Timer

from app.tui.draft import BLANK, TypedRow
from app.tui.widgets.board.layout import COLUMN_GAP, BoardLayout, BoardSpace, Margins, side_by_side
from app.tui.widgets.board.look import GameLook, Marks
from app.tui.widgets.board.sheet import NO_MARKS, Sheet
from app.tui.widgets.board.summary import draw_summary, summary_height
from app.tui.widgets.board.tiles import SQUARE, Shape, Tile, tile_row
from app.tui.widgets.canvas.drawing import Drawing
from app.tui.widgets.canvas.lines import Line, Span, beside, blank_lines, centred, gap, width_of
from core import Board

EMPTY_TILE = Tile("", "empty")
_INVISIBLE_TILE = Tile(" ", "")

_SECONDS_PER_FRAME = 0.05
_SHAKE = -1, 1, -1, 1  # cells to the right, in each frame
_MOST_UNNUMBERED_ROWS = 6  # so few can be counted at a glance
_MOST_UNSPLIT_ROWS = 10  # a longer sheet may run on in further columns
_WIDEST_COLUMN_GAP = 4 * COLUMN_GAP
_CELLS_PER_EXTRA_GAP = 10  # each of several boards leaves one more cell blank for each ten
_USUAL_FIRST_CUT = 3  # a first guess seldom leaves more than a third of the candidates
_COUNT_IN_THOUSANDS_FROM = 10_000


class TileAt(NamedTuple):
    """The position of a tile on a board, which is the target of a click on it."""

    row: int
    place: int


class _Frame(NamedTuple):
    """One picture of an animation. The defaults are those of a board at rest."""

    turned: int | None = None
    """How many tiles of the last guess show their colour, while they turn over."""
    shift: int = 0
    """How many cells to the right the current row is shaken."""


class _RowKey(NamedTuple):
    """All that a drawn row depends on, apart from the sheet and the animation."""

    board_index: int
    row: int
    layout: BoardLayout


class BoardView(Drawing):
    """One board, or several side by side. Its animations never hold up a key."""

    def __init__(
        self,
        sheet: Sheet,
        pick: Callable[[TileAt], None] = lambda _: None,
        *,
        id: str | None = None,
    ) -> None:
        """Show a sheet, and call `pick` with the position of any tile that is clicked."""
        # Both caches last while only the draft changes, so that a key redraws a single row.
        self._row_cache: dict[_RowKey, list[Line]] = {}
        self._layouts_by_size: dict[tuple[int, int], BoardLayout] = {}
        super().__init__(id=id)
        self.sheet = sheet
        self._pick = pick
        self._frame = _Frame()
        self._frame_timer: Timer | None = None
        self._rows_scrolled_back = 0
        self._most_scroll_back = 0
        self._is_digest = False

    # Changes

    def show(self, sheet: Sheet) -> None:
        """Show another sheet, scrolled to its current row. A change of clues ends any animation."""
        boards_changed = sheet.boards != self.sheet.boards
        self.sheet = sheet
        self._rows_scrolled_back = 0
        if boards_changed:
            self._stop_animation()
        self.redraw()

    def edit(self, draft: TypedRow) -> None:
        """Show a change to the row being typed, without drawing the other rows again."""
        self.sheet = self.sheet._replace(draft=draft)
        self._rows_scrolled_back = 0
        super().redraw()

    def light(self, rows: frozenset[int]) -> None:
        """Highlight the numbers of these rows, and of no others."""
        if rows != self.sheet.lit:
            self.sheet = self.sheet._replace(lit=rows)
            self.redraw()

    def redraw(self) -> None:
        """Lay the sheet out afresh, and draw every row again."""
        self._row_cache.clear()
        self._layouts_by_size.clear()
        super().redraw()

    def notify_style_update(self) -> None:
        """Forget the drawn rows when Textual restyles the widget, since a theme can change them."""
        self._row_cache.clear()
        super().notify_style_update()

    # The mouse and scrolling

    async def follow_click(self, target: object, button: int) -> None:
        """Pass a click on a tile to `pick`, and treat any other as every drawing does."""
        if isinstance(target, TileAt):
            target = partial(self._pick, target)
        await super().follow_click(target, button)

    def scroll_rows(self, rows: int) -> None:
        """Scroll a sheet that is taller than the widget down by some rows, or up if negative."""
        scrolled_back = self._rows_scrolled_back - rows
        self._rows_scrolled_back = max(0, min(scrolled_back, self._most_scroll_back))
        self.redraw()

    def on_mouse_scroll_up(self, _: events.MouseScrollUp) -> None:
        self.scroll_rows(-1)

    def on_mouse_scroll_down(self, _: events.MouseScrollDown) -> None:
        self.scroll_rows(1)

    # Animations

    def reveal(self) -> None:
        """Turn the last guess's tiles over, one at a time."""
        self._start_animation(_Frame(turned=count) for count in range(self.sheet.word_length))

    def shake(self) -> None:
        """Shake the current row from side to side, to show that it was refused."""
        self._start_animation(_Frame(shift=shift) for shift in _SHAKE)

    def _start_animation(self, frames: Iterable[_Frame]) -> None:
        self._stop_animation()
        self._show_next_frame(iter(frames))

    def _stop_animation(self) -> None:
        if self._frame_timer:
            self._frame_timer.stop()
        self._frame_timer = None
        self._frame = _Frame()

    def _show_next_frame(self, frames: Iterator[_Frame]) -> None:
        """Show the next frame and set a timer for the one after. With none left, come to rest."""
        frame = next(frames, None)
        if frame is None:
            self._frame = _Frame()
            self._frame_timer = None
        else:
            self._frame = frame
            show_next = partial(self._show_next_frame, frames)
            self._frame_timer = self.set_timer(_SECONDS_PER_FRAME, show_next)
        self.redraw()

    def _tiles_turned(self, row: int) -> int | None:
        """Return how many of a row's tiles have turned over, or None if the row is at rest."""
        if self._frame.turned is not None and row == self.sheet.played - 1:
            return self._frame.turned
        return None

    def _indented(self, line: Line, indent: int) -> Line:
        """Indent a line, by a little more or less if it belongs to a row that is being shaken."""
        if self._frame.shift and self.current_row in _rows_with_tiles_in(line):
            indent += self._frame.shift
        return [gap(indent), *line]

    # Choosing a layout

    def _layout(self, width: int, height: int) -> BoardLayout:
        """Return the layout of each board in a widget of this size."""
        if (width, height) not in self._layouts_by_size:
            if self.sheet.has_several_boards:
                layout = self._lay_out_several_boards(width, height)
            else:
                layout = self._lay_out_one_board(width, height)
            self._layouts_by_size[width, height] = layout
        return self._layouts_by_size[width, height]

    def _lay_out_one_board(self, width: int, height: int) -> BoardLayout:
        """Return the layout of a lone board, with its row numbers and counts if they fit."""
        rows = self.sheet.rows
        space = BoardSpace(
            width=width,
            height=height,
            rows=rows,
            row_width=self._row_width,
            may_split=rows > _MOST_UNSPLIT_ROWS,
        )
        numbers_width = len(f"{rows} ") if self._wants_numbers else 0
        margins = Margins(numbers=numbers_width, counts=_counts_width(self.sheet))
        return space.best_layout(self.sheet.look.shapes, margins)

    def _lay_out_several_boards(self, width: int, height: int) -> BoardLayout:
        """Return the layout of each of several boards, which need no margins of their own."""
        board_width = side_by_side(self.sheet, width).board_width
        between_boards = 1 + board_width // _CELLS_PER_EXTRA_GAP
        space = BoardSpace(
            width=board_width - between_boards,
            height=height - summary_height(board_width, height),
            rows=self.sheet.rows,
            row_width=self._row_width,
            may_split=False,
        )
        return space.best_layout(self.sheet.look.shapes, Margins())

    def _row_width(self, shape: Shape) -> int:
        """Return the width of a row's tiles and its reply, in this shape."""
        reply = self._spaced_reply(self.sheet.boards[0], None, shape)
        return shape.across(self.sheet.word_length) + width_of(reply)

    @property
    def _wants_numbers(self) -> bool:
        """Whether rows should be numbered, because there are many or a hint names one."""
        return bool(self.sheet.lit) or self.sheet.rows > _MOST_UNNUMBERED_ROWS

    # Drawing the sheet

    @property
    def current_row(self) -> int:
        """The index of the row that must be in view."""
        return self.sheet.last_row_in_use

    def draw(self, width: int, height: int) -> list[Line]:
        """Draw the rows that are in view, under a note of any that aren't."""
        layout = self._layout(width, height)
        row_count = self.sheet.rows
        rows = self._rows_in_view(row_count, layout)
        if self.sheet.has_several_boards:
            lines = self._draw_several_boards(rows, layout, width, height)
        else:
            lines = self._draw_one_board(rows, layout, width)

        if len(rows) < row_count:
            note = _out_of_view_note(earlier=rows.start, later=self.sheet.played - rows.stop)
            lines.insert(0, centred([Span(note, "accent")], width))
        return blank_lines((height - len(lines)) // 2) + lines

    def _rows_in_view(self, row_count: int, layout: BoardLayout) -> range:
        """Return the rows to draw, and note how far back from there the player may scroll."""
        rows_that_fit = layout.columns * layout.rows_per_column
        rows_in_use = min(self.current_row + 1, row_count)
        self._most_scroll_back = max(rows_in_use - rows_that_fit, 0)
        first_row = max(self._most_scroll_back - self._rows_scrolled_back, 0)
        return range(first_row, min(first_row + rows_that_fit, row_count))

    def _draw_one_board(self, rows: range, layout: BoardLayout, width: int) -> list[Line]:
        """Draw some rows of a lone board, in one column or several, centred in the width."""
        columns = []
        for start in range(0, len(rows), layout.rows_per_column):
            column_rows = rows[start : start + layout.rows_per_column]
            columns.append(self._draw_numbered_column(column_rows, layout))
        spare = width - sum(width_of(column[0]) for column in columns)

        if len(columns) > 1:
            even_gap = spare // (len(columns) + 1)
            column_gap = max(COLUMN_GAP, min(even_gap, _WIDEST_COLUMN_GAP))
            return [centred(line, width) for line in beside(columns, column_gap)]

        # The tiles are centred, and the margins push them aside only as far as they must.
        centring_indent = (spare + layout.margins.counts - layout.margins.numbers) // 2
        indent = max(0, min(centring_indent, spare))
        return [self._indented(line, indent) for line in columns[0]]

    def _draw_numbered_column(self, rows: range, layout: BoardLayout) -> list[Line]:
        """Draw some rows of a lone board, each after its number."""
        numbers = self._draw_numbers(rows, layout.shape, layout.margins.numbers)
        lines = self._draw_rows(0, rows, layout)
        return [number + line for number, line in zip(numbers, lines, strict=True)]

    def _draw_several_boards(
        self, rows: range, layout: BoardLayout, width: int, height: int
    ) -> list[Line]:
        """Draw some rows of the boards side by side, each board over its summary."""
        places = side_by_side(self.sheet, width)
        self._is_digest = places.is_digest
        if places.is_digest:
            guesses = self._draw_guesses(rows, layout.shape)
            numbers_width = places.margin - width_of(guesses[0])
            blocks = [self._draw_numbers(rows, layout.shape, numbers_width), guesses]
        else:
            blocks = [self._draw_numbers(rows, layout.shape, places.margin)]

        summary_lines = summary_height(places.board_width, height)
        for index in places.shown:
            lines = self._draw_rows(index, rows, layout)
            lines += draw_summary(self.sheet, index, places.board_width - 1, summary_lines)
            blocks.append([centred(line, places.board_width) for line in lines])
        return [self._indented(line, 0) for line in beside(blocks, 0)]

    def _draw_numbers(self, rows: range, shape: Shape, width: int) -> list[Line]:
        """Draw a margin of this width, with the rows' numbers in it if they are needed."""
        labels = {}
        is_scrolled = rows.start > 0
        if width and (self._wants_numbers or is_scrolled):
            for row in rows:
                ink = "selected" if row in self.sheet.lit else "faint"
                labels[row] = [Span(str(row + 1).rjust(width - 1), ink), gap(1)]
        return _draw_margin(rows, labels, shape, width)

    def _draw_guesses(self, rows: range, shape: Shape) -> list[Line]:
        """Draw a digest's margin, in which each row's guess is written out."""
        guesses = max((board.guesses for board in self.sheet.boards), key=len)
        labels = {}
        for row, guess in enumerate(guesses):
            labels[row] = [Span(self.sheet.look.capital(guess), "strong"), gap(1)]
        return _draw_margin(rows, labels, shape, self.sheet.word_length + 1)

    # Drawing rows

    def _draw_rows(self, board_index: int, rows: range, layout: BoardLayout) -> list[Line]:
        """Draw some rows of a board, one under another. All but the draft's may be cached."""
        board = self.sheet.boards[board_index]
        draft_row = len(board.clues)
        between_rows = blank_lines(layout.shape.leading)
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
        """Draw a row's tiles, with its reply and count beside them once they have turned over."""
        shape = layout.shape
        scored_row = row if self._tiles_turned(row) is None else None
        after_tiles = self._spaced_reply(board, scored_row, shape)
        if layout.margins.counts:
            count = self._count_after(board, scored_row)
            after_tiles.append(Span(count.ljust(layout.margins.counts), "faint"))

        tiles = self.row_tiles(board, row)
        if self._is_digest:
            tiles = [_dot_if_missed(tile) for tile in tiles]

        lines = tile_row(tiles, shape, self.inks)
        blank = [gap(width_of(after_tiles))]
        for y, line in enumerate(lines):
            line += after_tiles if y == shape.letter_line else blank
        return lines

    def _count_after(self, board: Board, row: int | None) -> str:
        """Return the text for the candidates that a row left, unless it is unplayed or it won."""
        if row is None or row >= len(board.clues):
            return ""
        if board.solved and row == len(board.clues) - 1:
            return ""
        return _count_text(self.sheet.candidates_left(board.rewound(row + 1)))

    def _spaced_reply(self, board: Board, row: int | None, shape: Shape) -> Line:
        """Return a row's reply after a gap that suits the shape, if the game shows one there."""
        roomy = shape.width >= SQUARE.width
        reply = self.row_reply(board, row, roomy=roomy)
        if not reply:
            return []
        return [gap(2 if roomy else 1), *reply]

    def row_reply(self, board: Board, row: int | None, *, roomy: bool) -> Line:
        """Return the reply beside a row, which is blank for an unplayed row and for None."""
        reply = None
        if row is not None and row < len(board.clues):
            reply = board.clues[row].reply
        return self.sheet.look.reply(reply, board.rules.length, roomy=roomy)

    def row_tiles(self, board: Board, row: int) -> list[Tile]:
        """Return the tiles of a row, whether it is played, being typed or empty."""
        sheet = self.sheet
        length = board.rules.length
        if row < len(board.clues):
            return _with_positions(self._played_tiles(board, row), row)
        if board.solved:
            unused_tile = _INVISIBLE_TILE if sheet.has_several_boards else EMPTY_TILE
            return [unused_tile] * length
        if row == len(board.clues) and sheet.draft is not None:
            return _with_positions(draft_tiles(sheet.draft, length, sheet.look, sheet.marks), row)
        return [EMPTY_TILE] * length

    def _played_tiles(self, board: Board, row: int) -> list[Tile]:
        """Return a played row's tiles. Any that have yet to turn over look as they were typed."""
        look = self.sheet.look
        clue = board.clues[row]
        tiles = look.played(clue, self.sheet.marks)
        turned = self._tiles_turned(row)
        if turned is not None:
            tiles[turned:] = [look.typed(symbol) for symbol in clue.guess[turned:]]
        return tiles


def draft_tiles(
    draft: TypedRow, length: int, look: GameLook, marks: Marks = NO_MARKS
) -> list[Tile]:
    """Return the tiles of a row being typed: its symbols, its cursor, and its blank places."""
    tiles = []
    for place, symbol in enumerate(draft.text.ljust(length)):
        has_cursor = place == draft.cursor
        if symbol == BLANK:
            tiles.append(Tile("_" if has_cursor else "", "draft"))
            continue
        is_masked = not symbol.isalnum()
        tile = Tile(symbol, "draft") if is_masked else look.typed(symbol, marks.get(symbol))
        tiles.append(tile._replace(cursor=has_cursor, held=place in draft.held))
    return tiles


def _with_positions(tiles: list[Tile], row: int) -> list[Tile]:
    """Return a row's tiles, each with its own position as the target of a click."""
    return [tile._replace(target=TileAt(row, place)) for place, tile in enumerate(tiles)]


def _rows_with_tiles_in(line: Line) -> set[int]:
    """Return the rows of the sheet that have clickable tiles in a drawn line."""
    return {span.target.row for span in line if isinstance(span.target, TileAt)}


def _dot_if_missed(tile: Tile) -> Tile:
    """Return a tile as a digest shows it, with a dot in place of a letter that missed."""
    return tile._replace(face="·") if tile.ink == "miss" else tile


def _draw_margin(rows: range, labels: dict[int, Line], shape: Shape, width: int) -> list[Line]:
    """Draw a margin beside some rows of tiles, with each row's label level with its letters."""
    blank = [gap(width)]
    lines = [blank] * shape.down(len(rows))
    lines_per_row = shape.height + shape.leading
    for position, row in enumerate(rows):
        lines[position * lines_per_row + shape.letter_line] = labels.get(row, blank)
    return lines


def _counts_width(sheet: Sheet) -> int:
    """Return the width for a lone board's counts of candidates, or 0 if it shows none.

    It allows for a first count before there is one, so that the tiles seldom move.
    """
    if not sheet.counts:
        return 0
    at_start, *after_guesses = sheet.boards[0].counts
    counts = [at_start // _USUAL_FIRST_CUT, *after_guesses]
    return max(len(_count_text(count)) for count in counts)


def _count_text(candidates: int) -> str:
    """Return a count of candidates as it stands after a row, such as "  1,234" or "  12k"."""
    if candidates < _COUNT_IN_THOUSANDS_FROM:
        return f"  {candidates:,}"
    return f"  {candidates // 1000}k"


def _out_of_view_note(earlier: int, later: int) -> str:
    """Return the words that say how many guesses are above and below those in view."""
    parts = []
    if earlier > 0:
        parts.append(f"↑ {earlier} more")
    if later > 0:
        parts.append(f"↓ {later} more")
    return "  ".join(parts)
