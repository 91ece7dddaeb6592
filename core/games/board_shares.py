"""Parsing the share text of a game on several boards: Dordle's, Quordle's, Octordle's or ours.

All of them set the boards out two abreast. Each such pair is a block of lines, one for each guess,
which ends when both boards are solved or the tries run out. The board that is solved first is
padded with blank squares. Those are black in some games and white in others, as a miss is too, so
only their place after a win tells them apart.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from core.errors import BadReply
from core.games.rules import Mark, Reply
from core.games.squares import MARKS_BY_SQUARE, with_squares

Grid = tuple[Reply, ...]
"""One board's replies, up to the one that solved it."""

_BOARDS_BY_NAME = {"dordle": 2, "quordle": 4, "octordle": 8}
_ABREAST = 2
_SPARE_TRIES = 5  # each of those games has this many more tries than boards
_NAMED_GAME_LENGTH = 5  # letters

_SQUARE = re.compile(f"[{''.join(MARKS_BY_SQUARE)}]")
_RUN_OF_SQUARES = re.compile(f"{_SQUARE.pattern}+")
_SLASH_BETWEEN_SQUARES = re.compile(f"{_SQUARE.pattern} ?/[ /]*{_SQUARE.pattern}")
_SHORTEST_ROW = 4  # squares
_HEADING = re.compile(
    # The name alone may be a part of a chat or of a web address, so a number or a score follows.
    rf"\b(?P<name>{'|'.join(_BOARDS_BY_NAME)})(?= #?\d| X&)"
    r"|\bWordle [^\n]{0,99}?\b(?:\d\d?|X)/(?P<tries>\d\d?)"
    r"|\bwordgames-tui (?!Wordle)(?P<other_game>\w+)",  # a duel's sides are two abreast as well
    re.IGNORECASE,
)
_DORDLE_SCORES = re.compile(r"\b(\d|X)&(\d|X)/\d")
_KEYCAP = "\N{COMBINING ENCLOSING KEYCAP}"
_SCORES_BY_EMOJI = {
    **{f"{digit}{_KEYCAP}": digit for digit in range(1, 10)},
    "🔟": 10,
    "🕚": 11,
    "🕛": 12,
    "🕐": 13,
    "🟥": None,
}
_SCORE_EMOJI = re.compile("|".join(_SCORES_BY_EMOJI))


class _Line(NamedTuple):
    """One guess's squares on two boards."""

    left: Reply
    right: Reply
    follows_blank_line: bool


class _Section(NamedTuple):
    """The text from one heading to the next, and what its heading says."""

    body: str
    name: str = ""
    """Dordle, Quordle or Octordle, if the heading names one."""
    tries: int | None = None

    @property
    def board_count(self) -> int | None:
        return _BOARDS_BY_NAME.get(self.name.lower())


def read_board_shares(text: str) -> list[tuple[Grid, ...]]:
    """Return each board's grid, for every game on several boards that has its squares in a text.

    Raise `BadReply` if any such game is impossible, or only a part of it is there.
    """
    games = []
    for section in _sections(text):
        lines = _grid_lines(section)
        if lines:
            games.append(_read_game(section, lines))
    return games


def named_game(text: str) -> str:
    """Return Dordle, Quordle or Octordle if a text has the heading of one, or else ""."""
    names = (section.name for section in _sections(text) if section.name)
    return next(names, "")


def is_line_of_two_boards(line: str) -> bool:
    """Whether a line has one guess's squares on two boards."""
    return len(_two_abreast(with_squares(line))) == _ABREAST


def _sections(text: str) -> Iterator[_Section]:
    """Yield the text before any heading, and then the text under each heading of a Wordle."""
    text = with_squares("\n".join(text.splitlines()))
    headings = list(_HEADING.finditer(text))
    ends = [*(heading.start() for heading in headings), len(text)]
    yield _Section(text[: ends[0]])
    for heading, end in zip(headings, ends[1:], strict=True):
        if heading["other_game"]:
            continue
        name = (heading["name"] or "").title()
        tries = int(heading["tries"]) if heading["tries"] else None
        yield _Section(text[heading.end() : end], name, tries)


def _grid_lines(section: _Section) -> list[_Line]:
    """Return a section's first run of lines with two boards' squares, across any blank lines."""
    text_lines = section.body.split("\n")
    if section.tries:  # rows on a Wordle heading's own line are one board's, joined by an app
        text_lines = text_lines[1:]

    lines: list[_Line] = []
    follows_blank_line = False
    for text in text_lines:
        if not text.strip("> \t"):  # a chat may have quoted it
            follows_blank_line = True
            continue
        replies = _in_fives(text) if section.name else _two_abreast(text)
        if lines and not replies:
            break
        for left, right in zip(replies[::2], replies[1::2], strict=True):
            lines.append(_Line(left, right, follows_blank_line))
            follows_blank_line = False
    return lines


