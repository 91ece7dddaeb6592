"""Reading word lists as people write them: in lines, columns or tables, with titles and notes.

The caller has already converted the text to lower case. Here a header is a row of column names, and
a heading is any line that isn't part of the list, such as a title or a header.
"""

import re
from typing import NamedTuple

from app.words.rows import (
    SAME_LENGTH_FRACTION,
    SEPARATOR,
    Row,
    at_least_half,
    entries_in_rows,
    fraction_as_long_as,
    fraction_of_commonest_length,
    is_grid_of_words,
    split_line,
    split_lines,
    unquoted,
    words_in,
)
from core import GameError

# Only this many of the first lines, and this much of each, are searched for headings.
_MAX_TOP_LINES = 20
_MAX_HEADING_LENGTH = 200

_MOST_COLUMNS_IN_A_HEADER = 5
_MOST_COLUMNS_IN_A_DOUBTFUL_HEADER = 3
"""A header that doesn't name the words' column is believed only if it is this short."""
_MOST_WORDS_IN_A_TITLE = 8

_WORD_COLUMN_NAMES = {
    "word",
    "words",
    "term",
    "answer",
    "solution",
    "wort",
    "wörter",
    "palabra",
    "mot",
}
_OTHER_COLUMN_NAMES = {"definition", "meaning", "translation", "english", "frequency", "count"}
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
    """The entries of a handwritten word list, and how many of its lines were headings."""

    entries: list[str]
    """The text at each position where a word is expected. It may not be a valid word."""
    heading_count: int
    """How many titles, headers, labels and totals were left out."""


def read_handwritten(text: str) -> HandwrittenList:
    """Extract the words from a list that a person wrote, leaving out its titles and notes.

    Headings are removed from the top one at a time. If one of them names a column of words, as
    `word,count` does, only that column is read. Raise `GameError` if it is unclear which parts of
    the lines are the words.
    """
    lines, heading_count = _content_lines(text)
    if _ends_in_a_total(lines) or _is_only_a_header(lines):
        lines.pop()
        heading_count += 1  # a total at the bottom is counted with the headings

    for _ in range(_MAX_TOP_LINES):
        could_be_heading = len(lines) > 1 and len(lines[0]) <= _MAX_HEADING_LENGTH
        if not could_be_heading:
            break
        lines_below = [line[:_MAX_HEADING_LENGTH] for line in lines[1:_MAX_TOP_LINES]]
        column = _find_word_column(lines[0], lines_below)
        if column is not None:
            entries = _entries_in_column(lines[1:], column)
            return HandwrittenList(entries, heading_count + 1)  # the header is left out too
        if not _is_heading(lines[0], lines_below):
            break
        del lines[0]
        heading_count += 1

    return HandwrittenList(_entries_in_lines(lines), heading_count)


def _content_lines(text: str) -> tuple[list[str], int]:
    """Return the lines of a word list that have content, and the number of labels removed.

    Comments and blank lines are dropped, and so are labels such as `Animals:` or `Week 1:`. Dates
    and puzzle numbers are masked if most lines have them, so that they aren't taken for words.
    """
    # This is a fast path for the usual file, which has nothing but one word on each line.
    if text.replace("\n", "").isalpha():
        return text.split(), 0
    text = _QUOTED_CELL.sub(_as_one_cell, text)
    text = _mask_if_on_most_lines(_DATE, text)
    text = _mask_if_on_most_lines(_PUZZLE_NUMBER, text)
    text = _COMMENT.sub("", text)
    text, label_count = _LABEL.subn("", text)
    lines = [line for line in text.splitlines() if any(map(str.isalnum, line))]
    return lines, label_count


def _as_one_cell(quoted_cell: re.Match[str]) -> str:
    """Return a quoted cell's text with spaces for its separators, so that it isn't split."""
    return re.sub(r"[,;|\s]", " ", quoted_cell["text"])


def _mask_if_on_most_lines(pattern: re.Pattern[str], text: str) -> str:
    """Replace every match of a pattern with `0`, but only if most lines of the text have one.

    A list of past answers has a date or a puzzle number on every line, and the `0` left in its
    place is later dropped as a line number. An occasional match is left alone, because `march 5`
    could then be a word and its count.
    """
    replaced, match_count = pattern.subn("0", text)
    line_count = text.strip().count("\n") + 1
    blank_line_count = text.count("\n\n")  # a rough count is enough
    nonblank_line_count = line_count - blank_line_count
    return replaced if match_count > nonblank_line_count / 2 else text


def _ends_in_a_total(lines: list[str]) -> bool:
    """Whether the last line is a count of the words, such as `total: 250`."""
    return bool(lines and _TOTAL.fullmatch(lines[-1]))


def _is_only_a_header(lines: list[str]) -> bool:
    """Whether the list is a single line of column names, with no words under it."""
    return len(lines) == 1 and _is_surely_a_header(lines[0])


