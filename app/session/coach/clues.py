"""Reading the clues of a game played elsewhere, from what a player types or pastes."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from core import Board, GameError, Reply, Rules
from core.games.squares import Squares, read_row
from core.words.letters import visible

_SQUARE_OF_MARK = "⬛🟨🟩"  # indexed by `Mark`


class ClueRow(NamedTuple):
    """A guess, and the feedback that it got."""

    guess: str
    """It is empty where only squares were given."""
    replies: tuple[Reply | None, ...]
    """There is one for each board. A board that is solved already has None."""


def read_turn(rules: Rules, text: str, boards: int = 1) -> ClueRow:
    """Parse one guess with its feedback, or raise `GameError`.

    The text is the guess, then `=` or a space, then the feedback. With one board, it may instead be
    a row of coloured squares followed by the word that was guessed.
    """
    if boards == 1:
        squares = read_row(text)
        if squares and squares.guess:
            return row_from_squares(rules, squares)

    separator = "=" if "=" in text else r"\s+"
    parts = re.split(separator, text.strip(), maxsplit=1)
    if len(parts) == 1:
        raise GameError("A clue is written GUESS=FEEDBACK")
    guess, feedback = parts
    if boards == 1:
        return ClueRow(rules.read(guess), (rules.parse_reply(feedback),))
    return _row_of_several_boards(rules, guess, feedback, boards)


def _row_of_several_boards(rules: Rules, guess: str, feedback: str, boards: int) -> ClueRow:
    """Parse a guess and its feedback on several boards, or raise `GameError`.

    The boards' feedback is separated by `/`, and is left empty for a board that is already solved.
    """
    parts = feedback.split("/")
    if len(parts) != boards:
        raise GameError(
            f"Give feedback for {boards} boards, with / between; a solved one's is empty"
        )
    word = rules.read(guess)
    replies = tuple(rules.parse_reply(part) if part.strip() else None for part in parts)
    return ClueRow(word, replies)


def format_replies(rules: Rules, replies: Sequence[Reply | None]) -> str:
    """Return a row's feedback as text, with `/` between boards, which `read_turn` can parse."""
    return "/".join(rules.format_reply(reply) if reply else "" for reply in replies)


def read_turns(rules: Rules, text: str, boards: int) -> list[ClueRow]:
    """Parse each line that isn't blank as one row, or raise `GameError`.

    If there are several lines, the error's message says which of them is wrong.
    """
    lines = [line for line in text.splitlines() if visible(line).strip()]
    rows = []
    for number, line in enumerate(lines, 1):
        try:
            rows.append(_read_line(rules, line, boards))
        except GameError as error:
            if len(lines) == 1:
                raise
            raise GameError(f"Line {number}: {error}. None of it was taken") from error
    return rows


def _read_line(rules: Rules, line: str, boards: int) -> ClueRow:
    """Read a clue, or a row of squares with or without its word."""
    squares = read_row(line) if boards == 1 else None
    if squares:
        return row_from_squares(rules, squares)
    return read_turn(rules, line, boards)


def row_from_squares(rules: Rules, squares: Squares) -> ClueRow:
    """Convert a row of coloured squares to a `ClueRow`, validating its word and its feedback.

    A shared row often has no word beside it, and then the guess is "".
    """
    guess = rules.read(squares.guess) if squares.guess else ""
    return ClueRow(guess, (checked_reply(rules, squares.reply),))


def checked_reply(rules: Rules, marks: Reply) -> Reply:
    """Return the marks of some squares as a reply, or raise `BadReply` if this game has no such."""
    # The marks are written out as text, so that this game's own parser checks them.
    return rules.parse_reply("".join(_SQUARE_OF_MARK[mark] for mark in marks))


def boards_after(
    rules: Rules, turns: Sequence[ClueRow], count: int, *, strict: bool = False
) -> tuple[Board, ...]:
    """Return `count` new boards, with the guesses and feedback of `turns` applied to them.

    A board stops at the first row that has no feedback for it. With `strict`, only a solved board
    may stop, and `GameError` is raised for any other.
    """
    boards = [Board(rules) for _ in range(count)]
    for row, turn in enumerate(turns):
        for index, (board, reply) in enumerate(zip(boards, turn.replies, strict=True)):
            took_every_earlier_row = len(board.clues) == row
            # Of several boards, a solved one takes no more rows. A lone board is given every row.
            takes_more_rows = count == 1 or not board.solved
            if reply and took_every_earlier_row and takes_more_rows:
                boards[index] = board.with_clue(turn.guess, reply)
            elif strict and not board.solved:
                raise GameError(
                    f"Board {index + 1} isn't solved, so row {row + 1} needs its feedback"
                )
    return tuple(boards)
