"""A round's replies as a record holds them: one string for each guess.

The string has each board's reply as `Rules.format_reply` writes it, with `/` between boards.
A board that was solved earlier has an empty one.
"""

from collections.abc import Sequence

from core.board import Board
from core.games.rules import Clue, Rules
from core.round import Round

_BETWEEN_BOARDS = "/"


def write_replies(round: Round) -> tuple[str, ...]:
    """Serialize a round's replies as one string for each guess, with `/` between the boards."""
    return tuple(
        _BETWEEN_BOARDS.join(_write_reply(board, row) for board in round.boards)
        for row in range(len(round.guesses))
    )


def _write_reply(board: Board, row: int) -> str:
    """Return a board's reply in one row as text, or "" if the board was solved before that row."""
    if row >= len(board.clues):
        return ""
    return board.rules.format_reply(board.clues[row].reply)


def read_boards(
    rules: Rules, guesses: Sequence[str], replies: Sequence[str], count: int = 1
) -> tuple[Board, ...]:
    """Rebuild `count` boards from a record's guesses and its serialized replies.

    Each item of `replies` has one guess's reply on every board, separated by `/`. An empty part
    means that the board was already solved, and so didn't get that guess.
    """
    clues_by_board: list[list[Clue]] = [[] for _ in range(count)]
    for guess, joined in zip(guesses, replies, strict=True):
        reply_by_board = joined.split(_BETWEEN_BOARDS)
        for index, clues in enumerate(clues_by_board):
            if reply_by_board[index]:
                clues.append(Clue(guess, rules.parse_reply(reply_by_board[index])))
    return tuple(Board(rules, tuple(clues)) for clues in clues_by_board)
