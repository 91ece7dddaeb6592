"""Guessing the role of each column of a table, from its heading and its cells.

Only plain cases are settled here. Any other leaves a doubt, about which the player is asked.
"""

import re
from typing import NamedTuple

from app.importing.readers.calendar_names import are_weekdays
from app.importing.readers.cells import (
    LOST,
    CellKind,
    is_a_fraction,
    read_flag,
    read_number,
    read_outcome,
    read_score,
)
from app.importing.readers.columns import (
    SAMPLE_SIZE,
    Column,
    date_across,
    evenly_sampled,
    group_rows,
    in_order_of_turns,
    words_across,
)
from app.importing.readers.dates import puzzles_by_order
from app.importing.readers.findings import shortened_list
from app.importing.readers.grid import Grid, GridRow
from app.importing.readers.headings import (
    Topic,
    guess_number_in,
    name_in,
    names_a_score,
    names_another_game,
)
from app.importing.readers.roles import Role
from core import GameError
from core.history.newspaper import TRIES
from core.phrases import listed

_MAX_TOO_LARGE_FRACTION = 0.2
"""The fraction of a score column's cells that may be numbers too large to be a score."""
_MIN_NUMBERED_ROWS = 4
"""The fewest rows in which a run of 1, 2, 3 and so on is taken for numbering, and not for luck."""
_MIN_ROWS_TO_EXPECT_VARIATION = 3
"""The fewest rows in which games are expected to differ in length."""
_MOST_WORDS_IN_A_NAME = 3
_MOST_COLUMNS_NAMED = 4
_BARE_FIGURE = re.compile(r"\d(?:[.,]0+)?")
_OWNER = re.compile(r"^\w+['’]s ")


class GuessedRoles(NamedTuple):
    """A role for each column of a table."""

    roles: tuple[Role, ...]
    doubt: str | None
    """Why they may be wrong, or None if the table is plain."""


def guess_roles(grid: Grid, columns: list[Column], scores: Column | None) -> GuessedRoles:
    """Give each column its likeliest role. `scores` is the column that the player chose, if any.

    Raise `GameError` if the grid is several tables side by side.
    """
    return _RoleGuesser(grid, columns).guess(scores)


