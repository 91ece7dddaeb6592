"""Splitting the lines of a handwritten word list into cells, and separating words from notes.

Most of the heuristics here rely on one observation: the words of a game's list mostly have the same
length, and the words of definitions, labels and titles don't.
"""

import re
from collections import Counter
from collections.abc import Iterable

from core import GameError

Row = list[str]
"""The cells of one line."""

SAME_LENGTH_FRACTION = 0.75
"""The fraction of some words that must have the same length for them to count as a word list."""

_LONGEST_SMALL_WORD = 2
"""The most letters in a word like `a` or `of`, which sentences have and word lists don't."""
# With fewer rows than these, a regular shape is too likely to be chance.
_FEWEST_ROWS_FOR_THREE_COLUMNS = 3
_FEWEST_ROWS_FOR_UNMARKED_MEANINGS = 4

# Repeats are possessive, so that one enormous line costs no more than many short ones.
_LINE_PREFIX = re.compile(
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
    """Split a line of a word list into its non-empty cells, at commas, tabs and the like.

    Any bullet or line number, definition and quotation marks are removed. For example,
    `1. "crane", slate (a rock)` gives `crane` and `slate`.
    """
    if prefix := _LINE_PREFIX.match(line):
        line = line[prefix.end() :]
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
    """Return a text without a final full stop, or surrounding quotes or square brackets."""
    text = text.removesuffix(".").strip('"“”„«»`[]')
    # Single quotes are removed only as a pair, because one alone is an apostrophe.
    if text.startswith(("'", "‘", "‚")) and text.endswith(("'", "’", "‘")):
        return text[1:-1]
    return text


def entries_in_rows(rows: list[Row]) -> list[str]:
    """Return the words in the rows of a word list.

    If each row is a word followed by notes on it, such as a meaning or a count, only the first
    cells are returned. Otherwise every cell is. Raise `GameError` if it is unclear which is meant.
    """
    # Rows such as "crane a tall bird" are still one cell each, so they are split at spaces.
    split_by_spaces = at_least_half(" " in row[0] for row in rows)
    if split_by_spaces:
        rows = [" ".join(row).split() for row in rows]
    if len(rows) > 1 and _has_notes_after_first_cells(rows, split_by_spaces):
        return [row[0] for row in rows]
    entries = []
    for row in rows:
        for cell in row:
            entries += entries_in_cell(cell)
    return entries


def entries_in_cell(cell: str) -> list[str]:
    """Split a cell at its spaces if its words all have the same length, as in `crane slate`.

    Otherwise it is taken to be a phrase, and is returned whole as the only entry.
    """
    if " " not in cell:
        return [cell]
    words = words_in([cell])
    return words if fraction_of_commonest_length(words) == 1 else [cell]


def _has_notes_after_first_cells(rows: list[Row], split_by_spaces: bool) -> bool:
    """Whether each row is one word followed by notes on it, rather than several words of the list.

    For example, `crane, a tall bird` is a word and notes, while `crane, slate` is two words. Raise
    `GameError` if it is unclear. `split_by_spaces` says that each cell is a single word.
    """
    tails = _later_text_cells(rows)  # each row's cells after the first, other than numbers
    if not tails:
        # Whatever follows a first word is a number, such as a count, and that is a note.
        return any(len(row) > 1 for row in rows)
    if is_grid_of_words(rows):
        return False
    if at_least_half(map(_is_a_definition, tails)):
        return True
    return _are_unmarked_notes(rows, tails, split_by_spaces)


def _is_a_definition(cells: Row) -> bool:
    """Whether the cells that follow a word are its definition, going by a space in them.

    The second cell is checked too, because "large, grey bird" has been split at its comma.
    """
    return any(" " in cell for cell in cells[:2])


def _are_unmarked_notes(rows: list[Row], tails: list[Row], split_by_spaces: bool) -> bool:
    """Whether the words after each row's first word are notes on it, judging only by their shape.

    A row's tail is those later words: "a tall bird" in `crane a tall bird`. `tails` omits empty
    ones. `split_by_spaces` says that the rows were split at spaces, and not at commas or the like.
    Raise `GameError` if the tails could be either notes or more words of the list.
    """
    tails_are_sentences = split_by_spaces and at_least_half(map(_has_a_small_word, tails))
    tails_are_single_cells = {len(tail) for tail in tails} == {1}
    has_many_spaced_rows = split_by_spaces and len(rows) >= _FEWEST_ROWS_FOR_UNMARKED_MEANINGS
    tails_could_be_notes = tails_are_sentences or tails_are_single_cells or has_many_spaced_rows

    first_cells = [row[0] for row in rows]
    first_cells_have_one_length = fraction_of_commonest_length(first_cells) >= SAME_LENGTH_FRACTION
    if first_cells_have_one_length and tails_could_be_notes:
        return True

    if tails_are_sentences or _is_shaped_like_a_table(rows, tails):
        raise GameError(
            "what follows each line's first word could be more words or its meaning: "
            "put one word on each line, or a colon before each meaning"
        )
    return False


def _is_shaped_like_a_table(rows: list[Row], tails: list[Row]) -> bool:
    """Whether the rows look like a table with two columns or with three.

    For two, most rows must have both. For three, every row must, and there must be enough rows.
    A row's tail is its cells after the first, other than numbers. `tails` omits empty ones.
    """
    column_counts = {1 + len(tail) for tail in tails}
    if column_counts == {2}:
        return len(tails) > len(rows) / 2
    if column_counts == {3}:
        every_row_has_a_tail = len(tails) == len(rows)
        return every_row_has_a_tail and len(rows) >= _FEWEST_ROWS_FOR_THREE_COLUMNS
    return False


def _later_text_cells(rows: list[Row]) -> list[Row]:
    """Drop each row's first cell, and any cell without a letter. Return the rows that aren't empty.

    For example, `[["crane", "12", "a bird"], ["slate", "7"]]` gives `[["a bird"]]`.
    """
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
    """Whether the rows are one word list laid out in several columns.

    They are if the words in the later columns mostly have the same length as those in the first,
    and are mostly distinct. A column of repeated labels, such as `noun`, fails the second test.
    """
    distinct_rows = {tuple(row) for row in rows}
    later_words = []
    for row in distinct_rows:
        later_words += words_in(row[1:])
    first_cells = [row[0] for row in rows]
    are_as_long_as_first_cells = (
        fraction_as_long_as(later_words, first_cells) >= SAME_LENGTH_FRACTION
    )
    are_mostly_distinct = len(set(later_words)) > len(later_words) / 2
    return are_as_long_as_first_cells and are_mostly_distinct


def words_in(cells: Iterable[str]) -> list[str]:
    """Return the space-separated pieces of these cells that have a letter in them."""
    return [piece for piece in " ".join(cells).split() if _has_letters(piece)]


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def fraction_of_commonest_length(cells: list[str]) -> float:
    """Return the fraction of the words in these cells that have the commonest length among them.

    It is 1 if they all have the same length, and 0 if there are no words.
    """
    return fraction_as_long_as(cells, reference_cells=cells)


def fraction_as_long_as(cells: list[str], reference_cells: list[str]) -> float:
    """Return the fraction of the words in `cells` that have the usual length of a reference.

    That length is the commonest among the words in `reference_cells`. Return 0 if either has no
    words.
    """
    lengths = Counter(map(len, words_in(cells)))
    reference_lengths = Counter(map(len, words_in(reference_cells)))
    if not lengths or not reference_lengths:
        return 0
    commonest = max(reference_lengths, key=lambda length: reference_lengths[length])
    return lengths[commonest] / lengths.total()


def at_least_half(conditions: Iterable[bool]) -> bool:
    """Whether at least half of these are true."""
    counts = Counter(conditions)
    return counts[True] >= counts[False]
