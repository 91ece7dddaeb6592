"""Parsing the text in which a Wordle result is shared, as phones and chats write it.

Such a share text is a heading, like "Wordle 1,234 4/6*", and a row of coloured squares for each
guess.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from core.errors import BadReply
from core.games.rules import Mark, Reply
from core.words.letters import visible

MARKS_BY_SQUARE = {
    "⬛": Mark.MISS.value,
    "⬜": Mark.MISS.value,
    "🟨": Mark.MISPLACED.value,
    "🟦": Mark.MISPLACED.value,
    "🟩": Mark.EXACT.value,
    "🟧": Mark.EXACT.value,
}
_SQUARES_BY_COLOR = {
    "black": "⬛",
    "white": "⬜",
    "yellow": "🟨",
    "blue": "🟦",
    "green": "🟩",
    "orange": "🟧",
}
_SHORTEST_ROW = 4  # squares
_LONGEST_BODY = 2000  # characters after a heading that are searched for its rows

_SQUARE = f"[{''.join(MARKS_BY_SQUARE)}]"
# A chat's name for a square, such as :large_green_square:
_SHORTCODE = re.compile(
    rf":(?:large_)?(?P<color>{'|'.join(_SQUARES_BY_COLOR)})_(?:large_)?square:", re.IGNORECASE
)
_SQUARES_BY_SLACK_CODE = {
    ":black_large_square:": "⬛",
    ":white_large_square:": "⬜",
    ":large_yellow_square:": "🟨",
    ":large_green_square:": "🟩",
}
# Runs of spaces are made one, so that no pattern can take long over them.
_ODD_SPACES = re.compile(r"[^\S\n](?:[^\S\n]+|(?<=[\xa0\u202f]))")
_ROW = re.compile(
    rf"(?P<squares>(?:{_SQUARE} ?)++)"
    r"[|\s]*+(?P<word>[^\W\d_]++)?"  # the guess, perhaps between a chat's spoiler bars
    r"[|\s]*+(?P<rest>.*)"
)
_UNBROKEN_ROW = re.compile(f"{_SQUARE}{{{_SHORTEST_ROW},}}")
_SQUARE_OR_COLON = re.compile(f"{_SQUARE}|:")
_COUNT_OR_NOTHING = re.compile(r"(?:\([\d,. ]+\))?")
_PUZZLE = (
    r"#?(?P<number>\d{1,3}(?:[,.'’\s]\d{3}){1,2}|\d{1,9})"  # with any separator of thousands
    r"|\w{5}(?:-\w{1,5}){1,40}"  # one of our challenge codes
    r"|daily \d{1,9}(?: \([^,\d()]{1,40}\))?"  # one of our dailies, and its language
)
HEADING = re.compile(
    r"(?-i:[Ww])(?<!\w.)"  # a W that begins a word, which is found much faster than with \b
    rf"ordle\s{{1,3}}(?:{_PUZZLE})\s{{1,3}}"
    r"(?:\W\s)?"  # a decoration, such as an emoji
    r"(?P<score>\d\d?|X)/(?P<tries>\d\d?)(?P<hard>\\?\*)?",
    re.IGNORECASE,
)
"""The first line of a share text, such as "Wordle 1,234 4/6*"."""


class Squares(NamedTuple):
    """One row of a share text."""

    guess: str
    """The word that was played, or an empty string if only the squares were shared."""
    reply: Reply

    @property
    def wins(self) -> bool:
        return _is_all_exact(self.reply)


@lru_cache(maxsize=1024)
def _is_all_exact(reply: Reply) -> bool:
    return set(reply) == {Mark.EXACT}


class Share(NamedTuple):
    """One shared game, and the text that stands around it. Its rows may have been left out."""

    number: int | None
    """The puzzle's number, if the heading has one."""
    guesses: int | None
    """The number of guesses that the win took, or None for a loss."""
    tries: int
    hard: bool
    rows: tuple[Squares, ...]
    heading: str
    line: int
    """The line on which its heading begins, counted from one."""
    lead: str
    """The text between the previous game's heading and this one's."""
    after: str
    """The rest of its heading's line."""
    below: str
    """The first line after its rows."""

    @property
    def _is_loss(self) -> bool:
        return self.guesses is None

    @property
    def _tries_used(self) -> int:
        return self.tries if self.guesses is None else self.guesses

    @property
    def fault(self) -> str:
        """A message that says why this game is impossible, or an empty string if it is valid."""
        if not 1 <= self._tries_used <= self.tries:
            return f"{self.heading!r} isn't a possible result"
        row_lengths = {len(row.reply) for row in self.rows}
        if len(row_lengths) > 1:
            return f"the rows under {self.heading!r} aren't all of one length"
        if self.rows and not self._rows_match_score:
            return f"the rows under {self.heading!r} don't add up to that score"
        return ""

    @property
    def is_last_row_cut(self) -> bool:
        """Whether its only fault is that the last row has lost its end, as some phones send it."""
        if not 2 <= len(self.rows) == self._tries_used <= self.tries:
            return False
        *earlier_rows, last_row = self.rows
        length = len(earlier_rows[0].reply)
        if len(last_row.reply) >= length:
            return False
        if any(row.wins or len(row.reply) != length for row in earlier_rows):
            return False
        return self._is_loss or last_row.wins

    @property
    def _rows_match_score(self) -> bool:
        """Whether the rows of squares agree with the score in the heading.

        A win must have one row for each guess, and only its last row may be all green. A loss must
        have no such row, and no more rows than tries.
        """
        winning_turns = [turn for turn, row in enumerate(self.rows, 1) if _is_all_exact(row.reply)]
        if self._is_loss:
            return len(self.rows) <= self.tries and not winning_turns
        return len(self.rows) == self.guesses and winning_turns == [self.guesses]


