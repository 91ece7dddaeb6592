"""Splitting the lines of a handwritten list into cells, and telling its words from their notes.

The words of a list mostly have one length, and meanings, labels and titles don't. Most of the
judgements here rest on that.
"""

import re
from collections import Counter
from collections.abc import Iterable

from core import GameError

Row = list[str]
"""The cells of one line."""

USUAL_LENGTH_SHARE = 0.75
"""The share of some words that must have one length, for them to pass for a list's words."""

_LONGEST_SMALL_WORD = 2
"""The most letters in a word like `a` or `of`, which sentences have and word lists don't."""
_FEWEST_ROWS_FOR_THREE_COLUMNS = 3
_FEWEST_ROWS_FOR_UNMARKED_MEANINGS = 4

# Repeats are possessive, so that one enormous line costs no more than many short ones.
_MARGIN = re.compile(
    r"""
    (?: \[x\]                                   # a ticked box
      | [-\s,;|.:()\[\]"*+>•·‣◦▪●–—]            # a bullet, a bracket or a separator
      | \d++ (?= \W )                           # the line's number
    )++
    """,
    re.VERBOSE,
)
_DEFINITION = re.compile(
    r"""
      \( [^()]*+ \)                             # in brackets
    | (?: [:=–—→] | \s -++ >? \s ) .*           # after a colon, a dash or an arrow
    """,
    re.VERBOSE,
)
SEPARATOR = re.compile(r"[,;\t|，、]")


def split_line(line: str) -> Row:
    """Return a line's cells, without its number or bullet, its definition or its quotes."""
    if margin := _MARGIN.match(line):
        line = line[margin.end() :]
    line = _DEFINITION.sub("", line)
    row = []
    for cell in SEPARATOR.split(line):
        pieces = [unquoted(piece) for piece in cell.split()]
        if any(pieces):
            row.append(" ".join(piece for piece in pieces if piece))
    return row


def split_lines(lines: Iterable[str]) -> list[Row]:
    """Return the cells of each line that has any."""
    return [row for row in map(split_line, lines) if row]


def unquoted(text: str) -> str:
    """Return a piece of text without quotation marks or brackets around it, or a full stop."""
    text = text.removesuffix(".").strip('"“”„«»`[]')
    # Single quotes go only in pairs: one alone is an apostrophe.
    if text.startswith(("'", "‘", "‚")) and text.endswith(("'", "’", "‘")):
        return text[1:-1]
    return text


def entries_in_rows(rows: list[Row]) -> list[str]:
    """Return every cell of a list, but only the first column of a table.

    Raise `GameError` if the rows could be either.
    """
    split_by_spaces = at_least_half(" " in row[0] for row in rows)
    if split_by_spaces:
        rows = [" ".join(row).split() for row in rows]
    if len(rows) > 1 and _is_table(rows, split_by_spaces):
        return [row[0] for row in rows]
    entries = []
    for row in rows:
        for cell in row:
            entries += entries_in_cell(cell)
    return entries


def entries_in_cell(cell: str) -> list[str]:
    """Return a cell's words if they all have one length, and otherwise the cell as a phrase."""
    if " " not in cell:
        return [cell]
    words = words_in([cell])
    return words if share_of_one_length(words) == 1 else [cell]


def _is_table(rows: list[Row], split_by_spaces: bool) -> bool:
    """Whether what follows each line's first word is about that word, rather than more words.

    Raise `GameError` if it could be either.
    """
    tails = _tails_with_letters(rows)
    if not tails:
        # Only numbers follow the first words, if anything does.
        return any(len(row) > 1 for row in rows)
    if is_grid_of_words(rows):
        return False
    # A definition has spaces, though a comma may cut off its first word.
    if at_least_half(" " in "".join(tail[:2]) for tail in tails):
        return True

    tail_widths = {len(tail) for tail in tails}
    has_one_more_column = tail_widths == {1}
    has_sentences = split_by_spaces and at_least_half(map(_has_a_small_word, tails))
    has_many_spaced_rows = split_by_spaces and len(rows) >= _FEWEST_ROWS_FOR_UNMARKED_MEANINGS
    begins_with_words = share_of_one_length([row[0] for row in rows]) >= USUAL_LENGTH_SHARE
    if begins_with_words and (has_one_more_column or has_sentences or has_many_spaced_rows):
        return True

    mostly_two_columns = has_one_more_column and len(tails) > len(rows) / 2
    always_three_columns = (
        tail_widths == {2}
        and len(tails) == len(rows)
        and len(rows) >= _FEWEST_ROWS_FOR_THREE_COLUMNS
    )
    if has_sentences or mostly_two_columns or always_three_columns:
        raise GameError(
            "what follows each line's first word could be more words or its meaning: "
            "put one word on each line, or a colon before each meaning"
        )
    return False


def _tails_with_letters(rows: list[Row]) -> list[Row]:
    """Return the cells with letters that follow each row's first, for the rows that have any."""
    tails = []
    for row in rows:
        tail = [cell for cell in row[1:] if _has_letters(cell)]
        if tail:
            tails.append(tail)
    return tails


def _has_a_small_word(words: list[str]) -> bool:
    """Whether any of these is a word such as `a`, `of` or `the`, which suggests a sentence."""
    return any(len(word) <= _LONGEST_SMALL_WORD or word == "the" for word in words)


def is_grid_of_words(rows: list[Row]) -> bool:
    """Whether the later columns hold words like the first's, and not a few labels such as noun."""
    distinct_rows = {tuple(row) for row in rows}
    later_words = []
    for row in distinct_rows:
        later_words += words_in(row[1:])
    first_cells = [row[0] for row in rows]
    match_the_first = share_with_length_of(later_words, first_cells) >= USUAL_LENGTH_SHARE
    mostly_differ = len(set(later_words)) > len(later_words) / 2
    return match_the_first and mostly_differ


def words_in(cells: Iterable[str]) -> list[str]:
    """Return the space-separated pieces of these cells that have a letter in them."""
    return [piece for piece in " ".join(cells).split() if _has_letters(piece)]


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def share_of_one_length(cells: list[str]) -> float:
    """Return the share of these cells' words that have their commonest length, or 0 for none."""
    return share_with_length_of(cells, cells)


def share_with_length_of(cells: list[str], models: list[str]) -> float:
    """Return the share of these cells' words that are as long as most words of the `models`."""
    lengths = Counter(map(len, words_in(cells)))
    model_lengths = Counter(map(len, words_in(models)))
    if not lengths or not model_lengths:
        return 0
    commonest = max(model_lengths, key=lambda length: model_lengths[length])
    return lengths[commonest] / lengths.total()


def at_least_half(facts: Iterable[bool]) -> bool:
    """Whether at least half of these are true."""
    counts = Counter(facts)
    return counts[True] >= counts[False]
