"""The rows of guesses, with the row being typed."""

from collections.abc import Callable, Iterable
from types import MappingProxyType
from typing import Any, NamedTuple

from textual import events
from textual.timer import Timer

from app.tui.draft import BLANK, TypedRow
from app.tui.widgets.board.games import GameLook, Marks
from app.tui.widgets.board.sheet import COLUMN_GAP, Layout, Sheet, lay_out
from app.tui.widgets.board.tiles import Shape, Tile, tile_row
from app.tui.widgets.canvas.drawing import Drawing
from app.tui.widgets.canvas.lines import (
    Line,
    Span,
    beside,
    centred,
    first_to_fit,
    gap,
    width_of,
)
from core import Board
from core.board import found_so_far

_FRAME = 0.05  # seconds
_ONE_LINE = 16
_AT_A_GLANCE = 6  # rows, which need no numbers until a hint names one


class TileAt(NamedTuple):
    """What a click on a tile means."""

    row: int
    place: int


class _Frame(NamedTuple):
    turned: int | None = None
    """How many tiles of the last guess show their colour, while they turn over."""
    shift: int = 0
    """How far the draft is shaken."""


class BoardView(Drawing):
    """Animations change the picture and never hold up a key."""

    def __init__(
        self, sheet: Sheet, pick: Callable[[TileAt], None] = lambda _: None, **options: Any
    ) -> None:
        self._drawn: dict[tuple[int, int, Layout], list[Line]] = {}
        """Rows, kept while only the draft changes."""
        self._layouts: dict[tuple[int, int], Layout] = {}
        super().__init__(**options)
        self.sheet, self._pick = sheet, pick
        self._frame = _Frame()
        self._timer: Timer | None = None
        self._scrolled = self._hidden = 0
        self._digest = False

    def show(self, sheet: Sheet) -> None:
        before, self.sheet, self._scrolled = self.sheet, sheet, 0
        if sheet.boards != before.boards:
            self._play([])  # which ends any animation, and redraws
        else:
            self.redraw()

    def edit(self, draft: TypedRow) -> None:
        self.sheet, self._scrolled = self.sheet._replace(draft=draft), 0
        super().redraw()

    def light(self, rows: frozenset[int]) -> None:
        if rows != self.sheet.lit:
            self.sheet = self.sheet._replace(lit=rows)
            self.redraw()

    def redraw(self) -> None:
        self._drawn.clear()
        self._layouts.clear()
        super().redraw()

    def notify_style_update(self) -> None:
        self._drawn.clear()
        super().notify_style_update()

    async def clicked(self, target: Any, button: int) -> None:
        await super().clicked(
            (lambda: self._pick(target)) if type(target) is TileAt else target, button
        )

    def reveal(self) -> None:
        self._play(_Frame(turned=count) for count in range(self.sheet.boards[0].rules.length))

    def shake(self) -> None:
        self._play(_Frame(shift=shift) for shift in (-1, 1, -1, 1))

    def scroll_rows(self, rows: int) -> None:
        """Look back through a sheet that is taller than the widget."""
        self._scrolled = max(0, min(self._scrolled - rows, self._hidden))
        self.redraw()

    def on_mouse_scroll_up(self, _: events.MouseScrollUp) -> None:
        self.scroll_rows(-1)

    def on_mouse_scroll_down(self, _: events.MouseScrollDown) -> None:
        self.scroll_rows(1)

    def _play(self, frames: Iterable[_Frame]) -> None:
        if self._timer:
            self._timer.stop()
        remaining = iter(frames)

        def step() -> None:
            frame = next(remaining, None)
            self._frame = frame or _Frame()
            self._timer = self.set_timer(_FRAME, step) if frame else None
            self.redraw()

        step()

    # The sheet

    @property
    def current_row(self) -> int:
        """The one that must be in view."""
        return self.sheet.played - (self.sheet.draft is None)

    @property
    def _numbered(self) -> bool:
        return bool(self.sheet.lit) or self.sheet.rows > _AT_A_GLANCE

    def draw(self, width: int, height: int) -> list[Line]:
        several, rows = len(self.sheet.boards) > 1, self.sheet.rows
        layout = self._layout(width, height)
        room = layout.columns * layout.depth
        self._hidden = max(0, min(self.current_row + 1, rows) - room)
        first = max(self._hidden - self._scrolled, 0)
        shown = range(first, min(first + room, rows))

        lines = self._several(layout, shown, width) if several else self._one(layout, shown, width)
        if room < rows:
            lines.insert(
                0,
                centred(
                    [Span(_out_of_view(first, self.sheet.played - shown.stop), "accent")], width
                ),
            )
        above: list[Line] = [[]] * ((height - len(lines)) // 2)
        return above + lines

    def _layout(self, width: int, height: int) -> Layout:
        sheet, board = self.sheet, self.sheet.boards[0]
        if (width, height) in self._layouts:
            return self._layouts[width, height]

        def across(shape: Shape) -> int:
            return shape.across(board.rules.length) + width_of(self._aside(board, None, shape))

        if len(sheet.boards) > 1:  # they share the numbers, and each has a caption for its count
            _, share, _ = sheet.abreast(width)
            size = share - 1 - share // 10, height - _caption_rows(share, height)
            layout = lay_out(sheet.rows, size, sheet.look.shapes, across, (0, 0), flows=False)
        else:
            # The count after a guess is seldom above a third of them, so the tiles seldom move.
            likely = [board.counts[0] // 3, *board.counts[1:]] if sheet.counts else []
            numbers = len(str(sheet.rows)) + 1 if self._numbered else 0
            margins = numbers, max(map(len, map(_count, likely)), default=0)
            layout = lay_out(sheet.rows, (width, height), sheet.look.shapes, across, margins)
        self._layouts[width, height] = layout
        return layout

    def _one(self, layout: Layout, shown: range, width: int) -> list[Line]:
        columns = []
        for start in range(0, len(shown), layout.depth):
            rows = shown[start : start + layout.depth]
            blocks = self._numbers(rows, layout.shape, layout.numbers), self._rows(0, rows, layout)
            columns.append([number + line for number, line in zip(*blocks, strict=True)])
        spare = width - sum(width_of(column[0]) for column in columns)
        if len(columns) > 1:
            between = max(min(spare // (len(columns) + 1), 4 * COLUMN_GAP), COLUMN_GAP)
            return [centred(line, width) for line in beside(columns, between)]
        # What hangs in the margins pushes the tiles off centre only as far as it must.
        indent = gap(max(min((spare + layout.counts - layout.numbers) // 2, spare), 0))
        return [self._shaken(indent, line) for line in columns[0]]

    def _several(self, layout: Layout, shown: range, width: int) -> list[Line]:
        margin, share, numbers = self.sheet.abreast(width)
        self._digest = self.sheet.is_digest(width)
        words = self._guesses(shown, layout.shape) if self._digest else []
        blocks = [
            self._numbers(shown, layout.shape, margin - max(map(width_of, words), default=0)),
            words,
        ]
        for number in numbers:
            caption = self._caption(number, share - 1, _caption_rows(share, self.size.height))
            lines = [*self._rows(number, shown, layout), *caption]
            blocks.append([centred(line, share) for line in lines])
        return [self._shaken(gap(0), line) for line in beside(blocks, 0)]

    def _shaken(self, indent: Span, line: Line) -> Line:
        here = self._frame.shift and any(
            type(span.target) is TileAt and span.target.row == self.current_row for span in line
        )
        return [gap(len(indent.text) + self._frame.shift) if here else indent, *line]

    def _numbers(self, rows: range, shape: Shape, width: int) -> list[Line]:
        lines: list[Line] = []
        wanted = width and (self._numbered or rows.start)
        for row in rows:
            block: list[Line] = [[gap(width)]] * (shape.height + shape.leading)
            ink = "selected" if row in self.sheet.lit else "faint"
            if wanted:
                block[shape.height // 2] = [Span(str(row + 1).rjust(width - 1), ink), gap(1)]
            lines += block
        return lines[: len(lines) - shape.leading]

    def _guesses(self, rows: range, shape: Shape) -> list[Line]:
        sheet, length = self.sheet, self.sheet.boards[0].rules.length
        guesses, lines = max((board.guesses for board in sheet.boards), key=len), list[Line]()
        for row in rows:
            block: list[Line] = [[gap(length + 1)]] * (shape.height + shape.leading)
            if row < len(guesses):
                block[shape.height // 2] = [
                    Span(sheet.look.capital(guesses[row]), "strong"),
                    gap(1),
                ]
            lines += block
        return lines[: len(lines) - shape.leading]

    def _caption(self, number: int, width: int, rows: int) -> list[Line]:
        """Its number, the letters that are in place, those that are elsewhere, and its count."""
        board, name = self.sheet.boards[number], Span(f"#{number + 1}", "faint")
        if board.solved:
            solved = Span(f" ✓ in {len(board.clues)}", "good"), Span(" ✓", "good")
            return [first_to_fit(width, *([name, each] for each in solved))]
        if self.sheet.secrets:
            return [[Span(self.sheet.look.capital(self.sheet.secrets[number]), "alert")]]
        placed, loose = found_so_far(board)
        capital = self.sheet.look.capital
        pattern = [Span(capital(s) if s else "·", "good" if s else "faint") for s in placed]
        others = [Span(f"+{capital(loose)}", "near")] if loose else []
        left = f"{self.sheet.left(board):,}" if self.sheet.counts and board.clues else ""
        counts = [Span(f" {left} left", "muted")], [Span(f": {left}", "muted")]
        named = [*([name, *count] for count in counts if left), [name]]
        if rows > 1:
            return [pattern, others, first_to_fit(width, *named)]
        known = [*pattern, *([gap(1), *others] if others else [])]
        whole = [[name, gap(1), *known, *count] for count in [*counts * bool(left), []]]
        shorter = [name, gap(1), *pattern], pattern
        return [first_to_fit(width - 1, *([*whole, *shorter] if board.clues else []), *named)]

    # Its rows

    def _rows(self, number: int, rows: range, layout: Layout) -> list[Line]:
        board, lines = self.sheet.boards[number], list[Line]()
        for row in rows:
            if (key := (number, row, layout)) not in self._drawn or row == len(board.clues):
                self._drawn[key] = self._row(board, row, layout)
            lines += self._drawn[key] + [[]] * layout.shape.leading
        return lines[: len(lines) - layout.shape.leading]

    def _turning(self, row: int) -> int | None:
        return self._frame.turned if row == self.sheet.played - 1 else None

    def _aside(self, board: Board, row: int | None, shape: Shape) -> Line:
        line = self.reply(board, row, roomy=shape.width >= 5)
        return [gap(2 if shape.width >= 5 else 1), *line] if line else []

    def _row(self, board: Board, row: int, layout: Layout) -> list[Line]:
        settled = self._turning(row) is None
        aside = self._aside(board, row if settled else None, layout.shape)
        counted = layout.counts and settled and row < len(board.clues) - board.solved
        left = _count(self.sheet.left(board.rewound(row + 1))) if counted else ""
        aside.append(Span(left.ljust(layout.counts), "faint"))

        tiles = self.tiles(board, row)
        if self._digest:
            tiles = [tile._replace(face="·") if tile.ink == "miss" else tile for tile in tiles]
        lines = tile_row(tiles, layout.shape, self.inks)
        room = gap(width_of(aside))
        return [
            [*line, *(aside if y == len(lines) // 2 else [room])] for y, line in enumerate(lines)
        ]

    def reply(self, board: Board, row: int | None, *, roomy: bool) -> Line:
        reply = board.clues[row].reply if row is not None and row < len(board.clues) else None
        return self.sheet.look.reply(reply, board.rules.length, roomy=roomy)

    def tiles(self, board: Board, row: int) -> list[Tile]:
        sheet, clues, length = self.sheet, board.clues, board.rules.length
        if row < len(clues):
            tiles = sheet.look.played(clues[row], sheet.marks)
            if (turned := self._turning(row)) is not None:
                tiles[turned:] = map(sheet.look.typed, clues[row].guess[turned:])
        elif row == len(clues) and sheet.draft is not None and not board.solved:
            tiles = draft_tiles(sheet.draft, length, sheet.look, sheet.marks)
        elif board.solved and len(sheet.boards) > 1:
            return [Tile(" ", "")] * length
        else:
            return [Tile("", "empty")] * length
        return [tile._replace(target=TileAt(row, place)) for place, tile in enumerate(tiles)]


def _caption_rows(share: int, height: int) -> int:
    """What is known of a board stands on one line, or on three where it is narrow."""
    return 3 if share < _ONE_LINE and height > _ONE_LINE else 1


def _count(candidates: int) -> str:
    return f"  {candidates:,}" if candidates < 10_000 else f"  {candidates // 1000}k"


def _out_of_view(earlier: int, later: int) -> str:
    return "  ".join(
        f"{way} {rows} more" for way, rows in (("↑", earlier), ("↓", later)) if rows > 0
    )


def draft_tiles(
    draft: TypedRow, length: int, look: GameLook, marks: Marks = MappingProxyType({})
) -> list[Tile]:
    """A row being typed: what it has so far, the cursor, and the places still to fill."""
    tiles = []
    for place, symbol in enumerate(draft.text.ljust(length)):
        here = place == draft.cursor
        if symbol == BLANK:
            tiles.append(Tile("_" if here else "", "draft"))
        else:
            tile = (
                look.typed(symbol, marks.get(symbol)) if symbol.isalpha() else Tile(symbol, "draft")
            )
            tiles.append(tile._replace(cursor=here, held=place in draft.held))
    return tiles
