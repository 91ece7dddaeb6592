"""The assistant's board: any row may be the one under edit, and a click changes its feedback."""

from collections.abc import Callable
from functools import partial

from app.tui.draft import TypedRow
from app.tui.widgets.board.games import GameLook
from app.tui.widgets.board.sheet import Sheet
from app.tui.widgets.board.tiles import Tile
from app.tui.widgets.board.view import BoardView, draft_tiles
from app.tui.widgets.canvas.lines import Line, Span, gap
from app.tui.worksheet import Worksheet
from core import Board, Clue


class WorksheetView(BoardView):
    def __init__(self, work: Worksheet, look: GameLook, cycle: Callable[[int, int], None]) -> None:
        assistant = work.assistant
        sheet = Sheet(assistant.boards, look, assistant.tries, TypedRow(), likely_only=True)
        super().__init__(sheet, id="board")
        self.work, self._cycle = work, cycle

    def update(self) -> None:
        work = self.work
        answer_row = work.assistant.finished and not work.assistant.solved
        self.show(
            self.sheet._replace(
                boards=work.assistant.boards, tries=work.assistant.tries + answer_row
            )
        )

    @property
    def current_row(self) -> int:
        return self.work.row

    def _number(self, board: Board) -> int:
        return next(n for n, each in enumerate(self.sheet.boards) if each is board)

    def _clue(self, board: Board, row: int) -> Clue | None:
        work, number = self.work, self._number(board)
        if row == work.row and (number == work.board or number in work.entered):
            reply = work.entered.get(number) or work.reply
            return Clue(work.draft.guess, reply) if reply else None
        return next(iter(board.clues[row:]), None)

    def tiles(self, board: Board, row: int) -> list[Tile]:
        work, look, length = self.work, self.sheet.look, board.rules.length
        editing = row == work.row and not (board.solved and row >= len(board.clues))
        clue, scoring = self._clue(board, row), editing and self._number(board) == work.board
        tiles = (
            draft_tiles(work.draft.row, length, look) if editing else [Tile("", "empty")] * length
        )
        if clue:
            # Where each tile has its own mark, it takes its colour as that mark is typed.
            partly = scoring and work.feedback and len(clue.reply) == length
            scored = len(work.feedback) if partly else length
            tiles[:scored] = look.played(clue, {})[:scored]
        if not ((scoring and work.scoring) or (clue and len(self.sheet.boards) == 1)):
            return tiles
        return [tile._replace(target=partial(self._cycle, row, n)) for n, tile in enumerate(tiles)]

    def reply(self, board: Board, row: int | None, *, roomy: bool) -> Line:
        clue = None if row is None else self._clue(board, row)
        line = self.sheet.look.reply(clue and clue.reply, board.rules.length, roomy=roomy)
        if row is not None and (clue or (row == self.work.row and self.work.scoring)):
            line = [span._replace(target=partial(self._cycle, row, 0)) for span in line]
        work = self.work
        several = len(self.sheet.boards) > 1 and work.scoring
        marked = (
            row == work.row and (work.revisiting or several) and self._number(board) == work.board
        )
        return [*line, gap(1 if line else 0), Span("◂" if marked else " ", "accent")]
