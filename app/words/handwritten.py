"""Reading word lists as people write them: in lines, columns and tables, with titles and notes.

The text is in lower case by the time that it gets here.
"""

import re
from typing import NamedTuple

from app.words.rows import (
    SEPARATOR,
    USUAL_LENGTH_SHARE,
    Row,
    at_least_half,
    entries_in_rows,
    is_grid_of_words,
    share_of_one_length,
    share_with_length_of,
    split_line,
    split_lines,
    unquoted,
    words_in,
)
from core import GameError

# Only this many of the first lines, and this much of each, are searched for headings.
_TOP_LINES = 20
_WIDEST_HEADING = 200

_MOST_COLUMNS_IN_A_HEADER = 5
_MOST_COLUMNS_IN_A_DOUBTFUL_HEADER = 3
"""A header that doesn't name the words' column is believed only if it is this short."""
_MOST_WORDS_IN_A_TITLE = 8

_WORD_COLUMNS = {"word", "words", "term", "answer", "solution", "wort", "wörter", "palabra", "mot"}
_OTHER_COLUMNS = {"definition", "meaning", "translation", "english", "frequency", "count"}
_TITLE_WORDS = {"word", "words", "list", "wordlist", "spelling", "spellings", "vocabulary"}

# Repeats are possessive or bounded, so that one enormous line costs no more than many short ones.
_QUOTED_CELL = re.compile(
    r"""
    (?<! [^,;\t\n] )        # the start of a cell
    " (?P<text> [^"]*+ ) "
    (?! [^,;\t\n] )         # its end
    """,
    re.VERBOSE,
)
_COMMENT = re.compile(
    r"""
      (?: \# | // ) .*
    | \A sep= .             # a first line that tells Excel the separator
    """,
    re.VERBOSE,
)
_MONTH = r"\b (?: jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec ) [a-z]{0,6} \.?"
_DAY = r"\d\d? (?: st|nd|rd|th )? \b"
_WEEKDAY = r"\b (?: mon|tue|wed|thu|fri|sat|sun ) [a-z]{0,6}"
_DATE = re.compile(
    rf"""
    (?: {_WEEKDAY} ,? [ ] )?
    (?: {_MONTH} [ ] {_DAY} | \b {_DAY} [ -] {_MONTH} )
    (?: ,? [ -] \d{{4}} )?
    """,
    re.VERBOSE,
)
_PUZZLE_NUMBER = re.compile(r"(?:wordle )?#\d++(?:,\d{3})?")
_LABEL = re.compile(
    r"""
      \A \s*+ \w++ \n (?: === | --- )       # an underlined title
    | ^ .{0,80} : [ \t]*+ $                 # Animals:
    | ^ [\w ]{0,40}                         # Week 1: crane, slate
      (?: \b words | \b list | \w [ ] \d\d? )
      [ ]? [:=]
    """,
    re.VERBOSE | re.MULTILINE,
)
_WORD_COLON_LIST = re.compile(
    r"""
    \w++ : [ ]*+                            # birds:
    \w++ (?: , [ ]*+ \w++ ){2}              # crane, heron, egret
    """,
    re.VERBOSE,
)
_TOTAL = re.compile(r"total\W++\d[\W\d]*+")
_BULLET_OR_NUMBER = re.compile(r"\s*+(?:\d++\b|[-*+•·‣◦▪●–—])")
_DIGIT = re.compile(r"\d")


class HandwrittenList(NamedTuple):
    """What a handwritten list has in it."""

    entries: list[str]
    """Whatever stands where a word should, be it a word or not."""
    headings: int
    """How many titles, headers, labels and totals were left out."""


def read_handwritten(text: str) -> HandwrittenList:
    """Return a list's entries. Raise `GameError` if they can't be told from their notes."""
    lines, headings = _content_lines(text)
    if _ends_in_a_total(lines) or _is_only_a_header(lines):
        lines.pop()
        headings += 1

    for _ in range(_TOP_LINES):
        if len(lines) <= 1 or len(lines[0]) > _WIDEST_HEADING:
            break
        below = [line[:_WIDEST_HEADING] for line in lines[1:_TOP_LINES]]
        column = _find_word_column(lines[0], below)
        if column is not None:
            return HandwrittenList(_entries_in_column(lines[1:], column), headings + 1)
        if not _is_heading(lines[0], below):
            break
        del lines[0]
        headings += 1

    return HandwrittenList(_entries_in_lines(lines), headings)


def _content_lines(text: str) -> tuple[list[str], int]:
    """Return the lines with anything left after comments and labels, and the number of labels."""
    # A clean list must be quick to read.
    if text.replace("\n", "").isalpha():
        return text.split(), 0
    text = _QUOTED_CELL.sub(_as_one_cell, text)
    text = _zero_if_on_most_lines(_DATE, text)
    text = _zero_if_on_most_lines(_PUZZLE_NUMBER, text)
    text = _COMMENT.sub("", text)
    text, labels = _LABEL.subn("", text)
    lines = [line for line in text.splitlines() if any(map(str.isalnum, line))]
    return lines, labels


