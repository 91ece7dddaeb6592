"""The signs, in its heading and its cells, of what one column of a table holds."""

import re

from app.importing.readers.calendar_names import are_weekdays
from app.importing.readers.cells import (
    LOST,
    CellKind,
    is_a_fraction,
    read_number,
    read_outcome,
    read_score,
)
from app.importing.readers.columns import (
    Column,
    in_order_of_turns,
)
from app.importing.readers.findings import shortened_list
from app.importing.readers.grid_rows import GridRow
from app.importing.readers.headings import (
    Topic,
    guess_number_in,
    name_in,
    names_a_score,
    names_another_game,
)
from core.history.newspaper import TRIES
from core.phrases import listed

_MAX_TOO_LARGE_FRACTION = 0.2
"""The fraction of a score column's cells that may be numbers too large to be a score."""
_MIN_NUMBERED_ROWS = 4
"""The fewest rows in which a run of 1, 2, 3 and so on is taken for numbering, and not for luck."""
_USUAL_SCORES = range(3, TRIES + 1)
_HIGHEST_PENALTY = 10
"""The most that groups are known to count for a loss or a missed day."""
_MOST_WORDS_IN_A_NAME = 3
_MOST_COLUMNS_NAMED = 4
_BARE_FIGURE = re.compile(r"\d(?:[.,]0+)?")
_OWNER = re.compile(r"^\w+['’]s ")


def names_of(columns: list[Column], joint: str = "or") -> str:
    """Return the names of some columns, as in `'Ana' or 'Ben'`."""
    return listed(shortened_list([column.name for column in columns], _MOST_COLUMNS_NAMED), joint)


def is_no_part_of_a_game(column: Column) -> bool:
    """Whether a column is empty, is headed as a note or the like, or only labels the rows."""
    if column.kind is None:
        return True
    if column.topic is Topic.OTHER:
        # A share text is one whatever its heading, and "Total guesses" may be a score.
        return column.kind is not CellKind.SHARE and not names_a_score(column.heading)
    if column.topic is None and _numbers_the_rows(column):
        return True
    # A weekday such as `mardi` could be taken for a guess, and any other for a name.
    has_only_words = column.nearly_all(lambda cell: cell[0].isalpha())
    return column.topic in (None, Topic.COUNT) and has_only_words and are_weekdays(column.sample)


def _numbers_the_rows(column: Column) -> bool:
    """Whether a column runs 1, 2, 3, 4 and on, as scores hardly ever do."""
    row_numbers = [str(number) for number in range(1, len(column.sample) + 1)]
    return len(row_numbers) >= _MIN_NUMBERED_ROWS and column.sample == row_numbers


def names_games(column: Column) -> bool:
    """Whether a column has the name of Wordle, or of a game like it, in any cell."""
    return any(cell.lower() == "wordle" or names_another_game(cell) for cell in column.sample)


def players_among(figures: list[Column]) -> list[Column]:
    """Return those of these columns of scores or share texts that may each be one player's."""
    named = [column for column in figures if name_in(column.heading) or not column.heading]
    on_scale = [column for column in named if not is_on_another_scale(column)]
    names = {column.heading.casefold() for column in on_scale}
    players = [column for column in on_scale if not _is_a_further_figure(column, names)]
    # Each of these is a name by itself, but together they sum up a row.
    extremes = [column for column in players if column.heading.lower() in ("min", "max")]
    if len(extremes) > 1:
        return [column for column in players if column not in extremes]
    return players


def _is_a_further_figure(column: Column, names: set[str]) -> bool:
    """Whether a heading such as `Ana pts` adds a word in lower case to another column's name."""
    name, _, last_word = column.heading.rpartition(" ")
    return bool(name) and name.casefold() in names and last_word.islower()


def may_be_a_player(column: Column) -> bool:
    """Whether a column with a name has mostly other things than scores, but plenty of those too.

    Such a player may write a loss as 8, or `away` on the days that they missed.
    """
    if not name_in(column.heading) or column.kind is CellKind.SHARE:
        return False
    numbers = [read_number(cell) or 0 for cell in column.sample]
    usual_wins = [number for number in numbers if number in _USUAL_SCORES]
    has_plenty = len(usual_wins) > _MAX_TOO_LARGE_FRACTION * len(column.sample)
    is_odd = column.kind is not CellKind.SCORE or is_on_another_scale(column)
    return has_plenty and is_odd and max(numbers) <= _HIGHEST_PENALTY