class _RoleGuesser:
    """Hands out the roles one after another, each among the columns that have none yet."""

    def __init__(self, grid: Grid, columns: list[Column]) -> None:
        self._rows = grid.rows
        self._columns = columns
        self._roles: dict[int, Role] = {}
        """The roles given so far, by the column's position."""
        self._doubts: list[str] = []

    def guess(self, chosen_scores: Column | None) -> GuessedRoles:
        """Give out all the roles, the easiest to recognise first."""
        if chosen_scores:
            self._give(Role.SCORE, [chosen_scores])
        self._give(Role.IGNORED, list(filter(_is_no_part_of_a_game, self._free())))
        self._find_dates()
        self._find_puzzles()
        self._find_marks()
        if chosen_scores or not self._find_a_column_for_each_player():
            self._find_player()
            if not self._find_a_row_for_each_guess():
                self._find_guesses()
            self._give(Role.SHARE, self._free(CellKind.SHARE)[:1])
            if not chosen_scores:
                self._find_score()
        self._find_answer()
        roles = tuple(self._roles.get(column.position, Role.IGNORED) for column in self._columns)
        return GuessedRoles(roles, doubt=self._doubts[0] if self._doubts else None)

    def _give(self, role: Role, columns: list[Column]) -> None:
        for column in columns:
            self._roles[column.position] = role

    def _with_role(self, *roles: Role) -> list[Column]:
        return [column for column in self._columns if self._roles.get(column.position) in roles]

    def _free(self, *kinds: CellKind) -> list[Column]:
        """Return the columns that have no role yet. If any `kinds` are given, only those."""
        free = [column for column in self._columns if column.position not in self._roles]
        return [column for column in free if column.kind in kinds] if kinds else free

    def _headed(self, topic: Topic | None, *kinds: CellKind) -> list[Column]:
        """Return the free columns whose heading has this topic, or is unknown if that is None."""
        return [column for column in self._free(*kinds) if column.topic is topic]

    def _is_full(self, column: Column) -> bool:
        return column.filled_count == len(self._rows)

    def _is_filled_for_most_games(self, column: Column) -> bool:
        game_columns = self._free(CellKind.SCORE, CellKind.SHARE, CellKind.WORD, CellKind.WORDS)
        game_count = max((other.filled_count for other in game_columns), default=0)
        return column.filled_count > game_count / 2

    # The day

    def _find_dates(self) -> None:
        headed = self._headed(Topic.DATE, CellKind.DATE)
        if len({column.heading for column in headed}) < len(headed):
            raise GameError("it has several tables side by side: put one under the other")
        # A form's timestamp says when the game was reported, which may be after it was played.
        headed.sort(key=lambda column: column.heading.lower() == "timestamp")
        whole_dates = headed + self._free(CellKind.DATE)
        months = self._headed(Topic.MONTH)
        days = [column for column in self._free() if column.heading.lower() == "day"]
        if whole_dates:
            self._give(Role.DATE, whole_dates[:1])
        elif months and days:
            self._give(Role.DATE, self._headed(Topic.YEAR)[:1] + months[:1] + days[:1])
        else:  # If its cells aren't dates after all, each row is skipped with that reason.
            self._give(Role.DATE, self._headed(Topic.DATE)[:1])

    def _find_puzzles(self) -> None:
        candidates = [
            *self._headed(Topic.PUZZLE, CellKind.NUMBER),
            *self._headed(Topic.COUNT, CellKind.NUMBER),
            *self._headed(None, CellKind.NUMBER),
        ]
        self._give(Role.PUZZLE, list(filter(self._numbers_puzzles, candidates))[:1])

    def _numbers_puzzles(self, column: Column) -> bool:
        """Whether a column's numbers are those of Wordle's puzzles, and not of the rows.

        They are if most match their rows' dates. Otherwise they need a heading such as `Puzzle`,
        or a table without whole dates, and mustn't begin at 0 or 1.
        """
        date_columns = self._with_role(Role.DATE)
        matches = []
        for row in evenly_sampled(self._rows):
            number = read_number(column.cell_in(row))
            puzzles = puzzles_by_order(date_across(date_columns, row)).values()
            if number is not None and puzzles:
                matches.append(any(abs(number - puzzle) <= 1 for puzzle in puzzles))
        if sum(matches) > len(matches) / 2:
            return True
        if matches and column.topic is not Topic.PUZZLE:
            return False
        return not any(read_number(cell) in (0, 1) for cell in column.sample)

    # Marks beside a game

    def _find_marks(self) -> None:
        """Find the columns that say whether a game was won, its mode, and which game it was."""
        outcomes = self._headed(Topic.OUTCOME) + self._headed(Topic.SCORE, CellKind.TEXT)
        wins = [column for column in outcomes if column.is_readable_by(read_outcome)]
        failures = self._headed(Topic.FAILURE)
        losses = [column for column in failures if column.is_readable_by(read_outcome)]
        if wins:
            self._give(Role.WON, wins[:1])
        else:
            self._give(Role.LOST, losses[:1])

        saying_hard = [column for column in self._free() if "hard" in map(str.lower, column.sample)]
        modes = self._headed(Topic.HARD) + saying_hard
        self._give(Role.HARD, [column for column in modes if column.is_readable_by(read_flag)][:1])
        # The heading "Game" has the topic COUNT, since it often numbers the games instead.
        self._give(Role.GAME, list(filter(_names_games, self._headed(Topic.COUNT)))[:1])

    # The players

    def _find_a_column_for_each_player(self) -> bool:
        """Find the players' own columns of scores, and return whether the table has such."""
        figures = self._free(CellKind.SCORE, CellKind.SHARE)
        players = _players_among(figures)
        names = self._headed(Topic.PLAYER, CellKind.TEXT, CellKind.WORD)
        has_names = any(map(self._is_filled_for_most_games, names))  # a ranking beside it is short
        guess_columns = self._headed(Topic.GUESS, CellKind.WORD)
        has_guesses = len(guess_columns) > 1 or bool(self._free(CellKind.WORDS))
        if len(players) < 2 or has_names or has_guesses:
            return False
        has_a_share_and_a_score = len(players) == 2 and players[0].kind is not players[1].kind
        has_headings = all(column.heading for column in players)
        if has_a_share_and_a_score and not has_headings:
            return False

        doubt = f"{_either(players, 'and')} may be players, or something else"
        non_summaries = [column for column in figures if column.topic is not Topic.OTHER]
        if any(names_a_score(column.heading) for column in non_summaries):
            self._doubts.append(doubt)
            return False
        if has_a_share_and_a_score or not has_headings or any(map(_has_fractions, players)):
            self._doubts.append(doubt)
        self._give(Role.PLAYER_SCORES, players)
        self._give(Role.IGNORED, self._with_role(Role.WON, Role.LOST, Role.HARD))
        return True

    def _find_player(self) -> None:
        if headed := self._headed(Topic.PLAYER):
            self._give(Role.PLAYER, [max(headed, key=_fitness_as_names)])
            return
        texts = self._headed(None, CellKind.TEXT, CellKind.WORD, CellKind.WORDS)
        candidates = [column for column in texts if self._could_be_names(column)]
        if len(candidates) > 1:
            self._doubts.append(f"the players' names may be in {_either(candidates)}")
        if candidates:
            self._give(Role.PLAYER, [max(candidates, key=_fitness_as_names)])

    def _could_be_names(self, column: Column) -> bool:
        """Whether a column without a known heading may name each row's player.

        A wrong yes does little harm, as the player is then asked whose games to take.
        """
        if len(set(column.sample)) == 1 or column.is_readable_by(read_outcome):
            return False
        has_letters = column.mostly(lambda cell: any(map(str.isalpha, cell)))
        if not has_letters or not self._is_filled_for_most_games(column):
            return False
        if column.kind is CellKind.TEXT:
            return column.mostly(_is_written_as_a_name) or _has_repeats(column)
        # Words of five letters are guesses or answers, unless they alone are capitalised.
        word_columns = self._free(CellKind.WORD, CellKind.WORDS)
        capitalised = [other for other in word_columns if other.mostly(str.istitle)]
        has_games_without_it = bool(self._free(CellKind.SCORE, CellKind.SHARE))
        return capitalised == [column] and (has_games_without_it or len(word_columns) > 1)

    # The words

    def _find_a_row_for_each_guess(self) -> bool:
        """Find the guess and its number, and return whether each game spans several rows."""
        words = self._headed(Topic.GUESS, CellKind.WORD)
        whole_games = self._free(CellKind.SHARE) + self._headed(Topic.GUESS, CellKind.WORDS)
        if len(words) > 1 or whole_games:
            return False
        words += self._headed(None, CellKind.WORD) + self._headed(Topic.SECRET, CellKind.WORD)
        games = self._games_of_several_rows()
        words = [column for column in words if column.mostly(str.isalpha)]
        varying = [column for column in words if _mostly_varies(column, games)]
        if not varying:
            return False
        guess = varying[0]
        if len(varying) > 1 and guess.topic is not Topic.GUESS:
            return False
        turns = [column for column in self._free(CellKind.SCORE) if _counts_rows(column, games)]
        # Without numbered turns, the rows may be several people's games, each with its opener.
        if not turns and any(_mostly_varies(other, games) for other in self._free(CellKind.SCORE)):
            return False
        self._give(Role.GUESS, [guess])
        self._give(Role.TURN, turns[:1])
        if not turns and guess.topic is not Topic.GUESS:
            self._doubts.append(f"nothing shows that the words in {guess.name} are guesses")
        return True

    def _games_of_several_rows(self) -> list[list[GridRow]]:
        """Group the first rows that share a player and a day, if most rows are in one."""
        day_columns = self._with_role(Role.PUZZLE) or self._with_role(Role.DATE)
        day_columns = day_columns or self._headed(Topic.COUNT)[-1:] or self._headed(Topic.SECRET)
        key_columns = day_columns + self._with_role(Role.PLAYER)
        first_rows = self._rows[:SAMPLE_SIZE] if day_columns else []
        games = [game for game in group_rows(first_rows, key_columns) if len(game) > 1]
        return games if sum(map(len, games)) > len(first_rows) / 2 else []

    def _find_guesses(self) -> None:
        headed = self._headed(Topic.GUESS, CellKind.WORD, CellKind.WORDS)
        # Words of another length are taken too, so that their game is recognised as another.
        texts = self._headed(Topic.GUESS, CellKind.TEXT)
        guesses = headed or list(filter(_has_another_games_words, texts))
        guesses = guesses or self._unheaded_guesses()
        self._give(Role.GUESS if len(guesses) > 1 else Role.GUESSES, guesses)

    def _unheaded_guesses(self) -> list[Column]:
        """Return the columns of guesses that no heading names, and find the answers beside them."""
        # A column with several words in a cell can't hold answers, whatever its heading says.
        whole_games = self._headed(None, CellKind.WORDS)
        whole_games += self._headed(Topic.SECRET, CellKind.WORDS)
        if len(whole_games) > 1:
            self._doubts.append(f"the guesses may be in {_either(whole_games)}")
        words = self._headed(None, CellKind.WORD)
        for end_column in words[:1] + words[-1:]:
            guesses = whole_games[:1] or [column for column in words if column != end_column]
            if self._repeats_last_guess(end_column, guesses):
                self._give(Role.ANSWER, [end_column])
                return guesses
        if whole_games or len(words) < 2:
            return whole_games[:1]
        # Games differ in length, so columns that are always full hold something else.
        are_always_full = all(map(self._is_full, words))
        if are_always_full and len(self._rows) >= _MIN_ROWS_TO_EXPECT_VARIATION:
            self._doubts.append("it lists words, but doesn't say how each game went")
        return words

    def _repeats_last_guess(self, column: Column, guesses: list[Column]) -> bool:
        """Whether a column mostly has its row's last guess, as a column of answers does."""
        rows = self._rows[:SAMPLE_SIZE]
        matching_count = 0
        for row in rows:
            if words_across(guesses, row)[-1:] == [column.cell_in(row).lower()]:
                matching_count += 1
        return matching_count > len(rows) / 2

    def _find_answer(self) -> None:
        if self._with_role(Role.ANSWER):
            return
        candidates = self._headed(Topic.SECRET, CellKind.WORD)
        candidates += self._headed(Topic.PUZZLE, CellKind.WORD)  # as under the heading "Wordle"
        # Other games' answers are taken too, so that those games are recognised.
        candidates += filter(_has_another_games_words, self._headed(Topic.SECRET, CellKind.TEXT))
        if not self._with_role(Role.GUESS, Role.GUESSES) or self._with_role(Role.TURN):
            candidates += filter(self._is_full, self._headed(None, CellKind.WORD))
        if not candidates:
            return
        answer = candidates[0]
        self._give(Role.ANSWER, [answer])
        is_nameless = not self._with_role(Role.PLAYER, Role.PLAYER_SCORES, Role.TURN)
        are_all_different = len(set(answer.sample)) == len(answer.sample)
        if answer.topic is None and is_nameless and not are_all_different:
            self._doubts.append(f"{answer.name} may have answers, or players' names")

    # The score

    def _find_score(self) -> None:
        figures = self._free(CellKind.SCORE)
        candidates = [column for column in figures if names_a_score(_without_owner(column))]
        if not candidates:
            guesses = self._with_role(Role.GUESS, Role.GUESSES)
            has_games = bool(self._with_role(Role.SHARE)) or any(guess.heading for guess in guesses)
            candidates = [column for column in figures if _may_be_scores(column, has_games)]
        if not candidates:
            return
        best = max(candidates, key=_fitness_as_scores)
        self._give(Role.SCORE, [best])
        best_fitness = _fitness_as_scores(best)
        equals = [column for column in candidates if _fitness_as_scores(column) == best_fitness]
        if len(equals) > 1:
            self._doubts.append(f"the scores may be in {_either(equals)}")
        elif not self._with_role(Role.SHARE) and not self._surely_holds_scores(best):
            self._doubts.append(f"nothing shows that the figures in {best.name} are Wordle scores")

    def _surely_holds_scores(self, column: Column) -> bool:
        """Whether a column's heading or its values leave no doubt that it holds Wordle scores."""
        if names_another_game(column.heading) or _is_on_another_scale(column):
            return False
        if _counts_rows(column, self._games_of_several_rows()):
            return False
        if _is_written_as_scores(column):
            return True
        if column.heading:
            return names_a_score(_without_owner(column))
        # Next to a five-letter word, the figure could count its vowels or the like. Such a count
        # is at most 5, so a 6 shows that the figures are scores.
        others = self._free() + self._with_role(Role.ANSWER, Role.GUESS, Role.GUESSES)
        if any(other.kind is CellKind.WORD for other in others):
            return any(read_score(cell) == TRIES for cell in column.sample)
        return True


