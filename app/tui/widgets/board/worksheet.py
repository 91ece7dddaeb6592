"""The assistant's board, where any row may be under edit and a click changes a row's feedback."""

from collections.abc import Callable
from functools import partial

from app.tui.draft import TypedRow
from app.tui.widgets.board.look import GameLook
from app.tui.widgets.board.sheet import Sheet
from app.tui.widgets.board.tiles import Tile
from app.tui.widgets.board.view import EMPTY_TILE, BoardView, draft_tiles
from app.tui.widgets.canvas.lines import Line, Span, clickable, gap
from app.tui.worksheet import Worksheet
from core import Board, Clue


class WorksheetView(BoardView):
    """A board that shows a worksheet's rows, with the feedback that is still being entered."""

    def __init__(
        self, worksheet: Worksheet, look: GameLook, cycle: Callable[[int, int], None]
    ) -> None:
        """Show a worksheet, and call `cycle` with the row and place of any clicked feedback."""
        assistant = worksheet.assistant
        sheet = Sheet(assistant.boards, look, assistant.tries, draft=TypedRow(), likely_only=True)
        super().__init__(sheet, id="board")
        self._worksheet = worksheet
        self._cycle = cycle

    def update(self) -> None:
        """Show the worksheet as it is now. A lost game gets one more row, for its answer."""
        assistant = self._worksheet.assistant
        rows = assistant.tries
        if assistant.finished and not assistant.solved:
            rows += 1
        self.show(self.sheet._replace(boards=assistant.boards, tries=rows))

    @property
    def current_row(self) -> int:
        """The index of the row under edit, which must be in view."""
        return self._worksheet.row

    def row_tiles(self, board: Board, row: int) -> list[Tile]:
        """Return a row's tiles, coloured as far as their feedback has been entered."""
        look = self.sheet.look
        length = board.rules.length
        was_solved_earlier = board.solved and row >= len(board.clues)
        is_under_edit = row == self._worksheet.row and not was_solved_earlier
        has_focus = is_under_edit and self._is_board_in_use(board)
        if is_under_edit:
            tiles = draft_tiles(self._worksheet.draft.row, length, look)
        else:
            tiles = [EMPTY_TILE] * length

        clue = self._clue(board, row)
        if clue:
            coloured = self._tiles_with_feedback(clue) if has_focus else length
            tiles[:coloured] = look.played(clue, {})[:coloured]

        takes_feedback = has_focus and self._worksheet.is_typing_feedback
        may_be_corrected = clue is not None and not self.sheet.has_several_boards
        if takes_feedback or may_be_corrected:
            return self._cycling_when_clicked(tiles, row)
        return tiles

    def row_reply(self, board: Board, row: int | None, *, roomy: bool) -> Line:
        """Return the reply beside a row, and then a place for the arrow at the row under edit."""
        clue = None if row is None else self._clue(board, row)
        line = self.sheet.look.reply(clue.reply if clue else None, board.rules.length, roomy=roomy)
        takes_feedback = row == self._worksheet.row and self._worksheet.is_typing_feedback
        if row is not None and (clue or takes_feedback):
            line = clickable(line, partial(self._cycle, row, 0))
        if line:
            line.append(gap(1))
        arrow = "◂" if self._needs_arrow(board, row) else " "
        return [*line, Span(arrow, "accent")]

    def _clue(self, board: Board, row: int) -> Clue | None:
        """Return a row's clue on a board. For the row under edit, it is what has been entered."""
        worksheet = self._worksheet
        index = self._index_of(board)
        is_being_entered = index == worksheet.board or index in worksheet.entered_replies
        if row == worksheet.row and is_being_entered:
            reply = worksheet.entered_replies.get(index) or worksheet.reply
            return Clue(worksheet.draft.guess, reply) if reply else None
        if row < len(board.clues):
            return board.clues[row]
        return None

    def _tiles_with_feedback(self, clue: Clue) -> int:
        """Return how many tiles to colour in the row whose feedback is being typed.

        Where each tile has its own mark, it takes its colour as that mark is typed.
        """
        length = self.sheet.word_length
        has_mark_per_tile = len(clue.reply) == length
        if self._worksheet.feedback and has_mark_per_tile:
            return len(self._worksheet.feedback)
        return length

    def _cycling_when_clicked(self, tiles: list[Tile], row: int) -> list[Tile]:
        """Return a row's tiles, set so that a click on one steps its feedback on."""
        return [
            tile._replace(target=partial(self._cycle, row, place))
            for place, tile in enumerate(tiles)
        ]

    def _needs_arrow(self, board: Board, row: int | None) -> bool:
        """Whether typing goes to this row of this board, and that wouldn't be plain otherwise."""
        worksheet = self._worksheet
        if row != worksheet.row or not self._is_board_in_use(board):
            return False
        scoring_one_of_several = worksheet.is_typing_feedback and self.sheet.has_several_boards
        return worksheet.is_editing_stored_row or scoring_one_of_several

    def _is_board_in_use(self, board: Board) -> bool:
        """Whether this is the board that typed feedback goes to."""
        return self._index_of(board) == self._worksheet.board

    def _index_of(self, board: Board) -> int:
        """Return a board's index in the sheet. It goes by identity, as two boards may be equal."""
        return next(index for index, other in enumerate(self.sheet.boards) if other is board)
