"""The roles that a table's columns can have, and the picture of a table that shows them."""

from enum import StrEnum
from typing import NamedTuple


class Role(StrEnum):
    """What is taken from a column. The value is the word for it on the command line."""

    DATE = "date"
    """A whole date, or its year, month or day."""
    PUZZLE = "puzzle"
    PLAYER = "player"
    SCORE = "score"
    SHARE = "share"
    PLAYER_SCORES = "player-scores"
    """The scores or share texts of the one player whom the heading names."""
    GUESSES = "guesses"
    """A game's guesses, or some of them."""
    GUESS = "guess"
    """One guess. If only one column has this role, a game has a row for each guess."""
    TURN = "turn"
    """The number of a row's guess."""
    ANSWER = "answer"
    HARD = "hard"
    WON = "won"
    LOST = "lost"
    GAME = "game"
    """The name of each row's game, where Wordle is one of several."""
    IGNORED = "-"


class ChosenRoles(NamedTuple):
    """The roles that the player has given to a table's columns."""

    roles: tuple[Role, ...]
    sheet: str = ""
    """The one sheet that they are for, or "" if they are for any table with that many columns."""
    headings: tuple[str, ...] = ()
    """The headings that a table must have, as they are shown, or none if any will do."""


class ShownColumn(NamedTuple):
    """The top of one column, as it is shown to the player. Its text is safe to print."""

    heading: str
    cells: list[str]
    role: Role


class TableTop(NamedTuple):
    """The first rows of a table, with the role that each column is taken to have."""

    columns: list[ShownColumn]
    sheet: str
    """The name of the table's sheet, or "" unless it is one of several in a workbook."""

    @property
    def roles(self) -> tuple[Role, ...]:
        return tuple(column.role for column in self.columns)

    @property
    def headings(self) -> tuple[str, ...]:
        return tuple(column.heading for column in self.columns)

    def with_role(self, position: int, role: Role) -> "TableTop":
        """Return a copy in which the column at this position has another role."""
        columns = list(self.columns)
        columns[position] = columns[position]._replace(role=role)
        return self._replace(columns=columns)

    @property
    def has_headings(self) -> bool:
        return any(self.headings)
