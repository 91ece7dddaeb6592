"""Which column of a table holds what. What is in it says most, and its heading the rest."""

import re
from collections import defaultdict
from typing import NamedTuple

from app.importing.readers.calendar import are_weekdays
from app.importing.readers.cells import Kind, read_flag, read_outcome, read_score, read_words
from app.importing.readers.columns import SAMPLE, Column, columns_of
from app.importing.readers.findings import quoted
from app.importing.readers.grid import Grid, GridRow
from app.importing.readers.headings import Role, names_another_game, turn_of
from app.importing.readers.players import unnamed_player
from app.importing.readers.questions import Answers, ForeignWords, require_english
from app.importing.readers.refusals import ONE_ROW_A_GAME
from app.importing.readers.scores import chosen_column, likeliest_scores, require_sure
from core import GameError


class Roles(NamedTuple):
    """Each is None, or empty, where the table lacks it."""

    date: list[Column]
    """One, or else the year, the month and the day."""
    puzzle: Column | None
    """A number that may be the puzzle's."""
    guesses: list[Column]
    secret: Column | None
    scores: list[Column]
    """Several, if each person has a column."""
    share: Column | None
    """Share texts, beside a column of scores."""
    outcome: Column | None
    hard: Column | None
    player: Column | None
    game: Column | None
    """The name of each row's game, where Wordle is one of several."""
    unread: list[Column]
    """The columns that have none of these roles."""


class _Columns(list[Column]):
    def having(self, role: Role | None, *kinds: Kind) -> list[Column]:
        return [c for c in self if c.role is role and (c.kind in kinds or not kinds)]


def roles_of(grid: Grid, answers: Answers) -> Roles:
    """Raises `GameError`, which is a `Question` if the player can settle it."""
    columns = _Columns(column for column in columns_of(grid) if not _is_weekdays(column))
    having = columns.having
    guesses, secrets = _words(grid, columns)
    outcomes = having(Role.OUTCOME) + having(Role.FAILURE) + having(Role.SCORE, Kind.TEXT)
    outcomes = [column for column in outcomes if column.reads_as(read_outcome)]
    shares = [column for column in columns if column.kind is Kind.SHARE]
    if answers.score:
        scores = [chosen_column(columns, answers.score)]
    else:
        others = [column for column in columns if column not in outcomes]
        scores = likeliest_scores(others, has_guesses=bool(guesses and grid.headings))
        if shares and not any(column.role for column in scores):
            scores, shares = shares, []
    if len(guesses) == 1 and guesses[0].kind is Kind.WORD and not (secrets or scores):
        guesses = []  # openers, which don't say how their games went
    date = _date(columns)
    numbers = having(Role.PUZZLE, Kind.NUMBER) + having(Role.COUNT, Kind.NUMBER)
    numbers += having(None, Kind.NUMBER)
    puzzle = _first([column for column in numbers if column not in date + scores])
    day = date[-1] if date else puzzle
    modes = having(Role.HARD) + [c for c in columns if "hard" in map(str.lower, c.cells)]
    games = [column for column in having(Role.COUNT) if _names_games(column)]
    spare = [column for column in having(None) if column not in scores + guesses + secrets]
    player = _first(having(Role.PLAYER)) or unnamed_player(grid.rows, spare, scores + guesses, day)
    roles = Roles(
        date=date,
        puzzle=puzzle,
        guesses=guesses,
        secret=_first(secrets),
        scores=scores,
        share=_first([column for column in shares if column.role is not Role.OTHER]),
        outcome=_first(outcomes),
        hard=_first([column for column in modes if column.reads_as(read_flag)]),
        player=player,
        game=_first(games),
        unread=[],
    )
    roles = roles._replace(unread=_unread(roles, columns))
    _check(roles, grid, columns, answers)
    return roles


def _names_games(column: Column) -> bool:
    return any(cell.lower() == "wordle" or names_another_game(cell) for cell in column.cells)