def is_in_order(column: Column) -> bool:
    """Whether a column's numbers only rise or only fall, as those of puzzles do."""
    numbers = [number for number in map(read_number, column.sample) if number is not None]
    return numbers in (sorted(numbers), sorted(numbers, reverse=True))


def has_fractions(column: Column) -> bool:
    """Whether a column has figures such as 3.5, as averages do."""
    return not column.nearly_all(lambda cell: not is_a_fraction(cell))


def fitness_as_names(column: Column) -> tuple[bool, bool]:
    """Return a key by which several names beat one, and then names beat email addresses."""
    return len(set(column.sample)) > 1, "@" not in column.sample[0]


def has_repeats(column: Column) -> bool:
    """Whether a column's values come twice on average, as names do and comments don't."""
    return len(set(column.sample)) <= len(column.sample) / 2


def is_written_as_a_name(cell: str) -> bool:
    """Whether a cell is one word, or a few that each begin with a capital."""
    words = cell.split()
    are_capitalised = not any(word[0].islower() for word in words)
    return len(words) == 1 or (are_capitalised and len(words) <= _MOST_WORDS_IN_A_NAME)


def has_another_games_words(column: Column) -> bool:
    """Whether a column of text has words of any length, or sums, and not comments or `won`."""
    return column.nearly_all(lambda cell: " " not in cell and read_outcome(cell) is None)


def mostly_varies(column: Column, games: list[list[GridRow]]) -> bool:
    """Whether a column's cells differ between the rows of one game, in most of the games."""
    varying_count = 0
    for rows in games:
        cells = {column.cell_in(row) for row in rows} - {""}
        if len(cells) > 1:
            varying_count += 1
    return varying_count > len(games) / 2


def counts_rows(column: Column, games: list[list[GridRow]]) -> bool:
    """Whether a column numbers the rows of one game from 0 or 1, in most of the games."""
    counting = [rows for rows in games if in_order_of_turns(rows, column)]
    return len(counting) > len(games) / 2


def without_owner(column: Column) -> str:
    """Return a column's heading without a beginning such as `Ana's`."""
    return _OWNER.sub("", column.heading)


def may_be_scores(column: Column, has_games: bool) -> bool:
    """Whether figures may be scores, though their heading doesn't plainly say so.

    If the table `has_games` without them, they need a heading that at least hints at scores.
    """
    if column.topic is Topic.GUESS:
        return not guess_number_in(column.heading)  # "Guess 2" isn't a count
    if column.topic is None:
        return not has_games
    return column.topic in (Topic.SCORE, Topic.OUTCOME)


def fitness_as_scores(column: Column) -> tuple[bool, bool, bool]:
    """Return a key by which a total loses, and a heading with "Wordle" or "guesses" wins."""
    names_wordle = "wordle" in column.heading.lower()
    return column.topic is not Topic.OTHER, names_wordle, column.topic is Topic.GUESS


def is_written_as_scores(column: Column) -> bool:
    """Whether a column has what only scores do: a form such as `4/6`, or an `X` among figures."""
    scores = [read_score(cell) for cell in column.sample]
    has_a_win = any(score not in (None, LOST) for score in scores)
    notations = [cell for cell in column.sample if not _BARE_FIGURE.fullmatch(cell)]
    readable = [cell for cell in notations if read_score(cell)]
    return any(has_a_win or "/" in cell for cell in readable)


def is_on_another_scale(column: Column) -> bool:
    """Whether a column's numbers can't be Wordle scores: they are all 0 or 1, or often above 7."""
    numbers = [read_number(cell) for cell in column.sample]
    if len(numbers) > 1 and set(numbers) <= {0, 1}:
        return True
    too_large = [number for number in numbers if number is not None and number > LOST]
    # A single such number is always tolerated as a typing mistake.
    return len(too_large) > max(_MAX_TOO_LARGE_FRACTION * len(numbers), 1)
