"""Finding the tables, such as a ranking, that stand to the right of a sheet's table of games."""

from itertools import groupby

from app.importing.readers.cells import CellKind
from app.importing.readers.columns import Column
from app.importing.readers.grid_rows import GridRow
from app.importing.readers.headings import Topic, name_in
from core import GameError

_SIDE_BY_SIDE = "it has several tables side by side: put one under the other"


def side_table_columns(columns: list[Column], rows: list[GridRow]) -> list[Column]:
    """Return the columns from the first side table on. An empty column sets such a table apart.

    Raise `GameError` if one has days that the main table lacks, as their games would be lost.
    """
    date_headings = [column.heading for column in _dates_in(columns) if column.topic is Topic.DATE]
    main: list[Column] = []
    for block in _blocks(columns):
        if _has_games(main) and _is_a_table_of_its_own(block, main):
            side = columns[block[0].position :]
            if _has_more_games(side, main, rows):
                raise GameError(_SIDE_BY_SIDE)
            return side
        main += block
    if len(set(date_headings)) < len(date_headings):
        raise GameError(_SIDE_BY_SIDE)
    return []


def _blocks(columns: list[Column]) -> list[list[Column]]:
    """Split columns at those that have neither a heading nor a cell."""
    runs = groupby(columns, key=lambda column: bool(column.heading or column.sample))
    return [list(run) for is_used, run in runs if is_used]


def _dates_in(columns: list[Column]) -> list[Column]:
    return [column for column in columns if column.kind is CellKind.DATE]


def _has_games(columns: list[Column]) -> bool:
    """Whether these columns have both days and scores."""
    kinds = {column.kind for column in columns}
    has_days = CellKind.DATE in kinds or CellKind.NUMBER in kinds
    return has_days and (CellKind.SCORE in kinds or CellKind.SHARE in kinds)


def _is_a_table_of_its_own(block: list[Column], main: list[Column]) -> bool:
    """Whether a block has dates as the main table does, or names its players again."""
    if _dates_in(block[:1]) and _dates_in(main):
        return True
    players = {column.heading for column in main if name_in(column.heading)}
    labels = {column.heading for column in block} | set(block[0].sample)
    return len(players & labels) > 1


def _has_more_games(side: list[Column], main: list[Column], rows: list[GridRow]) -> bool:
    """Whether a side table has scores, mostly on days that the main table lacks."""
    if not (_dates_in(side[:1]) and _dates_in(main) and _has_games(side)):
        return False
    main_dates = _dates_in(main)[0]
    days = {main_dates.cell_in(row) for row in rows}
    return side[0].mostly(lambda day: day not in days)