def _is_weekdays(column: Column) -> bool:
    """Such a column adds nothing to the date, and `mardi` or `lunes` could pass for a guess."""
    is_text = column.kind in (Kind.TEXT, Kind.WORD) and all(
        cell[0].isalpha() for cell in column.cells
    )
    return is_text and column.role in (None, Role.COUNT) and are_weekdays(column.cells)


def _unread(roles: Roles, columns: _Columns) -> list[Column]:
    single = roles.puzzle, roles.secret, roles.share, roles.outcome, roles.hard, roles.player
    read = [*roles.date, *roles.guesses, *roles.scores, *single, roles.game]
    return [column for column in columns if column not in read]


def _check(roles: Roles, grid: Grid, columns: _Columns, answers: Answers) -> None:
    """Raises `GameError` unless the table plainly holds the newspaper's games, one to a row."""
    has_shares = any(column.kind is Kind.SHARE for column in columns)
    if not has_shares and _has_a_row_for_each_guess(roles, grid, columns):
        raise GameError(f"it has a row for each guess, which can't be read: {ONE_ROW_A_GAME}")
    if roles.scores or roles.guesses:
        _require_the_newspapers_game(roles, grid, columns, answers)
    elif roles.date or roles.puzzle:
        _refuse_days_without_games(roles, columns)
    if len(roles.scores) == 1 and not has_shares and not answers.score:
        require_sure(roles.scores[0], grid, columns, roles.guesses)


def _refuse_days_without_games(roles: Roles, columns: _Columns) -> None:
    if roles.outcome:
        raise GameError("it says which games were won, but not in how many guesses")
    if columns.having(Role.SECRET):
        raise GameError("it lists answers, but no column has a player's guesses or scores")
    if named := columns.having(Role.SCORE):
        raise GameError(f"{named[0].name} doesn't hold Wordle scores, such as 4, 4/6 or X")
    if any(column.kind is Kind.WORD and column.heading for column in columns):
        raise GameError("it lists words, but doesn't say how each game went")


