"""A finished round as text to send to a friend, with no letters to spoil it."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest

from core.board import Board
from core.games.challenge import Challenge
from core.games.rules import Mark, Mode, Rules
from core.history.daily import Series
from core.history.record import Record
from core.history.variant import Source

_MOST_GRIDS = 4  # more boards than this are shared as the guess that solved each
_ABREAST = 2  # boards, as a phone has no room for more

_Palette = Mapping[Mark, str]
_USUAL_PALETTE = {Mark.MISS: "⬛", Mark.MISPLACED: "🟨", Mark.EXACT: "🟩"}
_HIGH_CONTRAST_PALETTE = {Mark.MISS: "⬛", Mark.MISPLACED: "🟦", Mark.EXACT: "🟧"}
_NO_GUESS = "⬜"
_UNSOLVED = "🟥"


def share_text(record: Record, rules: Rules, *, high_contrast: bool = False) -> str:
    """Return a finished round as text to share: a heading, and grids of coloured squares.

    There is a grid for each board, and one for a rival, set out two abreast. With many boards, each
    is reduced to the number of the guess that solved it.
    """
    palette = _HIGH_CONTRAST_PALETTE if high_contrast else _USUAL_PALETTE
    boards = record.replay(rules).boards
    if record.rival:
        # Only the squares are shown, so the player's rules will do for the rival's side too.
        duel = record.replay_duel(rules, rules)
        boards += duel.rival.boards
    pairs = [boards[start : start + _ABREAST] for start in range(0, len(boards), _ABREAST)]

    if len(boards) > _MOST_GRIDS:
        paragraphs = ["\n".join(_summaries_side_by_side(pair, palette) for pair in pairs)]
    else:
        paragraphs = [_grids_side_by_side(pair, palette) for pair in pairs]
    return "\n\n".join([_heading(record, rules), *paragraphs]).strip()


def _heading(record: Record, rules: Rules) -> str:
    """Return the first line of a share text: the app, the game, the puzzle and the score.

    The app's name comes first, so that it isn't mistaken for a result of the New York Times's game.
    An asterisk means hard or strict mode.
    """
    language = rules.lexicon.language
    puzzle = _puzzle_name(record, language.name if language else None)
    place_in_match = record.place
    score = f"game {place_in_match.number}" if place_in_match else record.result
    heading = f"wordgames-tui {record.setup.game.title()} {puzzle} {score}"
    if record.setup.mode is not Mode.NORMAL:
        heading += "*"
    if record.setup.is_bulls_and_cows and _can_be_a_challenge(record):
        heading += " (Bulls and Cows)"  # without a code, the puzzle's name has said so already
    if record.help:
        heading += " (with help)"
    return heading


def _puzzle_name(record: Record, language: str | None) -> str:
    """Return the text that identifies a puzzle in a share text's heading.

    This is a daily's number, or else a challenge code with which a friend can play the puzzle. If
    there can be no code, it is the variant's name. `language` is the language's display name.
    """
    if record.daily is not None:
        # Without "daily", other programs would read "Wordle 123" as the newspaper's puzzle.
        name = f"daily {record.daily}"
        series = Series.of(record.setup)
        traits = series.setup.traits_in(language)  # as in "daily 448 (Spanish)"
        return f"{name} ({', '.join(traits)})" if traits else name
    if not _can_be_a_challenge(record):
        return f"({record.variant.name_in(language)})"
    return Challenge(record.setup, record.secrets).code


def _can_be_a_challenge(record: Record) -> bool:
    """Whether a friend could play a round's puzzle from a challenge code."""
    was_played_elsewhere = record.source is Source.OUTSIDE
    return not (record.rival or record.setup.own_words or was_played_elsewhere)


def _summaries_side_by_side(boards: Sequence[Board], palette: _Palette) -> str:
    return "  ".join(_board_summary_text(board, palette) for board in boards)


def _board_summary_text(board: Board, palette: _Palette) -> str:
    """Return one square for a board, with the number of the guess that solved it or an X.

    For example, "🟩  7" is a board that the seventh guess solved.
    """
    if board.solved:
        return f"{palette[Mark.EXACT]} {len(board.clues):>2}"
    return f"{_UNSOLVED}  X"


def _grids_side_by_side(boards: Sequence[Board], palette: _Palette) -> str:
    """Return some boards' grids side by side as text, with shorter ones padded by blank squares."""
    grids = [_grid(board, palette) for board in boards]
    blank_row = _NO_GUESS * boards[0].rules.length
    lines = zip_longest(*grids, fillvalue=blank_row)
    return "\n".join(" ".join(rows) for rows in lines)


def _grid(board: Board, palette: _Palette) -> list[str]:
    """Return a row of squares for each of a board's replies."""
    rows = []
    for clue in board.clues:
        marks = board.rules.squares(clue.reply)
        rows.append("".join(palette[mark] for mark in marks))
    return rows