def _in_fives(text: str) -> list[Reply]:
    """Return the replies in a line of a game with five letters, however they are spaced.

    There may be many, as some apps join a message's lines. There are none unless they make pairs.
    """
    marks = _marks_in(text)
    if len(marks) % (_ABREAST * _NAMED_GAME_LENGTH):
        return []
    starts = range(0, len(marks), _NAMED_GAME_LENGTH)
    return [marks[start : start + _NAMED_GAME_LENGTH] for start in starts]


def _two_abreast(text: str) -> list[Reply]:
    """Return a line's replies if it has two runs of squares of one length, and otherwise none."""
    replies = [_marks_in(run) for run in _RUN_OF_SQUARES.findall(text)]
    is_typed_feedback = _SLASH_BETWEEN_SQUARES.search(text) is not None
    if len(replies) != _ABREAST or is_typed_feedback:
        return []
    left, right = replies
    return replies if len(left) == len(right) >= _SHORTEST_ROW else []


def _marks_in(text: str) -> Reply:
    return tuple(MARKS_BY_SQUARE[square] for square in _SQUARE.findall(text))


def _read_game(section: _Section, lines: list[_Line]) -> tuple[Grid, ...]:
    """Return the boards of the first reading of the lines that makes a game, or raise `BadReply`.

    Blank lines are trusted first. They are often lost or doubled in a chat, and then the blocks
    are told apart by where they must end.
    """
    board_counts = [section.board_count] if section.board_count else _BOARDS_BY_NAME.values()
    scores = _scores(section)
    for board_count in board_counts:
        tries = section.tries or board_count + _SPARE_TRIES
        for blocks in (_split_at_blank_lines(lines), _split_at_endings(lines, tries)):
            # With no name to go by, an overlong block is two whose blank line was lost.
            is_overlong = not section.name and any(len(block) > tries for block in blocks)
            if len(blocks) * _ABREAST != board_count or is_overlong:
                continue
            grids = _grids(blocks)
            if grids and _agree(grids, scores):
                return grids
    game = f"game of {section.name}" if section.name else "game on 2, 4 or 8 boards"
    raise BadReply(f"Those squares don't add up to a whole {game}: copy it again")


def _split_at_blank_lines(lines: list[_Line]) -> list[list[_Line]]:
    blocks = [[lines[0]]]
    for line in lines[1:]:
        if line.follows_blank_line:
            blocks.append([])
        blocks[-1].append(line)
    return blocks


def _split_at_endings(lines: list[_Line], tries: int) -> list[list[_Line]]:
    """Split lines into blocks, each of which ends with both boards solved or with no try left."""
    blocks = [[lines[0]]]
    for line in lines[1:]:
        block = blocks[-1]
        if _has_both_solved(block) or len(block) == tries:
            blocks.append([])
        blocks[-1].append(line)
    return blocks


def _has_both_solved(block: list[_Line]) -> bool:
    left_is_solved = any(_wins(line.left) for line in block)
    return left_is_solved and any(_wins(line.right) for line in block)


def _grids(blocks: list[list[_Line]]) -> tuple[Grid, ...] | None:
    """Return each board's replies without their padding, or None if they can't be of one game."""
    grids = []
    for block in blocks:
        for column in ([line.left for line in block], [line.right for line in block]):
            grid = _up_to_win(column)
            padding = column[len(grid) :]
            if any(set(reply) != {Mark.MISS} for reply in padding):
                return None
            grids.append(grid)

    guess_count = max(map(len, grids))
    stops_unsolved = any(len(grid) < guess_count and not _wins(grid[-1]) for grid in grids)
    return None if stops_unsolved else tuple(grids)


def _up_to_win(replies: list[Reply]) -> Grid:
    for turn, reply in enumerate(replies, 1):
        if _wins(reply):
            return tuple(replies[:turn])
    return tuple(replies)


def _wins(reply: Reply) -> bool:
    return set(reply) == {Mark.EXACT}


def _scores(section: _Section) -> list[int | None]:
    """Return the guess that solved each board, or None for a loss, as given above the squares.

    The list is empty unless there is a score for every board.
    """
    above_squares = _SQUARE.split(section.body, maxsplit=1)[0]
    dordle_scores = _DORDLE_SCORES.search(above_squares)
    if dordle_scores:
        scores = [None if score == "X" else int(score) for score in dordle_scores.groups()]
    else:
        scores = [_SCORES_BY_EMOJI[emoji] for emoji in _SCORE_EMOJI.findall(above_squares)]
    return scores if len(scores) == section.board_count else []


def _agree(grids: tuple[Grid, ...], scores: list[int | None]) -> bool:
    """Whether the boards were solved when their scores say, if there are scores."""
    solved_at = [len(grid) if _wins(grid[-1]) else None for grid in grids]
    return not scores or solved_at == scores