def _entries_in_lines(lines: list[str]) -> list[str]:
    """Return the words in the lines of a list, whose titles and headers have been removed.

    Raise `GameError` if it is unclear which parts are the words, as when every line is like
    `birds: crane, heron, egret`.
    """
    if all(map(str.isalpha, lines)):
        return lines
    if all(map(_WORD_COLON_LIST.match, lines)):
        raise GameError("the words could be before or after each colon: put one on each line")
    return entries_in_rows(split_lines(lines))


def _entries_in_column(lines: list[str], column: int) -> list[str]:
    """Return the entries in one column of a table's lines. `column` is counted from 0."""
    entries = []
    for line in lines:
        cells = SEPARATOR.split(line)
        if column < len(cells):
            entries += split_line(cells[column])
    return entries


def _find_word_column(line: str, lines_below: list[str]) -> int | None:
    """If a line is a table's header with a name such as `word`, return that column's index.

    Otherwise return None. `lines_below` are the next few lines, which show whether it is a table.
    """
    column_names = _split_keeping_empty_cells(line)
    rows = [_split_keeping_empty_cells(other) for other in lines_below]
    max_cell_count = max(len(row) for row in rows)
    if len(column_names) == 1:  # a table has several columns
        return None
    if len(column_names) > max_cell_count:  # a header has no more names than there are columns
        return None
    all_cells = list(column_names)
    for row in rows:
        all_cells += row
    # If all the cells have the same length, the line is part of the list, and a cell such as
    # `words` is just one of its words.
    all_have_one_length = fraction_of_commonest_length(all_cells) == 1
    if all_have_one_length:
        return None
    for column, name in enumerate(column_names):
        if name in _WORD_COLUMN_NAMES:
            return column
    return None


def _split_keeping_empty_cells(line: str) -> Row:
    """Split a line into unquoted cells, keeping empty ones so that indexes match the columns."""
    return [unquoted(cell.strip()) for cell in SEPARATOR.split(line)]


def _is_surely_a_header(line: str) -> bool:
    """Whether a line has both a name for a column of words and another known column name.

    An example is `word,count`.
    """
    if len(line) >= _MAX_HEADING_LENGTH:
        return False
    names = set(split_line(line))
    if len(names) > _MOST_COLUMNS_IN_A_HEADER:
        return False
    return bool(names & _WORD_COLUMN_NAMES and names & _OTHER_COLUMN_NAMES)


def _is_heading(line: str, lines_below: list[str]) -> bool:
    """Whether the first line of a word list is a title or a header, and not part of the list.

    This is judged from its words, and from how it differs from `lines_below`, the next few lines.
    """
    row = split_line(line)
    words = words_in(row)
    rows_below = split_lines(lines_below)
    if not words or not rows_below:  # a heading has words, and something below it
        return False
    if _BULLET_OR_NUMBER.match(line):  # it is an item of the list
        return False
    # A plain line above a bulleted or numbered list, or above a header, is a title.
    is_above_bullets = all(map(_BULLET_OR_NUMBER.match, lines_below))
    if is_above_bullets or _is_surely_a_header(lines_below[0]):
        return True
    is_one_word = row == [words[0]]
    if is_one_word:
        return words[0] in _TITLE_WORDS or words[0] in _WORD_COLUMN_NAMES
    # A line with no digits, above lines that all have digits, is a header.
    if not _DIGIT.search(line) and all(map(_DIGIT.search, lines_below)):
        return True
    if " " in row[0]:  # it starts with a phrase, such as `my word list`
        return _is_title(row[0].split(), rows_below)
    return _is_header_of_other_columns(row, rows_below)


def _is_title(words: list[str], rows_below: list[Row]) -> bool:
    """Whether the space-separated words that begin a list's first line are a title.

    There are two signs: a word that is typical of titles, as in `my word list`, or words whose
    lengths don't match those of the list below.
    """
    first_cells = [row[0] for row in rows_below]
    has_title_word = any(word in _TITLE_WORDS for word in words)
    if has_title_word and len(words) <= _MOST_WORDS_IN_A_TITLE:
        # The line could still be a row of the list, as in `crane words slate`. It is taken for one
        # only if its words have the same length, and the rows below have several words too.
        differ_in_length = fraction_of_commonest_length(words) < 1
        list_has_single_words = at_least_half(len(words_in([cell])) <= 1 for cell in first_cells)
        return differ_in_length or list_has_single_words
    # The second sign: the list's words share a length, and at most half of these words have it.
    list_has_one_length = fraction_of_commonest_length(first_cells) >= SAME_LENGTH_FRACTION
    mostly_like_the_list = fraction_as_long_as(words, first_cells) > 1 / 2
    return list_has_one_length and not mostly_like_the_list


def _is_header_of_other_columns(row: Row, rows_below: list[Row]) -> bool:
    """Whether a first row is a short header with a column name such as `meaning` or `count`.

    It isn't if the row and those below it are just a word list laid out in several columns.
    """
    return (
        len(row) <= _MOST_COLUMNS_IN_A_DOUBTFUL_HEADER
        and any(cell in _OTHER_COLUMN_NAMES for cell in row)
        and not is_grid_of_words([row, *rows_below])
    )
