"""Turning to one of several boards, so that the keyboard shows that board's own letters."""

from collections.abc import Sequence

from app.tui.screens.page import Page, cycled, key
from app.tui.widgets.board.view import BoardView
from core import Board, Refusal

_ALL_BOARDS_DIGIT = "0"
_DIGITS = "012345678"

TURNING_KEYS = [
    key("less_than_sign", "turn_board(-1)"),
    key("greater_than_sign", "turn_board(1)", "Board", key_display="<>"),
    key("escape", "turn_to_all", "All boards"),
]
"""A screen lists these before its own binding of Esc, which applies when no board is turned to."""


class Turning:
    """The board that the player has turned to. That is only a view, so it is never stored."""

    def __init__(self) -> None:
        self.board: int | None = None
        """The index of that board, or None while the keyboard shows all the boards."""
        self._boards: Sequence[Board] = ()

    def follow(self, boards: Sequence[Board]) -> None:
        """Take note of the boards as they now stand. Solving the one turned to goes back to all."""
        self._boards = boards
        if self.board not in self._unsolved:
            self.turn_to_all()

    @property
    def _unsolved(self) -> list[int]:
        return [index for index, board in enumerate(self._boards) if not board.solved]

    @property
    def is_possible(self) -> bool:
        """Whether there are several boards, and one of them is still to be solved."""
        return len(self._boards) > 1 and bool(self._unsolved)

    def can_turn_to(self, index: int) -> bool:
        return index in self._unsolved

    def turn_to_all(self) -> None:
        self.board = None

    def step(self, steps: int) -> None:
        """Turn to a later or an earlier unsolved board. Beyond either end come all the boards."""
        self.board = cycled([None, *self._unsolved], self.board, steps)

    def toggle(self, index: int) -> None:
        """Turn to a board, or from it back to all. Raise a `Refusal` if it is solved."""
        if not self.can_turn_to(index):
            raise Refusal(f"Board {index + 1} is solved")
        self.board = None if index == self.board else index

    def take(self, character: str) -> bool:
        """Turn to the board whose number is typed, or to all for 0. Return whether it was one."""
        if not self.is_possible:
            return False
        board_digits = _DIGITS[: len(self._boards) + 1]
        is_symbol = character in self._boards[0].rules.alphabet  # as in a list of sums
        if character not in board_digits or is_symbol:
            return False
        if character == _ALL_BOARDS_DIGIT:
            self.turn_to_all()
        else:
            self.toggle(int(character) - 1)
        return True


class TurningPage(Page):
    """A page on which the player can turn to a board, with `TURNING_KEYS` or with a click."""

    _turning: Turning

    def _show_turning(self) -> None:
        """Redraw whatever depends on the board that the player has turned to."""
        raise NotImplementedError

    def action_turn_board(self, steps: int) -> None:
        self._turning.step(steps)
        self._show_turning()

    def action_turn_to_all(self) -> None:
        self._turning.turn_to_all()
        self._show_turning()

    def on_board_view_board_clicked(self, event: BoardView.BoardClicked) -> None:
        if self._turning.can_turn_to(event.index):
            self._turning.toggle(event.index)
            self._show_turning()