def _as_one_cell(quoted_cell: re.Match[str]) -> str:
    """Return a quoted cell's text with spaces for its separators, so that it isn't split."""
    return re.sub(r"[,;|\s]", " ", quoted_cell["text"])


def _zero_if_on_most_lines(pattern: re.Pattern[str], text: str) -> str:
    """Replace each match with 0, which passes for a line's number, if most lines have one.

    A list of past answers has a date on every line. Here and there, `march 5` may be a word and
    its count.
    """
    replaced, matches = pattern.subn("0", text)
    lines = text.strip().count("\n") + 1
    filled_lines = lines - text.count("\n\n")
    return replaced if matches > filled_lines / 2 else text


def _ends_in_a_total(lines: list[str]) -> bool:
    return bool(lines and _TOTAL.fullmatch(lines[-1]))


def _is_only_a_header(lines: list[str]) -> bool:
    return len(lines) == 1 and _is_surely_a_header(lines[0])


def _entries_in_lines(lines: list[str]) -> list[str]:
    """Return the entries of a list whose headings are gone. Raise `GameError` if in doubt."""
    if all(map(str.isalpha, lines)):
        return lines
    if all(map(_WORD_COLON_LIST.match, lines)):
        raise GameError("the words could be before or after each colon: put one on each line")
    return entries_in_rows(split_lines(lines))


def _entries_in_column(lines: list[str], column: int) -> list[str]:
    """Return what these lines have in one column, which is counted from 0."""
    entries = []
    for line in lines:
        cells = SEPARATOR.split(line)
        if column < len(cells):
            entries += split_line(cells[column])
    return entries


def _find_word_column(line: str, below: list[str]) -> int | None:
    """Return the column of the words, if this line is a header that names it, or else None."""
    headings = _cells_in_place(line)
    rows = [_cells_in_place(other) for other in below]
    widest_row = max(len(row) for row in rows)
    if len(headings) == 1 or len(headings) > widest_row:
        return None
    all_cells = list(headings)
    for row in rows:
        all_cells += row
    # Where everything has one length, `words` is just one of the words.
    if share_of_one_length(all_cells) == 1:
        return None
    for column, heading in enumerate(headings):
        if heading in _WORD_COLUMNS:
            return column
    return None


def _cells_in_place(line: str) -> Row:
    """Return all of a line's cells, even the empty ones, so that each stays in its column."""
    return [unquoted(cell.strip()) for cell in SEPARATOR.split(line)]


def _is_surely_a_header(line: str) -> bool:
    """Whether a line names the words' column and another, as `word,count` does."""
    if len(line) >= _WIDEST_HEADING:
        return False
    names = set(split_line(line))
    if len(names) > _MOST_COLUMNS_IN_A_HEADER:
        return False
    return bool(names & _WORD_COLUMNS and names & _OTHER_COLUMNS)


def _is_heading(line: str, below: list[str]) -> bool:
    """Whether a first line is a title or a header, going by how it differs from the rest."""
    row = split_line(line)
    words = words_in(row)
    rows_below = split_lines(below)
    if not words or not rows_below or _BULLET_OR_NUMBER.match(line):
        return False
    if all(map(_BULLET_OR_NUMBER.match, below)) or _is_surely_a_header(below[0]):
        return True
    is_one_word = row == [words[0]]
    if is_one_word:
        return words[0] in _TITLE_WORDS or words[0] in _WORD_COLUMNS
    # A header has no figures, above a column of them.
    if not _DIGIT.search(line) and all(map(_DIGIT.search, below)):
        return True
    if " " in row[0]:
        return _is_title(row[0].split(), rows_below)
    return _names_other_columns(row, rows_below)


def _is_title(words: list[str], rows_below: list[Row]) -> bool:
    """Whether the words that begin a first line are a title, and not the start of the list."""
    first_cells = [row[0] for row in rows_below]
    if len(words) <= _MOST_WORDS_IN_A_TITLE and _TITLE_WORDS.intersection(words):
        differ_in_length = share_of_one_length(words) < 1
        return differ_in_length or at_least_half(len(words_in([cell])) <= 1 for cell in first_cells)
    list_has_one_length = share_of_one_length(first_cells) >= USUAL_LENGTH_SHARE
    mostly_like_the_list = share_with_length_of(words, first_cells) > 1 / 2
    return list_has_one_length and not mostly_like_the_list


def _names_other_columns(row: Row, rows_below: list[Row]) -> bool:
    """Whether a first row is a short header with a heading such as `meaning` in it."""
    return (
        len(row) <= _MOST_COLUMNS_IN_A_DOUBTFUL_HEADER
        and any(cell in _OTHER_COLUMNS for cell in row)
        and not is_grid_of_words([row, *rows_below])
    )