# What one column shows


def _either(columns: list[Column], joint: str = "or") -> str:
    """Return the names of some columns, as in `'Ana' or 'Ben'`."""
    return listed(shortened_list([column.name for column in columns], _MOST_COLUMNS_NAMED), joint)


def _is_no_part_of_a_game(column: Column) -> bool:
    """Whether a column is empty, is headed as a note or the like, or only labels the rows."""
    if column.kind is None:
        return True
    if column.topic is Topic.OTHER:
        # A share text is one whatever its heading, and "Total guesses" may be a score.
        return column.kind is not CellKind.SHARE and not names_a_score(column.heading)
    if not column.heading and _numbers_the_rows(column):
        return True
    # A weekday such as `mardi` could be taken for a guess, and any other for a name.
    has_only_words = column.nearly_all(lambda cell: cell[0].isalpha())
    return column.topic in (None, Topic.COUNT) and has_only_words and are_weekdays(column.sample)


def _numbers_the_rows(column: Column) -> bool:
    """Whether a column runs 1, 2, 3, 4 and on, as scores hardly ever do."""
    row_numbers = [str(number) for number in range(1, len(column.sample) + 1)]
    return len(row_numbers) >= _MIN_NUMBERED_ROWS and column.sample == row_numbers


def _names_games(column: Column) -> bool:
    """Whether a column has the name of Wordle, or of a game like it, in any cell."""
    return any(cell.lower() == "wordle" or names_another_game(cell) for cell in column.sample)


