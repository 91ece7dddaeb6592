"""The menu's panel of what is waiting today."""

from typing import TYPE_CHECKING, NamedTuple

from app.tui.widgets.canvas.lines import (
    Line,
    Span,
    apart,
    beside,
    centred,
    clickable,
    first_to_fit,
    width_of,
)
from core import Record
from core.games.catalog import DEFAULT_GAME
from core.history.recent_handicap import RecentHandicap

if TYPE_CHECKING:
    from app.session.coach.training_record import DaysPractice
    from app.session.today import Today

NEWSPAPER_KEY = "n"
PUZZLE_KEY = "p"
MISTAKES_KEY = "e"
OPENINGS_KEY = "b"
HANDICAP_KEY = "i"

_COLUMNS_MIN_WIDTH = 70  # five entries need this much, without their details
_DOT = Span(" · ", "faint")


class Waiting(NamedTuple):
    """One entry of the panel."""

    letter: str
    """The key that opens it."""
    label: str
    state: Span
    detail: str = ""
    """This follows the state, if there is room."""
    short_label: str = ""
    """This replaces the label, if that makes room for the details."""

    @property
    def state_in_full(self) -> Line:
        if not self.detail:
            return [self.state]
        return [self.state, _DOT, Span(self.detail, "muted")]


def waiting_entries(today: "Today") -> list[Waiting]:
    """Return the panel's entries, without any that has nothing to say."""
    of_game = "" if today.game is DEFAULT_GAME else today.game.title()
    puzzle_state = Span("done", "good") if today.has_done_puzzle else Span("ready", "accent")
    entries = [
        _newspaper_entry(today),
        Waiting(PUZZLE_KEY, "Day's puzzle", puzzle_state, of_game, short_label="Puzzle"),
    ]
    if state := _practice_state(today.mistakes):
        entries.append(Waiting(MISTAKES_KEY, "Mistakes", state))
    if state := _practice_state(today.openings):
        entries.append(Waiting(OPENINGS_KEY, "Openings", state))
    if today.handicap:
        label = f"{of_game} handicap" if of_game else "Handicap"
        entries.append(_handicap_entry(label, today.handicap))
    return entries


def _practice_state(practice: "DaysPractice") -> Span | None:
    """Say how much of the day's practice is left, or return None if the day has none."""
    if practice.left:
        return Span(f"{practice.left} due", "accent")
    return Span("done", "good") if practice.tried else None


def _newspaper_entry(today: "Today") -> Waiting:
    game = today.newspaper_game
    if game is None:
        state = Span("log it", "accent")
    elif isinstance(game, Record):
        state = Span(game.score, "good" if game.won else "alert")
    else:  # only its squares were imported
        state = Span("add words", "accent")
    streak = f"streak {today.newspaper_streak:,}" if today.newspaper_streak else ""
    return Waiting(NEWSPAPER_KEY, "Newspaper", state, streak)


def _handicap_entry(label: str, handicap: RecentHandicap) -> Waiting:
    latest, before = handicap
    detail = f"was {before.value:.2f}" if before else ""
    return Waiting(HANDICAP_KEY, label, Span(f"{latest.value:.2f}", "strong"), detail)


def draw_waiting(entries: list[Waiting], selected_letter: str, width: int) -> list[Line]:
    """Draw the entries side by side or, in a narrow space, on a line each."""
    if not entries:
        return []
    if width < _COLUMNS_MIN_WIDTH:
        return [_as_line(entry, selected_letter, width) for entry in entries]
    shortened = [entry._replace(label=entry.short_label or entry.label) for entry in entries]
    without_details = [entry._replace(detail="") for entry in entries]
    for version in (entries, shortened, without_details):
        columns = [_as_column(entry, selected_letter) for entry in version]
        if _total_width(columns) + len(columns) <= width:  # with a space for each
            break
    spare_width = width - _total_width(columns)
    spacing = max(spare_width // (len(columns) + 1), 1)
    return [centred(line, width) for line in beside(columns, spacing)]


def _total_width(columns: list[list[Line]]) -> int:
    return sum(width_of(column[0]) for column in columns)


def _as_column(entry: Waiting, selected_letter: str) -> list[Line]:
    """Draw an entry's name, centred above its state."""
    name = keyed_label(entry.letter, entry.label, is_selected=entry.letter == selected_letter)
    lines = [name, entry.state_in_full]
    width = max(map(width_of, lines))
    return [clickable(centred(line, width), entry.letter) for line in lines]


def _as_line(entry: Waiting, selected_letter: str, width: int) -> Line:
    name = keyed_label(entry.letter, entry.label, is_selected=entry.letter == selected_letter)
    whole = apart(name, entry.state_in_full, width)
    without_detail = apart(name, [entry.state], width)
    return clickable(first_to_fit(width, whole, without_detail), entry.letter)


def keyed_label(letter: str, label: str, *, is_selected: bool = False) -> Line:
    """Draw a menu entry's key and label. Clicking either acts as pressing that key."""
    letter_ink = "selected" if is_selected else "accent"
    label_ink = "selected" if is_selected else ""
    return [Span(f" {letter} ", letter_ink, letter), Span(f"{label} ", label_ink, letter)]
