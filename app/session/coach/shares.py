"""Reading a pasted share text, of any number of boards, as the rows of one game."""

from collections.abc import Sequence
from itertools import zip_longest

from app.session.coach.clues import ClueRow, checked_reply, row_from_squares
from core import BadCode, GameError, Rules
from core.games.board_shares import Grid, is_line_of_two_boards, named_game, read_board_shares
from core.games.squares import Share, Squares, find_shares, read_row, read_shares
from core.history.reply_code import ReplyCode, find_reply_codes
from core.phrases import counted

_OUR_HEADING = "wordgames-tui Wordle"


class OtherBoardCount(GameError):
    """A share text of a game with another number of boards than the assistant has."""

    def __init__(self, shared: int, own: int) -> None:
        super().__init__(f"That game has {counted(shared, 'board')}, and this one has {own}")
        self.boards = shared


def looks_like_share(text: str) -> bool:
    """Whether a text has a share's heading, or squares on two boards. It may yet be faulty."""
    has_heading = _OUR_HEADING in text or named_game(text) or any(find_shares(text))
    return bool(has_heading) or any(map(is_line_of_two_boards, text.splitlines()))


def read_shared_game(rules: Rules, text: str, boards: int) -> list[ClueRow] | None:
    """Return the rows of the game that is shared in a text, or None if it isn't a share text.

    Raise `OtherBoardCount` unless the game has this many boards, and another `GameError` if it
    can't be read, or if there are several games.
    """
    if not looks_like_share(text):
        return None
    games = [] if named_game(text) else _games_in_reply_codes(rules, text)
    if not games:
        games = read_board_shares(text)
    if games:
        _require_one_game(len(set(games)) + len(_one_board_games_among_others(text)))
        _require_board_count(len(games[0]), boards)
        return _rows_from_grids(rules, games[0])

    rows = _squares_of_one_board(text)
    if rows:  # a heading alone may be of any number of boards
        _require_board_count(1, boards)
    return [row_from_squares(rules, squares) for squares in rows]


def _squares_of_one_board(text: str) -> Sequence[Squares]:
    """Return the rows of a share text that doesn't have the squares of several boards."""
    shares = read_shares(text)
    if shares:
        _require_one_game(len({(share.heading, share.rows) for share in shares}))
        return shares[0].rows
    # `read_shares` doesn't know our heading for a round that has no code or number.
    rows = [row for row in map(read_row, text.splitlines()) if row]
    if not rows or named_game(text):
        raise GameError("That share text has no rows of squares: type each guess and its feedback")
    return rows


def _one_board_games_among_others(text: str) -> list[Share]:
    """Return the whole one-board games in a text. Our several boards don't read as a valid one."""
    return [share for share in find_shares(text) if share.rows and not share.fault]


def _require_one_game(game_count: int) -> None:
    if game_count > 1:
        raise GameError(f"That has {game_count} games in it: give one")


def _require_board_count(shared: int, own: int) -> None:
    if shared != own:
        raise OtherBoardCount(shared, own)


def _games_in_reply_codes(rules: Rules, text: str) -> list[tuple[Grid, ...]]:
    """Return the grids of each game on several boards that a text has as a reply code.

    Our share text for eight boards has no squares, so this is the only way to its rows. The words
    are left out, as they are from the squares, since the game may be a friend's.
    """
    try:
        codes = find_reply_codes(text)
    except BadCode:  # the squares may still be whole
        return []
    return [_grids_of(code, rules) for code in codes if code.challenge.setup.boards > 1]


def _grids_of(code: ReplyCode, rules: Rules) -> tuple[Grid, ...]:
    """Score a reply code's guesses on each of its boards, up to the guess that solved it."""
    grids = []
    for secret in code.challenge.secrets:
        guesses = code.guesses
        if secret in guesses:
            guesses = guesses[: guesses.index(secret) + 1]
        if any(len(guess) != len(secret) for guess in guesses):
            raise BadCode("That code has no game in it")
        grids.append(tuple(rules.score(guess, secret) for guess in guesses))
    return tuple(grids)


def _rows_from_grids(rules: Rules, grids: tuple[Grid, ...]) -> list[ClueRow]:
    """Return a row without a word for each guess. It has None for a board solved earlier."""
    rows = []
    for squares_by_board in zip_longest(*grids):
        replies = [checked_reply(rules, marks) if marks else None for marks in squares_by_board]
        rows.append(ClueRow("", tuple(replies)))
    return rows
