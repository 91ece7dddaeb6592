"""The menu's panel of what is waiting today."""

from math import ceil
from typing import TYPE_CHECKING, NamedTuple

from app.tui.widgets.canvas.lines import Line, Span, apart, clickable, first_to_fit, gap, joined
from core import Record
from core.games.catalog import DEFAULT_GAME
from core.history.recent_handicap import RecentHandicap

if TYPE_CHECKING:
    from app.session.today import Today

NEWSPAPER_KEY = "n"
PUZZLE_KEY = "p"
MISTAKES_KEY = "e"
HANDICAP_KEY = "i"

_COLUMN_GAP = 4
_TWO_COLUMNS_MIN_WIDTH = 70
_DOT = Span(" · ", "faint")


class Waiting(NamedTuple):
    """One entry of the panel."""

    letter: str
    """The key that opens it."""
    label: str
    state: Line
    detail: str = ""
    """This follows the state, if there is room."""


def waiting_entries(today: "Today") -> list[Waiting]:
    """Return the panel's entries, without any that has nothing to say."""
    of_game = "" if today.game is DEFAULT_GAME else today.game.title()
    puzzle_state = Span("done", "good") if today.has_done_puzzle else Span("ready", "accent")
    entries = [
        _newspaper_entry(today),
        Waiting(PUZZLE_KEY, "Day's puzzle", [puzzle_state], of_game),
    ]
    if today.mistakes_due:
        due = Span(f"{today.mistakes_due:,} due", "accent")
        entries.append(Waiting(MISTAKES_KEY, "Mistakes", [due], of_game))
    if today.handicap:
        label = f"{of_game} handicap" if of_game else "Handicap"
        entries.append(_handicap_entry(label, today.handicap))
    return entries


def _newspaper_entry(today: "Today") -> Waiting:
    game = today.newspaper_game
    if game is None:
        state = Span("log it", "accent")
    elif isinstance(game, Record):
        state = Span(game.score, "good" if game.won else "alert")
    else:  # only its squares were imported
        state = Span("add words", "accent")
    streak = f"streak {today.newspaper_streak:,}" if today.newspaper_streak else ""
    return Waiting(NEWSPAPER_KEY, "Newspaper", [state], streak)


def _handicap_entry(label: str, handicap: RecentHandicap) -> Waiting:
    latest, before = handicap
    detail = f"was {before.value:.2f}" if before else ""
    return Waiting(HANDICAP_KEY, label, [Span(f"{latest.value:.2f}", "strong")], detail)


def draw_waiting(entries: list[Waiting], selected_letter: str, width: int) -> list[Line]:
    """Draw the entries in two columns, filling each row in turn, or in one if that is too wide."""
    column_count = 2 if width >= _TWO_COLUMNS_MIN_WIDTH else 1
    column_width = (width - _COLUMN_GAP * (column_count - 1)) // column_count
    cells = [_entry_line(entry, entry.letter == selected_letter, column_width) for entry in entries]
    rows = range(ceil(len(cells) / column_count))
    cells_by_row = [cells[row * column_count : (row + 1) * column_count] for row in rows]
    return [joined(row, gap(_COLUMN_GAP)) for row in cells_by_row]


def _entry_line(entry: Waiting, is_selected: bool, width: int) -> Line:
    name = keyed_label(entry.letter, entry.label, is_selected=is_selected)
    detail = [_DOT, Span(entry.detail, "muted")] if entry.detail else []
    whole = apart(name, [*entry.state, *detail], width)
    line = first_to_fit(width, whole, apart(name, entry.state, width))
    return clickable(line, entry.letter)


def keyed_label(letter: str, label: str, *, is_selected: bool = False) -> Line:
    """Draw a menu entry's key and label. Clicking either acts as pressing that key."""
    letter_ink = "selected" if is_selected else "accent"
    label_ink = "selected" if is_selected else ""
    return [Span(f" {letter} ", letter_ink, letter), Span(f"{label} ", label_ink, letter)]