def _players_among(figures: list[Column]) -> list[Column]:
    """Return those of these columns of scores or share texts that may each be one player's."""
    named = [column for column in figures if name_in(column.heading) or not column.heading]
    players = [column for column in named if not _is_on_another_scale(column)]
    # Each of these is a name by itself, but together they sum up a row.
    extremes = [column for column in players if column.heading.lower() in ("min", "max")]
    if len(extremes) > 1:
        return [column for column in players if column not in extremes]
    return players


def _has_fractions(column: Column) -> bool:
    """Whether a column has figures such as 3.5, as averages do."""
    return not column.nearly_all(lambda cell: not is_a_fraction(cell))


def _fitness_as_names(column: Column) -> tuple[bool, bool]:
    """Return a key by which several names beat one, and then names beat email addresses."""
    return len(set(column.sample)) > 1, "@" not in column.sample[0]


def _has_repeats(column: Column) -> bool:
    """Whether a column's values come twice on average, as names do and comments don't."""
    return len(set(column.sample)) <= len(column.sample) / 2


def _is_written_as_a_name(cell: str) -> bool:
    """Whether a cell is one word, or a few that each begin with a capital."""
    words = cell.split()
    are_capitalised = not any(word[0].islower() for word in words)
    return len(words) == 1 or (are_capitalised and len(words) <= _MOST_WORDS_IN_A_NAME)


