"""Settling which column of a table holds each part of a game, or asking the player."""

from collections import Counter

from app.importing.readers.cells import CellKind, read_outcome
from app.importing.readers.columns import (
    Column,
    cell_in,
    columns_of,
    evenly_sampled,
    words_across,
)
from app.importing.readers.findings import quoted, safe_name
from app.importing.readers.grid import Grid
from app.importing.readers.grid_rows import GridRow
from app.importing.readers.headings import Topic, guess_number_in, name_in, names_another_game
from app.importing.readers.questions import (
    Answers,
    ForeignWords,
    UnsureColumns,
    reject_foreign_words,
)
from app.importing.readers.role_guessing import guess_roles
from app.importing.readers.roles import Role, ShownColumn, TableTop
from core import GameError
from core.phrases import listed

_ROWS_SHOWN = 3
_ROLES_OF_SEVERAL_COLUMNS = {
    Role.DATE,
    Role.PLAYER,
    Role.PLAYER_SCORES,
    Role.GUESSES,
    Role.GUESS,
    Role.IGNORED,
}
_ROLES_OF_ONE_PLAYERS_GAME = {
    *(Role.PLAYER, Role.SCORE, Role.SHARE, Role.GUESSES, Role.GUESS),
    *(Role.TURN, Role.HARD, Role.WON, Role.LOST),
}


class Layout:
    """The columns that hold each part of a game. A part is None or empty if the table lacks it."""

    def __init__(self, grid: Grid, columns: list[Column], roles: tuple[Role, ...]) -> None:
        self._columns_with_roles = list(zip(columns, roles, strict=True))
        self.date = self._all(Role.DATE)
        self.puzzle = self._one(Role.PUZZLE)
        self.player = self._all(Role.PLAYER)
        """The columns with the parts of the name of each row's player."""
        self.score = self._one(Role.SCORE)
        self.share = self._one(Role.SHARE)
        self.players = _by_name(self._all(Role.PLAYER_SCORES))
        """The column of each player, in a table that has one for each."""
        self.guesses = _in_order_of_play(self._all(Role.GUESSES, Role.GUESS))
        self.has_a_row_for_each_guess = len(self.guesses) == 1 and Role.GUESS in roles
        self.turn = self._one(Role.TURN)
        self.answer = self._one(Role.ANSWER)
        self.hard = self._one(Role.HARD)
        self.won = self._one(Role.WON)
        self.lost = self._one(Role.LOST)
        self.game = self._one(Role.GAME)
        self.unread = [column for column in self._all(Role.IGNORED) if column.sample]
        self.top = self._top_of(grid)

    def _all(self, *roles: Role) -> list[Column]:
        return [column for column, role in self._columns_with_roles if role in roles]

    def _one(self, role: Role) -> Column | None:
        return next(iter(self._all(role)), None)

    def _top_of(self, grid: Grid) -> TableTop:
        shown = []
        for column, role in self._columns_with_roles:
            cells = [_printable(column.cell_in(row)) for row in grid.rows[:_ROWS_SHOWN]]
            shown.append(ShownColumn(_printable(column.heading), cells, role))
        return TableTop(shown, grid.sheet)

    @property
    def score_columns(self) -> list[Column]:
        """All the columns of scores and share texts."""
        return self._all(Role.SCORE, Role.SHARE, Role.PLAYER_SCORES)

    @property
    def has_only_openers(self) -> bool:
        """Whether the guesses are one word for each game, which can only be its first."""
        if len(self.guesses) != 1 or self.has_a_row_for_each_guess:
            return False
        return self.guesses[0].kind is not CellKind.WORDS

    @property
    def has_days(self) -> bool:
        """Whether the rows have dates, or numbers that no unknown heading calls something else."""
        if self.puzzle and (self.puzzle.topic or not self.puzzle.heading):
            return True
        return bool(self.date)

    @property
    def has_games(self) -> bool:
        """Whether the columns say how each game went."""
        if self.has_only_openers and not self.answer:
            return bool(self.score_columns)
        return bool(self.score_columns or self.guesses)

    def player_in(self, row: GridRow) -> str:
        """Return the name of a row's player, or "" if it has none."""
        return safe_name(" ".join(column.cell_in(row) for column in self.player))

    def is_another_game(self, row: GridRow) -> bool:
        """Whether the table has a column for the game's name, and this row's name isn't Wordle."""
        return self.game is not None and self.game.cell_in(row).lower() != "wordle"


def find_layout(grid: Grid, answers: Answers) -> Layout | None:
    """Return a table's layout, or None if nothing in it looks like games.

    The roles are those in `answers`, if it has one for each column, and are otherwise guessed.
    Raise a `Question` if they are in doubt or give no games, or if the games seem to be another's.
    """
    columns = columns_of(grid)
    headings = tuple(_printable(column.heading) for column in columns)
    chosen_roles = answers.roles_for(grid.sheet, headings)
    if set(chosen_roles) == {Role.IGNORED}:
        return None
    if chosen_roles:
        roles = chosen_roles
        doubt = None
    else:
        roles, doubt = guess_roles(grid, columns, _chosen_scores(columns, answers))
    layout = Layout(grid, columns, roles)

    if not layout.has_games:
        reason = _why_no_games(layout, columns, are_roles_chosen=bool(chosen_roles))
        if reason is None:
            return None
        raise UnsureColumns(reason, layout.top, has_games=False)
    if reason := _why_roles_clash(layout) or doubt:
        # Figures without days are likelier a sheet of statistics.
        has_games = bool(chosen_roles or layout.has_days or layout.guesses)
        has_shares = any(column.kind is CellKind.SHARE for column in columns)
        raise UnsureColumns(reason, layout.top, has_games=has_games or has_shares)
    if not answers.is_new_york_times:
        _require_the_newspapers_game(layout, grid, answers)
    return layout