def _require_the_newspapers_game(
    roles: Roles, grid: Grid, columns: _Columns, answers: Answers
) -> None:
    """Raises `ForeignWords` if the title, the answers or else the guesses are another game's."""
    if names_another_game(grid.title) and not answers.newspaper:
        raise ForeignWords(f"it seems to be from another game: its title is {quoted(grid.title)}")
    rows = [row for row in grid.rows if _was_played(roles, row)]
    rows = rows[:: len(rows) // SAMPLE + 1]
    secrets = [roles.secret] if roles.secret else columns.having(Role.SECRET, Kind.TEXT)
    cells = [column.of(row) for column in secrets for row in rows]
    if words := list(filter(_is_one_answer, cells)):
        require_english(words, answers)
        return
    # A column of answers may have a heading in a language that we don't know, or none.
    unexplained = [column for column in roles.unread if _could_be_answers(column)]
    telling = roles.guesses or columns.having(Role.GUESS, Kind.TEXT) or unexplained[:1]
    for row in rows:
        played = read_words(" ".join(column.of(row) for column in telling))
        words += [word for word in played if read_outcome(word) is None][-1:]
    # A single guess is an opener, and the best of those are rare words.
    are_openers = [column.kind for column in roles.guesses] == [Kind.WORD]
    require_english(words, answers, may_be_rare=are_openers)


def _was_played(roles: Roles, row: GridRow) -> bool:
    """Whether this row has a game of Wordle, and not a word on a day that was missed."""
    if roles.game and roles.game.of(row).lower() != "wordle":
        return False
    return any(column.of(row) for column in roles.scores + roles.guesses)


def _is_one_answer(cell: str) -> bool:
    """Whether it is a word in any script, or a sum as in Nerdle, and not a remark."""
    is_one_word = cell.isalpha() or (" " not in cell and not re.search("[A-Za-z]", cell))
    return is_one_word and any(map(str.isalnum, cell)) and read_outcome(cell) is None


def _could_be_answers(column: Column) -> bool:
    """Whether every row has a word of five letters, or a new word of some other one length."""
    if column.role is not None or not column.full:
        return False
    cells = column.cells
    are_new_words = all(map(str.isalpha, cells)) and len(set(cells)) == len(cells) > 2
    return column.kind is Kind.WORD or (are_new_words and len(set(map(len, cells))) == 1)


def _has_a_row_for_each_guess(roles: Roles, grid: Grid, columns: _Columns) -> bool:
    """Whether the rows of one day differ in a word, and any figures number them from 1."""
    words = [
        column for column in columns if column.kind is Kind.WORD and column.role is not Role.PLAYER
    ]
    keys = [column for column in (*roles.date, roles.puzzle) if column] or columns.having(
        Role.SECRET
    )
    if not keys or len(words) not in (1, 2) or any(c.kind is Kind.WORDS for c in roles.guesses):
        return False
    keys += columns.having(Role.PLAYER)
    games: dict[tuple[str, ...], list[GridRow]] = defaultdict(list)
    for row in grid.rows[:SAMPLE]:
        games[tuple(column.of(row) for column in keys)].append(row)
    figures = [column for column in columns if column.kind is Kind.SCORE]
    guess_rows = 0
    for key, rows in games.items():
        differ = any(len({column.of(row) for row in rows}) > 1 for column in words)
        numbered = any(_counts_from_one(column, rows) for column in figures)
        if any(key) and differ and (numbered or not figures):
            guess_rows += len(rows)
    return 2 * guess_rows > len(grid.rows[:SAMPLE])


def _counts_from_one(column: Column, rows: list[GridRow]) -> bool:
    return {read_score(column.of(row)) for row in rows} == set(range(1, len(rows) + 1))


def _date(columns: _Columns) -> list[Column]:
    named = columns.having(Role.DATE, Kind.DATE)
    if len({column.heading for column in named}) < len(named):
        raise GameError("it has several tables side by side: put one under the other")
    days = [column for column in columns.having(Role.COUNT) if column.heading.lower() == "day"]
    dates = named + [column for column in columns if column.kind is Kind.DATE]
    if not dates and days and (months := columns.having(Role.MONTH)):
        return [*columns.having(Role.YEAR)[:1], months[0], days[0]]
    return (dates + columns.having(Role.DATE))[:1]


def _words(grid: Grid, columns: _Columns) -> tuple[list[Column], list[Column]]:
    """The guesses' columns in their order, and those that may hold the secret."""
    having, words = columns.having, (Kind.WORD, Kind.WORDS)
    secrets = having(Role.SECRET, Kind.WORD) + having(Role.PUZZLE, Kind.WORD)
    if guesses := having(Role.GUESS, *words):
        return sorted(guesses, key=lambda column: turn_of(column.heading)), secrets
    unnamed = sorted(having(Role.SECRET, Kind.WORDS) + having(None, *words))
    together, rows = [c for c in unnamed if c.kind is Kind.WORDS][:1], grid.rows[:SAMPLE]
    for secret in unnamed[:1] + unnamed[-1:]:  # it mostly repeats the last guess
        others = together or [column for column in unnamed if column != secret]
        lasts = (read_words(" ".join(column.of(row) for column in others))[-1:] for row in rows)
        repeats = sum(
            last == [secret.of(row).lower()] for last, row in zip(lasts, rows, strict=True)
        )
        if secret not in others and 2 * repeats > len(rows):
            return others, [*secrets, secret]
    # Games differ in length, so columns that are always full hold something else, such as openers.
    if grid.headings and len(rows) > 2 and not secrets and all(c.full for c in unnamed):
        return together, secrets
    return together or (unnamed if unnamed[1:] else []), secrets


def _first(columns: list[Column]) -> Column | None:
    return columns[0] if columns else None