def _has_another_games_words(column: Column) -> bool:
    """Whether a column of text has words of any length, or sums, and not comments or `won`."""
    return column.nearly_all(lambda cell: " " not in cell and read_outcome(cell) is None)


def _mostly_varies(column: Column, games: list[list[GridRow]]) -> bool:
    """Whether a column's cells differ between the rows of one game, in most of the games."""
    varying_count = 0
    for rows in games:
        cells = {column.cell_in(row) for row in rows} - {""}
        if len(cells) > 1:
            varying_count += 1
    return varying_count > len(games) / 2


def _counts_rows(column: Column, games: list[list[GridRow]]) -> bool:
    """Whether a column numbers the rows of one game from 0 or 1, in most of the games."""
    counting = [rows for rows in games if in_order_of_turns(rows, column)]
    return len(counting) > len(games) / 2


def _without_owner(column: Column) -> str:
    """Return a column's heading without a beginning such as `Ana's`."""
    return _OWNER.sub("", column.heading)


def _may_be_scores(column: Column, has_games: bool) -> bool:
    """Whether figures may be scores, though their heading doesn't plainly say so.

    If the table `has_games` without them, they need a heading that at least hints at scores.
    """
    if column.topic is Topic.GUESS:
        return not guess_number_in(column.heading)  # "Guess 2" isn't a count
    if column.topic is None:
        return not has_games
    return column.topic in (Topic.SCORE, Topic.OUTCOME)


def _fitness_as_scores(column: Column) -> tuple[bool, bool, bool]:
    """Return a key by which a total loses, and a heading with "Wordle" or "guesses" wins."""
    names_wordle = "wordle" in column.heading.lower()
    return column.topic is not Topic.OTHER, names_wordle, column.topic is Topic.GUESS


def _is_written_as_scores(column: Column) -> bool:
    """Whether a column has what only scores do: a form such as `4/6`, or an `X` among figures."""
    scores = [read_score(cell) for cell in column.sample]
    has_a_win = any(score not in (None, LOST) for score in scores)
    notations = [cell for cell in column.sample if not _BARE_FIGURE.fullmatch(cell)]
    readable = [cell for cell in notations if read_score(cell)]
    return any(has_a_win or "/" in cell for cell in readable)


def _is_on_another_scale(column: Column) -> bool:
    """Whether a column's numbers can't be Wordle scores: they are all 0 or 1, or often above 7."""
    numbers = [read_number(cell) for cell in column.sample]
    if len(numbers) > 1 and set(numbers) <= {0, 1}:
        return True
    too_large = [number for number in numbers if number is not None and number > LOST]
    # A single such number is always tolerated as a typing mistake.
    return len(too_large) > max(_MAX_TOO_LARGE_FRACTION * len(numbers), 1)