def _printable(cell: str) -> str:
    """Return the beginning of a cell, on one line and without control characters."""
    return safe_name(cell.partition("\n")[0])


def _by_name(columns: list[Column]) -> dict[str, Column]:
    """Return the players' columns by their names. A second Ana is called `Ana (2)`."""
    by_name = {}
    uses: Counter[str] = Counter()
    for column in columns:
        name = safe_name(name_in(column.heading) or column.heading) or column.name
        uses[name.casefold()] += 1
        use_count = uses[name.casefold()]
        by_name[name if use_count == 1 else f"{name} ({use_count})"] = column
    return by_name


def _in_order_of_play(guesses: list[Column]) -> list[Column]:
    """Sort columns of guesses by the numbers in their headings, and otherwise from the left."""
    return sorted(guesses, key=lambda column: guess_number_in(column.heading))


def _chosen_scores(columns: list[Column], answers: Answers) -> Column | None:
    """Return the column of scores that the player has named by its heading or its number, if any.

    Raise `GameError` if there is no such column.
    """
    if not answers.score:
        return None
    filled = [column for column in columns if column.sample]
    by_heading = {column.heading.casefold(): column for column in filled if column.heading}
    by_number = {str(column.number): column for column in filled}
    if column := (by_heading | by_number).get(answers.score.strip().casefold()):
        return column
    message = f"it has no column {answers.score!r}"
    if filled:
        message += f", only {listed([column.name for column in filled])}"
    raise GameError(message)


def _why_no_games(layout: Layout, columns: list[Column], *, are_roles_chosen: bool) -> str | None:
    """Return what a table has in place of guesses and scores, or None if it isn't about games."""
    if not (are_roles_chosen or layout.date or layout.puzzle):
        return None
    if layout.won or layout.lost:
        return "it says which games were won, but not in how many guesses"
    for column in layout.unread:
        if column.topic is Topic.SCORE and column.kind is not CellKind.SCORE:
            return f"{column.name} doesn't hold Wordle scores, such as 4, 4/6 or X"
    if layout.answer and layout.answer.heading:
        return "it lists answers, but no column has a player's guesses or scores"
    if layout.guesses:
        return "it lists words, but doesn't say how each game went"
    if are_roles_chosen or any(column.kind is CellKind.SCORE for column in columns):
        return "no column is taken for guesses or scores"
    return None


def _why_roles_clash(layout: Layout) -> str | None:
    """Return why a table can't be read with these roles together, or None if it can."""
    roles = Counter(layout.top.roles)
    for role, count in roles.items():
        if count > 1 and role not in _ROLES_OF_SEVERAL_COLUMNS:
            return f"only one column can be '{role}'"
    if layout.players:
        for role in roles:
            if role in _ROLES_OF_ONE_PLAYERS_GAME:
                return f"a table can't have both '{role}' and '{Role.PLAYER_SCORES}'"
    if layout.turn and not layout.has_a_row_for_each_guess:
        return f"'{Role.TURN}' needs one column to be '{Role.GUESS}'"
    tells_games_apart = layout.date or layout.puzzle or layout.turn or layout.answer
    if layout.has_a_row_for_each_guess and not tells_games_apart:
        return "no column says which game each guess belongs to"
    return None


def _require_the_newspapers_game(layout: Layout, grid: Grid, answers: Answers) -> None:
    """Raise `ForeignWords` if a table's title names another game, or its words aren't English."""
    if names_another_game(grid.title):
        raise ForeignWords(f"it seems to be from another game: its title is {quoted(grid.title)}")
    rows = evenly_sampled(_played_rows(layout, grid.rows))
    if layout.answer:
        words = [cell_in(layout.answer, row) for row in rows]
    else:
        words = [_last_guess(layout, row) for row in rows]
    # People often open with a rare word such as "soare", which is no sign of another game.
    has_early_guesses = layout.has_only_openers or layout.has_a_row_for_each_guess
    may_be_rare = has_early_guesses and not layout.answer
    reject_foreign_words([word for word in words if word], answers, may_be_rare=may_be_rare)


def _played_rows(layout: Layout, rows: list[GridRow]) -> list[GridRow]:
    """Return the rows for Wordle that have a score or a guess. A missed day's row has neither."""
    positions = [column.position for column in layout.score_columns + layout.guesses]
    filled = [row for row in rows if any(map(row.cell, positions))]
    return [row for row in filled if not layout.is_another_game(row)]


def _last_guess(layout: Layout, row: GridRow) -> str:
    """Return a row's last guess, or "" if it has none. A word such as `lost` is no guess."""
    guesses = [word for word in words_across(layout.guesses, row) if read_outcome(word) is None]
    return guesses[-1] if guesses else ""
