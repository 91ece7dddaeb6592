"""Clues from a game played elsewhere: reading them, and mending them when nothing fits."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from core import Board, GameError, Reply, Rules
from core.games.squares import Squares, read_row, read_shares
from core.words.letters import visible


class ClueRow(NamedTuple):
    guess: str
    """Empty where only squares were given."""
    replies: tuple[Reply | None, ...]
    """One for each board, or None for a board that is solved."""


def read_turn(rules: Rules, text: str, boards: int = 1) -> ClueRow:
    """A guess, then `=` or a space, then its feedback; or squares, then their word.

    Several boards' feedback has `/` between, and a solved board's is left empty.
    """
    if boards == 1 and (row := read_row(text)) and row.guess:
        return _from_squares(rules, row)
    guess, *feedback = re.split("=" if "=" in text else r"\s+", text.strip(), maxsplit=1)
    if not feedback:
        raise GameError("A clue is written GUESS=FEEDBACK")
    if boards == 1:
        return ClueRow(rules.read(guess), (rules.parse_reply(feedback[0]),))
    if len(parts := feedback[0].split("/")) != boards:
        raise GameError(
            f"Give feedback for {boards} boards, with / between; a solved one's is empty"
        )
    return ClueRow(
        rules.read(guess), tuple(rules.parse_reply(p) if p.strip() else None for p in parts)
    )


def format_replies(rules: Rules, replies: Sequence[Reply | None]) -> str:
    return "/".join(rules.format_reply(reply) if reply else "" for reply in replies)


def read_turns(rules: Rules, text: str, boards: int = 1) -> list[ClueRow]:
    """A share text, or lines that are each a clue or a row of squares.

    Raises `GameError` unless all of it can be read.
    """
    if boards == 1 and (shares := read_shares(text)):
        if len({(share.heading, share.rows) for share in shares}) > 1:
            raise GameError(f"That has {len(shares)} games in it: give one")
        return [_from_squares(rules, row) for row in shares[0].rows]
    lines, turns = [line for line in text.splitlines() if visible(line).strip()], []
    for number, line in enumerate(lines, 1):
        try:
            row = read_row(line) if boards == 1 else None
            turns.append(_from_squares(rules, row) if row else read_turn(rules, line, boards))
        except GameError as error:
            if len(lines) == 1:
                raise
            raise GameError(f"Line {number}: {error}. None of it was taken") from error
    return turns


def _from_squares(rules: Rules, row: Squares) -> ClueRow:
    squares = "".join("⬛🟨🟩"[mark] for mark in row.reply)
    return ClueRow(row.guess and rules.read(row.guess), (rules.parse_reply(squares),))


def boards_after(
    rules: Rules, turns: Sequence[ClueRow], count: int, *, strict: bool = False
) -> tuple[Board, ...]:
    """If `strict`, raises `GameError` where a board that isn't solved has no feedback."""
    boards = [Board(rules) for _ in range(count)]
    for row, (guess, replies) in enumerate(turns):
        for number, (board, reply) in enumerate(zip(boards, replies, strict=True)):
            if reply and len(board.clues) == row and (count == 1 or not board.solved):
                boards[number] = board.with_clue(guess, reply)
            elif strict and not board.solved:
                raise GameError(
                    f"Board {number + 1} isn't solved, so row {row + 1} needs its feedback"
                )
    return tuple(boards)
