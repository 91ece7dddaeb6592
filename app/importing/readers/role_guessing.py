"""Guessing the role of each column of a table, from its heading and its cells.

Only plain cases are settled here. Any other leaves a doubt, about which the player is asked.
"""

from typing import NamedTuple

from app.importing.readers.cells import (
    CellKind,
    read_flag,
    read_number,
    read_outcome,
    read_score,
)
from app.importing.readers.column_signs import (
    counts_rows,
    fitness_as_names,
    fitness_as_scores,
    has_another_games_words,
    has_fractions,
    has_repeats,
    is_in_order,
    is_no_part_of_a_game,
    is_on_another_scale,
    is_written_as_a_name,
    is_written_as_scores,
    may_be_a_player,
    may_be_scores,
    mostly_varies,
    names_games,
    names_of,
    players_among,
    without_owner,
)
from app.importing.readers.columns import (
    SAMPLE_SIZE,
    Column,
    date_across,
    evenly_sampled,
    group_rows,
    words_across,
)
from app.importing.readers.dates import puzzles_by_order
from app.importing.readers.grid import Grid
from app.importing.readers.grid_rows import GridRow
from app.importing.readers.headings import (
    Topic,
    names_a_score,
    names_another_game,
)
from app.importing.readers.roles import Role
from app.importing.readers.side_tables import side_table_columns
from core.history.newspaper import TRIES

_MIN_ROWS_TO_EXPECT_VARIATION = 3
"""The fewest rows in which games are expected to differ in length."""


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
        self._give(Role.IGNORED, side_table_columns(self._columns, self._rows))
        if chosen_scores:
            self._give(Role.SCORE, [chosen_scores])
        self._give(Role.IGNORED, list(filter(is_no_part_of_a_game, self._free())))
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
        puzzles = list(filter(self._numbers_puzzles, candidates))[:1]
        self._give(Role.PUZZLE, puzzles)
        for column in puzzles:
            has_unknown_heading = column.heading and column.topic is None
            if has_unknown_heading and not self._with_role(Role.DATE) and not is_in_order(column):
                self._doubts.append(f"nothing shows that {column.name} has puzzles' numbers")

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
        self._give(Role.GAME, list(filter(names_games, self._headed(Topic.COUNT)))[:1])

    # The players

    def _find_a_column_for_each_player(self) -> bool:
        """Find the players' own columns of scores, and return whether the table has such."""
        figures = self._free(CellKind.SCORE, CellKind.SHARE)
        players = players_among(figures)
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

        doubt = f"{names_of(players, 'and')} may be players, or something else"
        non_summaries = [column for column in figures if column.topic is not Topic.OTHER]
        if any(names_a_score(column.heading) for column in non_summaries):
            self._doubts.append(doubt)
            return False
        if has_a_share_and_a_score or not has_headings or any(map(has_fractions, players)):
            self._doubts.append(doubt)
        self._give(Role.PLAYER_SCORES, players)
        if left_out := list(filter(may_be_a_player, self._free())):
            self._doubts.append(f"{names_of(left_out, 'and')} may have a player's scores too")
        self._give(Role.IGNORED, self._with_role(Role.WON, Role.LOST, Role.HARD))
        return True

    def _find_player(self) -> None:
        self._give(Role.PLAYER, self._headed(Topic.SURNAME))
        if headed := self._headed(Topic.PLAYER):
            self._give(Role.PLAYER, [max(headed, key=fitness_as_names)])
        if self._with_role(Role.PLAYER):
            return
        texts = self._headed(None, CellKind.TEXT, CellKind.WORD, CellKind.WORDS)
        candidates = [column for column in texts if self._could_be_names(column)]
        if len(candidates) > 1:
            self._doubts.append(f"the players' names may be in {names_of(candidates)}")
        if candidates:
            self._give(Role.PLAYER, [max(candidates, key=fitness_as_names)])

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
            return column.mostly(is_written_as_a_name) or has_repeats(column)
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
        varying = [column for column in words if mostly_varies(column, games)]
        if not varying:
            return False
        guess = varying[0]
        if len(varying) > 1 and guess.topic is not Topic.GUESS:
            return False
        turns = [column for column in self._free(CellKind.SCORE) if counts_rows(column, games)]
        # Without numbered turns, the rows may be several people's games, each with its opener.
        if not turns and any(mostly_varies(other, games) for other in self._free(CellKind.SCORE)):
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
        guesses = headed or list(filter(has_another_games_words, texts))
        guesses = guesses or self._unheaded_guesses()
        self._give(Role.GUESS if len(guesses) > 1 else Role.GUESSES, guesses)

    def _unheaded_guesses(self) -> list[Column]:
        """Return the columns of guesses that no heading names, and find the answers beside them."""
        # A column with several words in a cell can't hold answers, whatever its heading says.
        whole_games = self._headed(None, CellKind.WORDS)
        whole_games += self._headed(Topic.SECRET, CellKind.WORDS)
        if len(whole_games) > 1:
            self._doubts.append(f"the guesses may be in {names_of(whole_games)}")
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
        candidates += filter(has_another_games_words, self._headed(Topic.SECRET, CellKind.TEXT))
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
        candidates = [column for column in figures if names_a_score(without_owner(column))]
        if not candidates:
            guesses = self._with_role(Role.GUESS, Role.GUESSES)
            has_games = bool(self._with_role(Role.SHARE)) or any(guess.heading for guess in guesses)
            candidates = [column for column in figures if may_be_scores(column, has_games)]
        if not candidates:
            return
        best = max(candidates, key=fitness_as_scores)
        self._give(Role.SCORE, [best])
        best_fitness = fitness_as_scores(best)
        equals = [column for column in candidates if fitness_as_scores(column) == best_fitness]
        if len(equals) > 1:
            self._doubts.append(f"the scores may be in {names_of(equals)}")
        elif not self._with_role(Role.SHARE) and not self._surely_holds_scores(best):
            self._doubts.append(f"nothing shows that the figures in {best.name} are Wordle scores")

    def _surely_holds_scores(self, column: Column) -> bool:
        """Whether a column's heading or its values leave no doubt that it holds Wordle scores."""
        if names_another_game(column.heading) or is_on_another_scale(column):
            return False
        if counts_rows(column, self._games_of_several_rows()):
            return False
        if is_written_as_scores(column):
            return True
        if column.heading:
            return names_a_score(without_owner(column))
        # Next to a five-letter word, the figure could count its vowels or the like. Such a count
        # is at most 5, so a 6 shows that the figures are scores.
        others = self._free() + self._with_role(Role.ANSWER, Role.GUESS, Role.GUESSES)
        if any(other.kind is CellKind.WORD for other in others):
            return any(read_score(cell) == TRIES for cell in column.sample)
        return True