def with_squares(text: str) -> str:
    """Normalize pasted text so that its squares can be parsed.

    Chat shortcodes such as `:large_green_square:` become the emoji, invisible characters are
    removed, and runs of spaces and non-breaking spaces become single spaces.
    """
    text = visible(text)
    if "_" in text:  # every shortcode has one
        for code, square in _SQUARES_BY_SLACK_CODE.items():  # much faster than the pattern
            text = text.replace(code, square)
    if "_" in text:
        text = _SHORTCODE.sub(lambda match: _SQUARES_BY_COLOR[match["color"].lower()], text)
    return _ODD_SPACES.sub(" ", text)


def read_row(line: str) -> Squares | None:
    """Parse a line of coloured squares, or return None if the line is something else.

    The squares may be followed by the guessed word and a count in brackets, as the website Scoredle
    writes them.
    """
    match = _ROW.fullmatch(with_squares(line).strip())
    if match and _COUNT_OR_NOTHING.fullmatch(match["rest"]):
        return _to_squares(match)
    return None


def read_shares(text: str) -> list[Share]:
    """Return every shared game in a text. Raise `BadReply` if any of them is impossible."""
    shares = list(find_shares(text))
    for share in shares:
        if share.fault:
            raise BadReply(f"Line {share.line}: {share.fault}")
    return shares


def find_shares(text: str) -> Iterator[Share]:
    """Yield each shared Wordle game in a text, such as a chat log, without validating it.

    A game is a heading like "Wordle 1,234 4/6", and the rows of squares in the body below it.
    """
    text = with_squares(text.replace("\r\n", "\n").replace("\r", "\n"))
    line_number = 1
    previous_end = 0
    for heading, body in _headings_with_bodies(text):
        text_before = text[previous_end : heading.start()]
        line_number += text_before.count("\n")
        yield _read_share(heading, body, text_before, line_number)
        line_number += heading.group().count("\n")  # a heading may be broken over several lines
        previous_end = heading.end()


def _headings_with_bodies(text: str) -> Iterator[tuple[re.Match[str], str]]:
    """Yield each game's heading, with the text from there to the next heading or to the end.

    That text is cut to `_LONGEST_BODY` characters.
    """
    headings = HEADING.finditer(text)
    heading = next(headings, None)
    while heading:
        next_heading = next(headings, None)
        body_end = next_heading.start() if next_heading else len(text)
        body_end = min(body_end, heading.end() + _LONGEST_BODY)
        yield heading, text[heading.end() : body_end]
        heading = next_heading


def _read_share(heading: re.Match[str], body: str, text_before: str, line_number: int) -> Share:
    """Parse one shared game from its matched heading and the `body` text that follows it.

    `text_before` and `line_number` say where the heading stood, and are only stored in the result.
    """
    rest_of_heading_line, *lines = body.split("\n")
    rows, line_below = _read_rows(_lines_from_first_row(rest_of_heading_line, lines))
    number = None
    if heading["number"]:  # it may have separators, as in "1,234"
        number = int("".join(filter(str.isdecimal, heading["number"])))
    is_win = heading["score"].isdigit()  # a loss is written as "X"
    guess_count = int(heading["score"]) if is_win else None
    return Share(
        number=number,
        guesses=guess_count,
        tries=int(heading["tries"]),
        hard=bool(heading["hard"]),
        rows=rows,
        heading=heading.group(),
        line=line_number,
        lead=text_before,
        after=rest_of_heading_line,
        below=line_below,
    )


def _lines_from_first_row(after_heading: str, lines: list[str]) -> list[str]:
    """Return a game's non-blank lines, starting where its first row of squares should be.

    `after_heading` is the rest of the heading's own line, and `lines` are the lines below it.
    """
    lines = list(filter(None, map(str.strip, lines)))
    # Some apps join a message's lines together, so that the rows follow on the heading's line.
    rows_beside_heading: list[str] = _UNBROKEN_ROW.findall(after_heading)
    if rows_beside_heading:
        return rows_beside_heading + lines
    if len(lines) < 2:
        return lines
    # The website Scoredle puts a count on a line of its own before the first row, so skip that.
    first_could_be_a_count = not _SQUARE_OR_COLON.search(lines[0])
    return lines[1:] if first_could_be_a_count and _ROW.match(lines[1]) else lines


def _read_rows(lines: list[str]) -> tuple[tuple[Squares, ...], str]:
    """Parse the leading lines as rows of squares, until a win or a line that isn't a row.

    Return the rows and the first line after them, which is "" if there is none.
    """
    rows: list[Squares] = []
    is_won = False
    for line in lines:
        row = None if is_won else _row_at_start_of(line)
        if row is None:
            return tuple(rows), line
        rows.append(row)
        is_won = _is_all_exact(row.reply)
    return tuple(rows), ""


@lru_cache(maxsize=1024)  # a chat repeats the same few hundred rows
def _row_at_start_of(line: str) -> Squares | None:
    """Return the row of squares that a line begins with, or None if it has too few to be one."""
    match = _ROW.match(line.lstrip("> "))  # a chat may have quoted it
    if not match:
        return None
    row = _to_squares(match)
    return row if len(row.reply) >= _SHORTEST_ROW else None


def _to_squares(row: re.Match[str]) -> Squares:
    """Convert a match of the `_ROW` pattern into its guess and its reply."""
    reply = tuple(MARKS_BY_SQUARE[square] for square in row["squares"].replace(" ", ""))
    guess = row["word"] or ""  # most shared rows have only squares, and no word
    return Squares(guess=guess, reply=reply)
