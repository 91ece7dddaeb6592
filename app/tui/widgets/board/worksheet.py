"""The assistant's board, on which the player enters the guesses and feedback of an outside game."""

from collections.abc import Callable
from functools import partial

from app.tui.draft import TypedRow
from app.tui.widgets.board.look import GameLook
from app.tui.widgets.board.rows import EMPTY_TILE, draft_tiles
from app.tui.widgets.board.sheet import Sheet
from app.tui.widgets.board.tiles import Tile
from app.tui.widgets.board.view import BoardView
from app.tui.widgets.canvas.lines import Line, Span, clickable, gap
from app.tui.worksheet import Worksheet
from core import Board, Clue


class WorksheetView(BoardView):
    """An editable board for the assistant, which includes any feedback that is partly entered."""

    def __init__(
        self, worksheet: Worksheet, look: GameLook, cycle: Callable[[int, int], None]
    ) -> None:
        """Make a view of a worksheet, where the player enters the clues of a game played elsewhere.

        A click on a row's feedback calls `cycle(row, place)`, which should change that feedback to
        its next possible value.
        """
        assistant = worksheet.assistant
        # A sheet is what a board view draws. This one's counts leave out the rare words.
        sheet = Sheet(assistant.boards, look, assistant.tries, draft=TypedRow(), likely_only=True)
        super().__init__(sheet, id="board")
        self._worksheet = worksheet
        self._cycle = cycle

    def update(self, turned_to: int | None) -> None:
        """Display the worksheet's current state. A lost game gets an extra row for its answer.

        `turned_to` is the index of the board that the player has turned to, if there is one.
        """
        assistant = self._worksheet.assistant
        row_count = assistant.tries
        is_lost = assistant.finished and not assistant.solved
        if is_lost:
            row_count += 1
        self.show(
            self.sheet._replace(boards=assistant.boards, max_rows=row_count, turned_to=turned_to)
        )

    @property
    def current_row(self) -> int:
        """The index of the row under edit, which must be in view."""
        return self._worksheet.row

    def row_tiles(self, board: Board, row: int) -> list[Tile]:
        """Return the tiles of one row of a board, coloured as far as feedback has been entered.

        The tiles are clickable if the row is waiting for feedback. With a single board, so are the
        tiles of earlier rows, so that their feedback can be corrected.
        """
        look = self.sheet.look
        length = board.rules.length
        was_solved_earlier = board.solved and row >= len(board.clues)
        is_under_edit = row == self._worksheet.row and not was_solved_earlier
        # A typed guess shows on every unsolved board, but typed feedback goes to one at a time.
        has_focus = is_under_edit and self._is_board_in_use(board)
        if is_under_edit:
            tiles = draft_tiles(self._worksheet.draft.row, length, look)
        else:
            tiles = [EMPTY_TILE] * length

        clue = self._clue(board, row)
        if clue:  # coloured tiles replace the plain ones, from the left
            coloured_count = self._coloured_tile_count(clue) if has_focus else length
            coloured_tiles = look.played_tiles(clue, marks={})
            tiles[:coloured_count] = coloured_tiles[:coloured_count]

        takes_feedback = has_focus and self._worksheet.is_typing_feedback
        may_be_corrected = clue is not None and not self.sheet.has_several_boards
        if takes_feedback or may_be_corrected:
            return self._with_click_targets(tiles, row)
        return tiles

    def row_reply(self, board: Board, row: int | None, *, roomy: bool) -> Line:
        """Draw the clickable feedback beside a row, followed by one cell for an arrow.

        The feedback is a score or some pins. It is empty in Wordle, whose tiles show the feedback.
        The arrow points at the row being edited. A `row` of None gives a blank of the same width.
        """
        clue = None if row is None else self._clue(board, row)
        reply = clue.reply if clue else None
        line = self.sheet.look.draw_reply(reply, board.rules.length, roomy=roomy)
        takes_feedback = row == self._worksheet.row and self._worksheet.is_typing_feedback
        is_clickable = clue is not None or takes_feedback
        if row is not None and is_clickable:
            any_place = 0  # this feedback is for the whole row, so the place doesn't matter
            line = clickable(line, partial(self._cycle, row, any_place))
        if line:  # there is feedback to keep apart from the arrow
            line.append(gap(1))
        arrow = "◂" if self._needs_arrow(board, row) else " "
        return [*line, Span(arrow, "accent")]

    def _clue(self, board: Board, row: int) -> Clue | None:
        """Return the guess and feedback to display in a row of a board, or None if it has none.

        For the row being edited, this is what has been entered so far, and not what is stored.
        """
        worksheet = self._worksheet
        board_index = self._index_of(board)
        is_row_under_edit = row == worksheet.row
        if is_row_under_edit:
            # With several boards, the row's replies are entered one board after another.
            finished_replies = worksheet.entered_replies or worksheet.pasted_replies
            finished_reply = finished_replies.get(board_index)
            if finished_reply:
                return Clue(worksheet.draft.guess, finished_reply)
            if board_index == worksheet.board:  # this board's reply is being typed now
                reply_so_far = worksheet.reply
                return Clue(worksheet.draft.guess, reply_so_far) if reply_so_far else None
        if row < len(board.clues):
            return board.clues[row]
        return None

    def _coloured_tile_count(self, clue: Clue) -> int:
        """Return how many tiles to colour in the row whose feedback is being typed.

        If the game has feedback for each tile, as Wordle does, each key that is typed colours one
        more tile. Otherwise, or if no key has been typed, the whole row is coloured.
        """
        length = self.sheet.word_length
        has_mark_per_tile = len(clue.reply) == length
        typed_key_count = len(self._worksheet.feedback)
        if has_mark_per_tile and typed_key_count > 0:
            return typed_key_count
        return length

    def _with_click_targets(self, tiles: list[Tile], row: int) -> list[Tile]:
        """Return copies of a row's tiles that cycle to the next feedback when they are clicked."""
        return [
            tile._replace(target=partial(self._cycle, row, place))
            for place, tile in enumerate(tiles)
        ]

    def _needs_arrow(self, board: Board, row: int | None) -> bool:
        """Whether to draw an arrow at this row of this board, to show that typing goes there.

        It is needed only while an earlier row is being edited, or while feedback is being typed for
        one of several boards.
        """
        worksheet = self._worksheet
        if row != worksheet.row or not self._is_board_in_use(board):
            return False
        awaits_feedback = worksheet.is_typing_feedback and not worksheet.pasted_replies
        scoring_one_of_several = awaits_feedback and self.sheet.has_several_boards
        return worksheet.is_editing_stored_row or scoring_one_of_several

    def _is_board_in_use(self, board: Board) -> bool:
        """Whether this is the board that typed feedback goes to."""
        return self._index_of(board) == self._worksheet.board

    def _index_of(self, board: Board) -> int:
        """Return a board's index in the sheet, comparing by identity since two may be equal."""
        return next(index for index, other in enumerate(self.sheet.boards) if other is board)
